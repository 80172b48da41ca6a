local arena = require("tests.kit.arena")

--- The ticks on which a period of `numerator / denominator` ticks ends, in whole numbers.
local function ends(word, numerator, denominator, first, ticks)
  local log = {}
  for count = first, math.huge do
    local tick = math.ceil(count * numerator / denominator)
    if tick >= ticks then break end
    table.insert(log, word .. "@" .. tick)
  end
  return table.concat(log, " ")
end

local GUN = [[weapon "gun" { cooldown = %s, automatic = %s, attack = says "x" }]]

for _, case in ipairs({
  { cooldown = 0.1, rate = 1.15, ticks = { 120, 23 } },
  { cooldown = 0.11, rate = 1, ticks = { 33, 5 } },
  { cooldown = 0.05, rate = 7, ticks = { 3, 7 } },
  { cooldown = 0, rate = 1, ticks = { 1, 1 } },
  { cooldown = 0.001, rate = 1.15, ticks = { 20, 23 } },
}) do
  local name = ("a cooldown of %s at a rate of %s"):format(case.cooldown, case.rate)
  local expected = ends("x", case.ticks[1], case.ticks[2], 0, 300)

  test(name .. " keeps its remainder", function(t)
    arena.open(t, GUN:format(case.cooldown, true))
    world:spawn("hero", 0, 0, { weapon = "gun", attack_rate = case.rate })
    arena.dummies(20, 0)
    t:ticks(150)
    t:restore(t:snapshot())
    t:ticks(150)
    t:equal(arena.log(), expected)
  end)

  test(name .. " does so for try_fire held down", function(t)
    arena.open(t, GUN:format(case.cooldown, false))
    local hero = world:spawn("hero", 0, 0, { weapon = "gun", attack_rate = case.rate })
    for _ = 1, 300 do
      hero:try_fire("gun", 0)
      t:ticks(1)
    end
    t:equal(arena.log(), expected)
  end)
end

test("a weapon banks no time while it is idle", function(t)
  arena.open(t, GUN:format(0.11, true))
  world:spawn("hero", 0, 0, { weapon = "gun" })
  local dummy = world:spawn("dummy", 20, 0)
  t:ticks(8)
  dummy.x = 1000
  t:ticks(92)
  dummy.x = 20
  t:ticks(21)
  t:equal(arena.log(), "x@0 x@7 x@100 x@107 x@114 x@120")
end)

for name, fields in pairs({
  ["a timer"] = [[timers = { beat = { every = 0.11, run = says "x" } }]],
  ["a wait step"] = [[behaviour = loop { wait(0.11), says "x" }]],
  ["a wait in a function"] = [[behaviour = function() while true do wait(0.11) note("x") end end]],
  ["a function in a loop"] = [[behaviour = loop { function() wait(0.11) end, says "x" }]],
  ["waits of both kinds"] = [[behaviour = loop { wait(0.04), function() wait(0.07) note("x") end }]],
  ["the longest branch"] = [[behaviour = loop { together { wait(0.11), wait(0.105) }, says "x" }]],
}) do
  test(name .. " keeps its remainder", function(t)
    arena.open(t, ([[entity "clock" { %s }]]):format(fields))
    world:spawn("clock")
    t:ticks(150)
    t:restore(t:snapshot())
    t:ticks(150)
    t:equal(arena.log(), ends("x", 33, 5, 1, 300))
  end)
end

test("a state's waits keep their remainder", function(t)
  arena.open(t, [[state "play" { simulates = true, behaviour = loop { wait(0.11), says "x" } }]])
  t:start("play")
  t:ticks(300)
  t:equal(arena.log(), ends("x", 33, 5, 1, 300))
end)

test("a wait lasts at least a tick, and its whole time after a pause", function(t)
  arena.open(
    t,
    [[entity "clock" { behaviour = {
      wait(0.02), wait(0), says "a", wait(0.001), says "b",
      wait_until(function() return world.tick == 10 end), wait(0.02), says "c",
    } }]]
  )
  world:spawn("clock")
  t:ticks(20)
  t:equal(arena.log(), "a@3 b@4 c@12")
end)

test("rehit keeps its remainder while they touch, and banks none while they do not", function(t)
  arena.open(t, [[entity "spike" { faction = "us", rehit = 0.11, on_hit = says "x" }]])
  local spike = world:spawn("spike")
  arena.dummies(5, 0)
  t:ticks(150)
  t:restore(t:snapshot())
  t:ticks(150)
  t:equal(arena.log(), ends("x", 33, 5, 0, 300))
  spike.x, world.vars.log = 100, {}
  t:ticks(5)
  spike.x = 0
  t:ticks(21)
  t:equal(arena.log(), "x@305 x@312 x@319 x@325")
end)
