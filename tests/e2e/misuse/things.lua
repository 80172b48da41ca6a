-- Everything has the same name, so that one string is right wherever a name is wanted.
game { start = "thing", width = 160, height = 90 }
faction "thing" { foes = "other" }
faction "other" { foes = "thing" }
weapon "thing" { projectile = "shot" }
status "thing" { scale = { speed = 2, thing = 2 } }
action "thing" { keys = { "t" } }
particles "thing" {}
sprite "thing" { animations = { thing = { 1 } } }
entity "shot" { pierce = 0, contact_damage = 1, lifetime = 0.1 }
entity "thing" {
  sprite = "thing",
  faction = "thing",
  move = "chase",
  separation = 0.5,
  max_health = 1e6,
  vars = { thing = 1 },
  timers = { thing = { every = 1 } },
  behaviour = { phase "thing" {} },
}
