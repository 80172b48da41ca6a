-- The Trojan Horse rams, unloads its soldiers, and at last catches fire.
local warnings = require("lib.warnings")

weapon "cinders" {
  projectile = "ember",
  pattern = "ring",
  count = 18,
  damage = 10,
  sound = "fireball",
}

---@param seconds number of warning
---@return Steps
local function ram(seconds)
  return {
    function(self)
      self.move, self.speed = "forward", 0
      self:aim()
      warnings.lane(self, 290, seconds)
    end,
    wait(seconds),
    function(self)
      self.speed = 260
      sound.play("charge", self.x, self.y)
    end,
    times(11) { function(self) effects.burst("dust", self.x, self.y) end, wait(0.1) },
    function(self)
      self:reset("move")
      self:reset("speed")
    end,
  }
end

---@param self Entity
local function unload(self)
  self:animate("attack")
  world:spawn("warband", self.x, self.y, { count = 10, target = self.target })
  sound.play("horn_trojan", self.x, self.y)
end

entity "horse" {
  tags = { "boss", "trojan" },
  vars = { title = "The Trojan Horse" },
  sprite = "horse",
  radius = 22,
  max_health = 3600,
  speed = 46,
  behaviour = {
    phase "gift" { until_health = 0.5, loop { wait(2.5), ram(1.1), wait(1), unload } },
    phase "ablaze" {
      color = 0xffb080,
      loop { times(2) { ram(0.8), fire "cinders", wait(0.6) }, unload, wait(2) },
    },
  },
}
