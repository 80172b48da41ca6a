-- Pilgrims are on nobody's side. No one hunts them, but a battle tramples them.
local colors = require("lib.colors")
local field = require("field.field")
local run = require("lib.run")
local upgrades = require("lib.upgrades")

local HALF_WAY = 230

---@param self Entity
local function arrive(self)
  local king = run.king()
  world.vars.pilgrims = world.vars.pilgrims + 1
  if king then
    king:heal(10 * upgrades.rank("pilgrim"))
    world:spawn(self.owner.is_thankful and "big_gem" or "chest", self.x, self.y, { target = king })
  end
  self.owner.is_thankful = true
  run.announce("A pilgrim has reached the shrine", colors.healing, "pilgrim_saved")
  self:remove()
end

entity "pilgrim" {
  tags = { "body" },
  sprite = "pilgrim",
  max_health = 30,
  speed = 22,
  move = "chase",
  health_bar = true,
  hits = "neutral",
  rehit = 1,
  on_hit = function(self, other)
    if other:is("foe") and not run.is_royal(other) then self:damage(3, other) end
  end,
  on_death = function() run.announce("A pilgrim was trampled", colors.muted, "pilgrim_lost") end,
  behaviour = {
    wait_until(function(self) return self.owner and self:distance_to(self.owner) < 30 end),
    arrive,
  },
}

factory "pilgrims" { entity = "pilgrim", count = 3, place = { radius = 18 } }

-- Spawned on the king. It moves to one side of him, and its pilgrims set out from the other.
entity "pilgrimage" {
  sprite = "ruins/shrine",
  intangible = true,
  flow_goal = true,
  vars = { is_thankful = false },
  on_spawn = function(self)
    local way, rank = self.y > 0 and -HALF_WAY or HALF_WAY, upgrades.rank("pilgrim")
    local x, y = field.clamp(self.x, self.y - way / 2)
    self.x, self.y = field.clamp(self.x, self.y + way * 1.5)
    self:spawn(
      "pilgrims",
      x,
      y,
      { target = self, max_health = 30 + 30 * rank, speed = 22 + 5 * rank }
    )
    run.announce("Guard the pilgrims on their way", colors.text, "pilgrim_saved")
  end,
  behaviour = {
    function(self)
      wait_until(function() return world:count("pilgrim") == 0 end, 60)
      for _, straggler in ipairs(self:owned("pilgrim")) do
        straggler:remove()
      end
      self:tween("opacity", 0, 2)
      wait(2)
      self:remove()
    end,
  },
}
