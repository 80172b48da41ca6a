-- The Warden of Rome stamps, throws javelins, and calls down the catapults.
local warnings = require("lib.warnings")

weapon "pila" { projectile = "javelin", count = 7, spread = 1.1, damage = 12, sound = "throw" }

---@param self Entity
local function stamp(self)
  self:apply("rooted", self, 1.2)
  warnings.blast(self, self.x, self.y, { radius = 86, force = 28, lifetime = 1.1 })
  wait(1.1)
  self:animate("attack")
  effects.shake(7)
end

---@param self Entity
local function volley(self)
  self:apply("rooted", self, 1.4)
  self:aim()
  warnings.lane(self, 180, 0.6)
  wait(0.6)
  for _ = 1, 3 do
    self:fire("pila", self.angle)
    wait(0.3)
  end
end

---@param self Entity
local function barrage(self)
  for _ = 1, 7 do
    local victim = self.target or self
    local x, y = victim.x + victim.vx * 0.7, victim.y + victim.vy * 0.7
    warnings.blast(self, x, y, { radius = 36, force = 20, lifetime = 1.1 })
    wait(0.35)
  end
end

---@param self Entity
local function call_the_legion(self)
  world:spawn("wedge", self.x, self.y, { count = 27, target = self.target })
  sound.play("horn_roman")
end

entity "warden" {
  tags = { "boss", "roman" },
  vars = { title = "The Warden of Rome" },
  sprite = "warden",
  radius = 18,
  max_health = 14000,
  speed = 52,
  behaviour = {
    phase "discipline" { until_health = 0.65, loop { wait(2), stamp, wait(1.5), volley } },
    phase "siege" {
      until_health = 0.3,
      call_the_legion,
      loop { barrage, wait(1), volley, wait(1), stamp },
    },
    phase "fury" {
      speed = 74,
      color = 0xffa0a0,
      call_the_legion,
      loop { together { barrage, stamp }, wait(0.8), volley, wait(0.8) },
    },
  },
}
