-- A black hole that pulls in every faction and their shots, and bursts when full.
local colors = require("lib.colors")

local REACH, CAPACITY = 120, 40
local WITH_SHOTS = { projectiles = true }

---@param self Entity
local function feed(self)
  for other in self:near("any", REACH, WITH_SHOTS) do
    local is_shot = other.pierce ~= nil and other.attach == "none"
    if (is_shot or other:is("soldier")) and self:distance_to(other) < 18 then
      other:remove()
      self.swallowed = self.swallowed + 1
    elseif other.faction then
      other:push_toward(self, is_shot and 240 or 70)
    end
  end
  self.scale = 1 + self.swallowed / CAPACITY
  if self.swallowed >= CAPACITY then self:kill() end
end

entity "void" {
  sprite = "void",
  layer = "items",
  intangible = true,
  ghost = true,
  speed = 16,
  move = "wander",
  lifetime = 30,
  vars = { swallowed = 0 },
  joins = { portents = 1 },
  timers = { feed = { every = 0.1, run = feed } },
  on_spawn = function(self) sound.play("void", self.x, self.y) end,
  on_death = function(self)
    if self.swallowed < CAPACITY then
      return effects.ring(self.x, self.y, 30, { color = colors.hex })
    end
    self:blast { radius = REACH, damage = 30, knockback = 500, targets = "any", through_walls = true }
    world:spawn("big_gem", self.x, self.y)
    effects.ring(self.x, self.y, REACH, { color = colors.hex, thickness = 14 })
    effects.shake(6)
    sound.play("explosion", self.x, self.y)
  end,
}
