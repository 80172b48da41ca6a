-- Pulls its allies together for two seconds, then flings them at the king.
local colors = require("lib.colors")
local run = require("lib.run")

local REACH = 90

status "flung" { duration = 0.6, set = { contact_damage = 8, color = colors.ice } }

---@param self Entity
local function gather(self)
  for ally in self:near("ally", REACH) do
    if ally:is("soldier") then ally:push_toward(self, 90) end
  end
  effects.ring(self.x, self.y, REACH, { color = colors.trojan, thickness = 1 })
end

---@param self Entity
local function fling(self)
  local victim = run.king() or self:aim()
  if not victim then return end
  for ally in self:near("ally", REACH / 2) do
    if ally:is("soldier") then
      ally:push_toward(victim, 1100 * ally.mass)
      ally:apply("flung", self)
    end
  end
  self:animate("attack")
  sound.play("nova", self.x, self.y)
end

entity "siren" {
  tags = { "champion", "trojan", "skirmisher" },
  sprite = "siren",
  max_health = 70,
  speed = 48,
  joins = { trojan_champions = 2 },
  behaviour = {
    phase "drift" {
      wait(3),
      wait_until(function(self) return self:nearest("enemy", 170) end),
    },
    phase "sing" {
      speed = 0,
      duration = 2,
      on_enter = function(self) sound.play("charm", self.x, self.y) end,
      loop { gather, wait(0.2) },
    },
    phase "fling" { speed = 0, fling, wait(0.5), go_to "drift" },
  },
}
