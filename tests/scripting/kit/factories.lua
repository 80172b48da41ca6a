local arena = require("tests.kit.arena")

test("entities and weapons are chosen by weight, and a file can join in", function(t)
  arena.open(
    t,
    [[
    weapon "sword" { health_modifier = 10 } weapon "staff" { health_modifier = -5 }
    factory "band" { entity = { dummy = 3, hero = 0 }, count = 12, weapon = { sword = 3, staff = 1 } }
    entity "recruit" { max_health = 100, joins = { band = 1 } }
  ]]
  )
  t:equal(#world:spawn("band"), 12)
  local swords = 0
  for _, e in ipairs(world:spawn("band", 0, 0, { count = 2000 })) do
    t:equal(e.health, e.weapon == "sword" and 110 or 95)
    swords = swords + (e.weapon == "sword" and 1 or 0)
  end
  t:near(swords, 1500, 80)
  t:near(world:count("recruit"), 500, 80)
  t:equal(world:count("hero"), 0)
end)

test("a budget is spent until nothing is affordable", function(t)
  arena.open(
    t,
    [[entity "ogre" { cost = 7 } entity "imp" { cost = 2 }
    factory "f" { entity = { ogre = 1, imp = 1 }, budget = 50 }]]
  )
  for _, budget in ipairs({ false, 1, 500 }) do
    local spent = 0
    for _, e in ipairs(world:spawn("f", 0, 0, { budget = budget or nil })) do
      spent = spent + (e.kind == "ogre" and 7 or 2)
    end
    t:near(spent, (budget or 50) - 0.5, 0.5)
  end
end)

test("factories nest, set fields and run on_spawn for each", function(t)
  arena.open(
    t,
    [[
    factory "pair" { entity = "dummy", count = 2, set = { speed = 1, mass = 2 } }
    factory "host" { entity = "pair", count = 3, set = { speed = 5 },
      on_spawn = function(self) self.health = 1 end }
  ]]
  )
  local host = world:spawn("host", 0, 0, { radius = 3 })
  local last = host[6]
  t:equal({ #host, last.speed, last.mass, last.radius, last.health }, { 6, 5, 2, 3, 1 })
end)

-- stylua: ignore
for place, fits in pairs({
  ['{ shape = "point" }'] = function(e) return e:distance_to(100, 0) == 0 end,
  ["{ radius = 30 }"] = function(e) return e:distance_to(100, 0) <= 30 end,
  ['{ shape = "ring", radius = 30 }'] = function(e) return math.abs(e:distance_to(100, 0) - 30) < 0.01 end,
  ['{ shape = "line", height = 500 }'] = function(e, n) return e:distance_to(100, n * 10 - 255) < 0.01 end,
  ["{ width = 20, height = 400 }"] = function(e) return math.abs(e.x - 100) <= 10 and math.abs(e.y) <= 200 end,
  ['{ around = "hero", distance = 70, shape = "point" }'] = function(e) return math.abs(e:distance_to(0, 900) - 70) < 0.01 end,
  ["function(x, y, n) return x + n, y - n end"] = function(e, n) return e:distance_to(100 + n, -n) == 0 end,
}) do
  test("place = " .. place, function(t)
    arena.open(t, ('factory "f" { entity = "dummy", count = 50, place = %s }'):format(place))
    world:spawn("hero", 0, 900)
    local group = world:spawn("f", 100, 0)
    for n = 1, 50 do
      t:equal(fits(group[n], n), true, "member " .. n)
    end
  end)
end

test("waves come on time, and their director leaves when they are done", function(t)
  arena.open(
    t,
    [[
    factory "band" { entity = "dummy", count = 2 }
    factory "waves" { vars = { wave = 0 }, behaviour = {
      phase "early" { duration = 2, loop { spawn "band", wait(1) } },
      phase "late" {
        wait_until(function() return world:count("dummy") == 0 end),
        spawn("band", { count = 5 }),
      },
    } }
  ]]
  )
  local director = world:spawn("waves")
  t:seconds(0.5)
  t:equal({ world:count("dummy"), world:first("dummy"):nearest("neutral") }, { 2 })
  t:seconds(3)
  t:equal({ world:count("dummy"), director.phase }, { 4, "late" })
  for e in world:each("dummy") do
    e:kill()
  end
  t:ticks(1)
  t:equal({ world:count("dummy"), director.alive }, { 5, false })
end)
