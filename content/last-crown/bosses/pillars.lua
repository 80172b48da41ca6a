-- Four pillars share one health bar and move in formation. The last one changes its moves.
local explode = require("lib.explode")
local run = require("lib.run")
local warnings = require("lib.warnings")

entity "gaze" { tags = { "omen" }, speed = 90, lifetime = 3.5, contact_damage = 12 }
weapon "glare" { projectile = "gaze", count = 3, spread = 0.7, sound = "hex" }
weapon "rites" { projectile = "gaze", pattern = "spiral", count = 5, turn = 1.1, sound = "hex" }

entity "pillar" {
  tags = { "body", "giant" },
  sprite = "pillar",
  radius = 12,
  speed = 110,
  revolve = 0.7,
  shares_health = true,
  dies_with_owner = true,
  on_death = function(self) explode(self.x, self.y - 20, 50) end,
  behaviour = {
    phase "ranked" { loop { wait(2, 3), function(self) self:fire("glare", run.king()) end } },
    phase "alone" { revolve = 2, loop { times(10) { fire "rites", wait(0.25) }, wait(1.5) } },
  },
}

factory "colonnade" { entity = "pillar", count = 4, place = { shape = "ring", radius = 80 } }

---@param self Entity
local function smite(self)
  local victim = self.target or self
  warnings.blast(self, victim.x, victim.y, { radius = 50, force = 26, lifetime = 1.2 })
end

---@param self Entity
local function topple(self)
  self:owned("pillar")[1]:kill()
  local standing = self:owned("pillar")
  self:form(standing, { spacing = 20 * #standing })
  if #standing == 1 then standing[1]:go_to("alone") end
  sound.play("boss_roar")
end

entity "pillars" {
  tags = { "boss" },
  vars = { title = "The Pillars of the World" },
  faction = "wild",
  intangible = true,
  separation = 0,
  max_health = 60000,
  speed = 48,
  on_spawn = function(self) self:form(self:spawn("colonnade"), { spacing = 80 }) end,
  behaviour = {
    phase "four" { until_health = 0.75, loop { wait(4), smite } },
    phase "three" { until_health = 0.5, on_enter = topple, loop { wait(3), smite } },
    phase "two" { until_health = 0.25, on_enter = topple, loop { wait(2), smite } },
    phase "one" { speed = 62, on_enter = topple, loop { wait(2), smite } },
  },
}
