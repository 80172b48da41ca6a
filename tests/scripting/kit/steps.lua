local arena = require("tests.kit.arena")

local function actor(t, behaviour, more)
  arena.open(
    t,
    ([[
    status "stun" { set = { stunned = true } }
    weapon "bow" { projectile = "bolt", automatic = false }
    entity "actor" { faction = "us", max_health = 100, vars = { n = 0 }, behaviour = { %s }, %s }
  ]]):format(behaviour, more or "")
  )
  return world:spawn("actor")
end

-- stylua: ignore
local TIMELINES = {
  { "wait", 'says "a", wait(0.1), says "b", wait(0), says "c"', "a@0 b@6 c@7" },
  { "wait for a function", 'wait(function(self) return self.health / 1000 end), says "a"', "a@6" },
  { "loop", 'loop { says "a", wait(0.25) }', "a@0 a@15 a@30" },
  { "times", 'times(2) { times(2) { says "a" }, wait(0.1) }, says "z"', "a@0 a@0 a@6 a@6 z@12" },
  { "wait_until", 'wait_until(function() return world.tick == 9 end), says "a"', "a@9" },
  { "a timeout", 'wait_until(function() end, 0.2), says "a"', "a@12" },
  { "when", 'when(tostring) { says "a", otherwise = says "b" }, when(function() end) { says "c", otherwise = { says "d" } }', "a@0 d@0" },
  { "together", 'together { { wait(0.2), says "a" }, { wait(0.1), says "b" } }, says "z"', "b@6 a@12 z@12" },
  { "together within together", 'times(2) { together { together { wait(0.1), wait(0.2) }, says "a" } }, says "z"', "a@0 a@12 z@24" },
  { "phases in order", 'phase "a" { says "a", wait(0.1) }, phase "b" { says "b" }', "a@0 b@6" },
  { "a duration", 'phase "a" { duration = 0.2, loop { says "a", wait(0.1) } }, phase "b" { says "b" }', "a@0 a@6 b@12" },
  { "go_to", 'phase "a" { says "a", wait(0.3), go_to "c" }, phase "b" { says "b" }, phase "c" { says "c", go_to "a" }', "a@0 c@18 a@18 c@36 a@36" },
  { "go_to ends every branch", 'phase "a" { together { loop { says "a", wait(0.1) }, { wait(0.15), go_to "b" } } }, phase "b" {}', "a@0 a@6" },
  { "self:go_to", 'phase "a" { function(self) self:go_to("b") end, says "never" }, phase "b" { says "b" }', "b@0" },
  { "on_enter and on_leave", 'phase "a" { on_enter = says "in", on_leave = says "out", wait(0.1) }, phase "b" { on_enter = says "b" }', "in@0 out@6 b@6" },
  { "death", 'phase "a" { on_leave = says "out", wait(0.1), function(self) self:kill() end, says "never" }', "out@6" },
  { "a phase's timers", 'phase "a" { timers = { t = { after = 0.1, run = says "t" } }, wait(0.2) }, phase "b" { wait(0.2), go_to "a" }', "t@6 t@30" },
}

for _, timeline in ipairs(TIMELINES) do
  test("timing: " .. timeline[1], function(t)
    actor(t, timeline[2])
    t:ticks(40)
    t:equal(arena.log(), timeline[3])
  end)
end

test("a loop whose waits are over at once goes round once a tick", function(t)
  actor(t, 'loop { wait_until(tostring), says "a" }')
  t:ticks(3)
  t:equal(arena.log(), "a@0 a@1 a@2")
end)

test("choose follows its weights, and a random wait keeps to its range", function(t)
  local e = actor(
    t,
    [[times(2000) { choose {
    { weight = 3, function(self) self.n = self.n + 1 end }, {}, { weight = 0, says "never" },
  } }, loop { wait(0.1, 0.2), function() table.insert(world.vars.log, world.tick) end }]]
  )
  t:seconds(10)
  t:near(e.n, 1500, 80)
  local least, most, log = math.huge, 0, world.vars.log
  for position = 2, #log do
    local gap = log[position] - log[position - 1]
    least, most = math.min(least, gap), math.max(most, gap)
  end
  t:equal({ least, most }, { 6, 12 })
end)

test("a phase's fields and hooks apply like a temporary tag", function(t)
  local e = actor(
    t,
    [[
    phase "calm" { until_health = 0.6, speed = inherit.scale(2), weapon = "bow", vars = { n = 5 },
      on_damage = says "calm" },
    phase "rage" { radius = 20 }]],
    'speed = 10, on_damage = says "always"'
  )
  e:damage(39)
  t:ticks(2)
  t:equal({ e.phase, e.speed, e.weapon, e.n, e.radius }, { "calm", 20, "bow", 5, 8 })
  e:damage(1)
  t:ticks(2)
  t:equal({ e.phase, e.speed, e.weapon, e.n, e.radius }, { "rage", 10, nil, 0, 20 })
  e:damage(1)
  t:ticks(1)
  t:equal(arena.log(), "always@0 calm@0 always@2 calm@2 always@4")
end)

test("one blow can pass several health limits", function(t)
  local e =
    actor(t, 'phase "a" { until_health = 0.6 }, phase "b" { until_health = 0.3 }, phase "c" {}')
  t:ticks(1)
  e:damage(90)
  t:ticks(2)
  t:equal(e.phase, "c")
end)

test("a part that shares health changes phase when another part is hurt", function(t)
  local e = actor(t, 'phase "a" { until_health = 0.5 }, phase "b" {}', "shares_health = true")
  e.owner = world:spawn("hero")
  local other = e.owner:spawn("actor")
  t:ticks(2)
  other:damage(60)
  t:ticks(2)
  t:equal({ e.phase, other.phase }, { "b", "b" })
end)

test("a stun pauses steps for as long as it lasts", function(t)
  local e = actor(t, 'wait(0.5), says "a", wait(0.1), says "b"')
  t:ticks(10)
  e:apply("stun", nil, 1)
  t:seconds(2)
  t:equal(arena.log(), "a@90 b@96")
end)

test("fire aims at the nearest enemy, and spawn gives what it owns", function(t)
  local e = actor(t, 'fire "bow", spawn("hero", { speed = 3 })')
  local dummies = arena.dummies(0, 100, 200, 0)
  t:seconds(1)
  t:equal(arena.healths(dummies), { 90, 100 })
  t:equal(e:owned("hero")[1].speed, 3)
end)

test("a step used at run time is a clear error", function(t)
  actor(t, "function()\nloop { print } end")
  t:ticks(1)
  t:contains(t:errors(), "game.lua:4: loop is a step, so it belongs in a behaviour's list")
  actor(t, "", 'on_update = function() fire "bow" end')
  t:ticks(1)
  t:contains(t:errors(), "use self:fire")
end)

test("phases that go round with no wait are stopped", function(t)
  actor(t, 'phase "a" { go_to "b" }, phase "b" { go_to "a" }')
  t:ticks(2)
  t:contains(t:errors(), "its phases go round with no wait")
end)

test("timers run once, repeat, stop and restart", function(t)
  local e = actor(
    t,
    "",
    [[timers = {
    once = { after = 0.1, run = says "once" },
    beat = { every = 0.25, run = says "beat" },
    fuse = { run = says "fuse" },
  }]]
  )
  t:ticks(31)
  t:equal({ e:timer("once"), e:timer("fuse") }, {})
  t:near(e:timer("beat"), 14 / 60)
  e:stop_timer("beat")
  e:start_timer("fuse", 0.5)
  e:start_timer("once")
  t:seconds(1)
  t:equal(arena.log(), "once@6 beat@15 beat@30 once@37 fuse@61")
  t:fails(function() e:start_timer("fuze") end, 'did you mean "fuse"?')
end)

test("tweens ease fields, positions and vars, and end exactly", function(t)
  local e = actor(t, "")
  e:tween("radius", 99, 1)
  e:tween("radius", 28, 1)
  e:tween("x", 100, 1, "in")
  e:tween("n", 0.3, 1, "out")
  e:tween("max_health", 200, 1, "in_out")
  t:ticks(30)
  t:equal({ e.radius, e.x, e.max_health }, { 18, 25, 150 })
  t:near(e.n, 0.225)
  t:ticks(40)
  t:equal({ e.radius, e.x, e.n, e.health }, { 28, 100, 0.3, 200 })
end)

test("steps, timers and tweens go on the same after a reload and a restore", function(t)
  local e = actor(
    t,
    [[loop { together { times(3) { fire "bow", wait(0.1, 0.3) },
    { wait(0.2), choose { says "a", says "b" } } } }]],
    'timers = { t = { every = 0.3, run = says "t" } }'
  )
  e:tween("n", 5, 2)
  t:ticks(17)
  local taken = t:snapshot()
  t:seconds(2)
  local expected = t:hash()
  t:restore(taken)
  t:ticks(5)
  t:reload()
  t:ticks(115)
  t:equal(t:hash(), expected)
end)

test("steps and timers that an error stopped go on after the fix", function(t)
  actor(
    t,
    'wait(0.1), function() error("oops") end, says "on"',
    'timers = { t = { every = 0.5, run = says "t" } }'
  )
  t:ticks(40)
  t:contains(t:errors(), "oops")
  t:edit("game.lua", 'error("oops")', "")
  t:reload()
  t:ticks(1)
  t:equal(arena.log(), "t@40 on@40")
end)

test("on_leave can read the vars of the phase that it ends", function(t)
  actor(
    t,
    'phase "a" { vars = { own = "mine" }, on_leave = function(self) note(self.own) end, wait(0) }, phase "b" {}'
  )
  t:ticks(2)
  t:equal(arena.log(), "mine@1")
end)

test("health keeps its fraction through a change of phase", function(t)
  local e = actor(t, 'phase "a" { wait(0.1) }, phase "b" { max_health = 10, weapon = "bow" }')
  e:damage(50)
  t:seconds(0.2)
  t:equal({ e.health, e.weapon }, { 5, "bow" })
end)
