-- The game that ../crowd.replay was made with, by 0.1.0. Its hashes depend on the order in which
-- pushes are summed and hits are applied, so they hold the simulation to that release's bits.
faction "red" { foes = { "blue" } }
faction "blue" { foes = { "red" } }
status "slow" { duration = 0.2, max_stacks = 3, scale = { speed = 0.5 } }
status "burn" { duration = 0.3, add = { regen = -6, radius = 1 } }

tag "soldier" { move = "chase", separation = 0.25, max_health = 9, contact_damage = 1 }
entity "red" { tags = { "soldier" }, faction = "red", rehit = 0.1, inflicts = "slow" }
entity "blue" {
  tags = { "soldier" },
  faction = "blue",
  rehit = 0,
  timers = { volley = { every = 0.4, run = function(self) self:spawn("dart"):launch(self.x) end } },
}
entity "ogre" { tags = { "soldier" }, faction = "red", radius = 40, mass = 8, knockback = 90 }
entity "dart" { radius = 2, speed = 600, contact_damage = 3, pierce = 1, chain = 1, lifetime = 0.3 }
entity "ember" { faction = "blue", radius = 3, pierce = math.huge, rehit = 0, inflicts = "burn" }
entity "ghost" {
  separation = 0.5,
  on_update = function(self) self.vx = self:nearest("any", 20) and 30 or -30 end,
}
entity "wall" { solid = true, width = 200, height = 10 }

local function scatter(name, count, side, overrides)
  for _ = 1, count do
    world:spawn(name, math.random() * side, math.random() * side, overrides)
  end
end

state "field" {
  simulates = true,
  enter = function()
    scatter("red", 5000, 1400)
    scatter("blue", 2000, 1400)
    scatter("ogre", 30, 1400)
    scatter("ember", 700, 1400, { vx = 300, vy = 100 })
    scatter("ghost", 700, 0)
    scatter("wall", 6, 1400)
  end,
  update = function() scatter("red", 20, 1400) end,
}
