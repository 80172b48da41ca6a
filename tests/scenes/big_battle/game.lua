-- Keeps every threaded part of the step busy, for ThreadSanitizer to watch.
faction "red" { foes = { "blue" } }
faction "blue" { foes = { "red" } }

status "slow" { scale = { speed = 0.5 } }
weapon "bow" { projectile = "arrow", range = 200, cooldown = 0.1 }
entity "arrow" { radius = 2, speed = 600, contact_damage = 2, pierce = 1, inflicts = "slow" }
entity "wall" { solid = true, width = 40, height = 900 }
entity "banner" { faction = "blue", flow_goal = true }

tag "soldier" { radius = 5, max_health = 6, contact_damage = 1, separation = 0.25 }
entity "archer" { tags = "soldier", faction = "red", move = "chase", weapon = "bow" }
entity "bird" { tags = "soldier", faction = "blue", move = { align = 1, cohere = 1, wander = 1 } }

state "battle" {
  simulates = true,
  enter = function()
    world:spawn("wall", 1000, 1000)
    world:spawn("banner", 0, 0)
    for number = 1, 40000 do
      world:spawn(number % 8 == 0 and "archer" or "bird", math.random(4000), math.random(4000))
    end
  end,
}
