local arena = require("tests.kit.arena")

local STATUSES = [[
status "slow" { duration = 1, max_stacks = 3, scale = { speed = 0.7, reach = 0.5 } }
status "haste" { duration = 2, add = { speed = 0.1 } }
status "burn" { duration = 2, add = { regen = -5 } }
status "stun" { duration = 0.5, set = { stunned = true } }
status "shield" { scale = { damage_taken = 0 }, on_apply = says "up", on_expire = says "down" }
status "charm" { set = { faction = "us" } }
status "vigour" { scale = { max_health = 2, damage_dealt = 3, attack_rate = 2 } }
weapon "club" { damage = 1, cooldown = 0.2 }
entity "subject" {
  faction = "them", max_health = 20, speed = 33.3, vars = { reach = 10 },
  on_death = function(_, killer) note(killer.kind) end,
}
]]

local function subject(t, fields)
  arena.open(t, STATUSES)
  return world:spawn("subject", 0, 0, fields)
end

test("stacks add up to a limit, renew, and come off exactly", function(t)
  local e = subject(t)
  t:equal({ e:apply("slow"), e:apply("slow"), e:apply("haste") }, { 1, 2, 1 })
  t:near(e.speed, 33.4 * 0.49)
  t:equal({ e.reach, e:base("speed"), e:base("reach") }, { 2.5, 33.3, 10 })
  t:ticks(30)
  t:equal({ e:apply("slow"), e:apply("slow") }, { 3, 3 })
  t:equal(t:wait_for(function() return e:stacks("slow") == 0 end), 60)
  t:equal({ e:cure("haste"), e:cure("haste"), e.speed, e.reach }, { true, false, 33.3, 10 })
end)

test("a value set under a status is kept when it ends", function(t)
  local e = subject(t)
  e:apply("slow")
  e.speed = 100
  t:near(e.speed, 70)
  t:seconds(1)
  t:equal(e.speed, 100)
end)

test("a burn does its whole damage, and its source gets the kill", function(t)
  local e, hero = subject(t), world:spawn("hero")
  e:apply("burn", hero)
  t:seconds(3)
  t:near(e.health, 10)
  e:apply("burn", hero, 5)
  t:seconds(3)
  t:contains(arena.log(), "hero@")
end)

test("a stun stops motion, weapons and contact damage", function(t)
  local e = subject(t, { vx = 6, weapon = "club", contact_damage = 1 })
  local hero = world:spawn("hero")
  e:apply("stun")
  t:ticks(30)
  t:equal({ e.x, hero.health, e.stunned }, { 0, 100, false })
  t:ticks(1)
  t:equal({ e.x > 0, hero.health }, { true, 98 })
end)

test("a shield blocks damage, and its hooks run once each", function(t)
  local e = subject(t)
  e:apply("shield")
  e:apply("shield")
  t:equal(e:damage(5), 0)
  t:seconds(1)
  t:equal({ e:damage(5), arena.log() }, { 5, "up@0 down@59" })
end)

test("a charmed entity fights its own side, and then goes back", function(t)
  local e = subject(t, { weapon = "club" })
  local comrade = world:spawn("dummy", 30, 0)
  e:apply("charm")
  t:equal({ e.faction, comrade:relation(e) }, { "us", "enemy" })
  t:seconds(2)
  t:equal({ e.faction, comrade:relation(e), comrade.health }, { "them", "ally", 95 })
end)

test("a status scales health, damage and the rate of attack", function(t)
  local e, hero = subject(t, { health = 10, weapon = "club" }), world:spawn("hero")
  e:apply("vigour")
  t:equal({ e.health, e.max_health }, { 20, 40 })
  t:seconds(1)
  t:equal({ e.health, e.max_health, hero.health }, { 10, 20, 70 })
end)

test("a status does not give an entity a field that it lacks", function(t)
  arena.open(
    t,
    'status "blunt" { scale = { pierce = 2, contact_damage = 2, max_health = 0.5, lifetime = 2 } }'
  )
  local wall = world:spawn("wall")
  wall:apply("blunt")
  t:equal({ wall.pierce, wall.contact_damage, wall:damage(1) }, { nil, nil, 0 })
end)
