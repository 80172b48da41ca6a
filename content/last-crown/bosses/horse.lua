-- The Trojan Horse rams, unloads its soldiers, and at last catches fire.
local warnings = require("lib.warnings")

weapon "cinders" {
  projectile = "ember",
  pattern = "ring",
  count = 18,
  damage = 10,
  sound = "fireball",
}

---@param self Entity
local function rein_in(self)
  self:reset("move")
  self:reset("speed")
end

---@param self Entity
---@param seconds number of warning
local function ram(self, seconds)
  self.move, self.speed = "forward", 0
  self:aim()
  warnings.lane(self, 290, seconds)
  wait(seconds)
  self.speed = 260
  sound.play("charge", self.x, self.y)
  for _ = 1, 11 do
    effects.burst("dust", self.x, self.y)
    wait(0.1)
  end
  rein_in(self)
end

---@param self Entity
local function unload(self)
  self:animate("attack")
  world:spawn("warband", self.x, self.y, { count = 10, target = self.target })
  sound.play("horn_trojan", self.x, self.y)
end

---@param self Entity
local function rampage(self)
  for _ = 1, 2 do
    ram(self, 0.8)
    self:fire("cinders")
    wait(0.6)
  end
end

entity "horse" {
  tags = { "boss", "trojan" },
  vars = { title = "The Trojan Horse" },
  sprite = "horse",
  radius = 22,
  max_health = 3600,
  speed = 46,
  behaviour = {
    phase "gift" {
      until_health = 0.5,
      -- An edit or an older save can start the phase again in the middle of a ram.
      rein_in,
      loop { wait(2.5), function(self) ram(self, 1.1) end, wait(1), unload },
    },
    phase "ablaze" { color = 0xffb080, loop { rampage, unload, wait(2) } },
  },
}
