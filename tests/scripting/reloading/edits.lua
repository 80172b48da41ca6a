-- Edits during play. Those about how files are saved are in tests/e2e/watcher_test.lua.

local function reload(t)
  local accepted, toast = t:reload()
  assert(accepted, table.concat(t:errors(), "\n"))
  return toast
end

local function edit(t, old, new, path)
  t:edit(path or "game.lua", old, new)
  return reload(t)
end

test("live entities follow a new speed, unless a script set theirs", function(t)
  t:game([[entity "hoplite" { speed = 60, move = "forward" }]])
  local plain, hasted = world:spawn("hoplite", 0, 0), world:spawn("hoplite", 0, 50)
  hasted.speed = 120
  t:equal(edit(t, "60", "90"), "hoplite.speed 60 → 90, 2 live")
  t:ticks(60)
  t:near(plain.x, 90, 0.01)
  t:near(hasted.x, 120, 0.01)
end)

test("they follow a change to a tag, and to JSON", function(t)
  t:game({
    ["tags.lua"] = [[tag "soldier" { speed = 60 }]],
    ["units.json"] = [[{"entities": {"levy": {"tags": ["soldier"], "vars": {"range": 1}}}}]],
  })
  local levy = world:spawn("levy", 0, 0)
  edit(t, "60", "75", "tags.lua")
  t:equal(edit(t, "1", "2", "units.json"), "levy.vars.range 1 → 2, 1 live")
  t:equal({ levy.speed, levy.range }, { 75, 2 })
end)

test("health keeps its fraction of a new max_health", function(t)
  t:game([[entity "levy" { max_health = 20 }]])
  local levy = world:spawn("levy", 0, 0)
  levy:damage(5)
  edit(t, "20", "100")
  t:equal({ levy.health, levy.max_health }, { 75, 100 })
end)

test("a new hook, local function or module runs on old entities", function(t)
  t:game({
    ["rules.lua"] = "return { bonus = 100 }",
    ["game.lua"] = [[
      local rules = require("rules")
      local function gain() return 10 end
      entity "a" { vars = { n = 0 }, on_update = function(self) self.n = 1 + gain() + rules.bonus end }]],
  })
  local a = world:spawn("a", 0, 0)
  for _, case in ipairs({
    { "= 1 +", "= 2 +", "game.lua", 112 },
    { "return 10", "return 20", "game.lua", 122 },
    { "100", "200", "rules.lua", 222 },
  }) do
    t:ticks(200)
    t:equal(edit(t, case[1], case[2], case[3]), "reloaded " .. case[3])
    t:ticks(1)
    t:equal(a.n, case[4])
  end
end)

test("a changed comment leaves later hashes as they would have been", function(t)
  local source = [[-- first
    game { vars = { score = 0 } }
    entity "a" {
      move = "wander", vars = { seen = {} },
      behaviour = { loop { wait(0.1, 0.3), function(self)
        world.vars.score = world.vars.score + 1
        table.insert(self.seen, math.random())
      end } },
    }]]
  local function play(between)
    t:game(source)
    world:spawn("a", 0, 0)
    t:ticks(50)
    between()
    t:ticks(50)
    return t:hash()
  end
  t:equal(play(function() edit(t, "-- first", "-- second\n\n") end), play(function() end))
  assert(world.vars.score > 4)
end)

local BOSS = [[
  entity "boss" {
    vars = { log = "" },
    behaviour = {
      phase "one" { function(self) self.log = self.log .. "a" end, wait(1),
                    function(self) self.log = self.log .. "b" end, wait(100) },
    },
  }]]

test("a boss in mid-wait keeps its place if the phase keeps its shape", function(t)
  t:game(BOSS)
  local boss = world:spawn("boss", 0, 0)
  t:ticks(40)
  edit(t, '"b"', '"B"')
  t:ticks(19)
  t:equal(boss.log, "a")
  t:ticks(3)
  t:equal(boss.log, "aB")
end)

test("a boss's phase restarts if its shape changes", function(t)
  t:game(BOSS)
  local boss = world:spawn("boss", 0, 0)
  t:ticks(40)
  edit(t, "wait(1),", "wait(0.5), wait(0.5),")
  t:ticks(40)
  t:equal(boss.log, "aa")
  t:ticks(25)
  t:equal(boss.log, "aab")
end)

test("a deleted field, var or list item is gone", function(t)
  t:game([[
    weapon "axe" {} weapon "bow" {} tag "elite" {}
    game { vars = { waves = { 1, 2, 3 } } }
    entity "a" { speed = 99, tags = { "elite" }, weapon = { "axe", "bow" },
                 vars = { old = 1, drops = { "x", "y", "z" } } }]])
  local a = world:spawn("a", 0, 0)
  a.old = 2
  for _, gone in ipairs({ "speed = 99,", '"elite" }, w', '"axe", ', "old = 1,", '"y", ', "2, " }) do
    edit(t, gone, gone:find("elite") and "}, w" or "")
  end
  t:equal({ a.speed, a.tags, a:weapons(), a.drops }, { 60, {}, { "bow" }, { "x", "z" } })
  t:equal(world.vars.waves, { 1, 3 })
  t:fails(function() return a.old end, 'has no field "old"')
end)

test("a kind in a new file can be spawned at once, and the others keep theirs", function(t)
  t:game([[entity "m" { speed = 1 }]])
  local m = world:spawn("m", 0, 0)
  t:write("enemies/a.lua", [[entity "a" { speed = 2 }]])
  t:equal(reload(t), "added a")
  t:equal({ world:spawn("a", 0, 0).speed, m.speed, m.kind }, { 2, 1, "m" })
end)

test("the entities of a renamed kind leave without on_death, and that is reported", function(t)
  t:game([[
    game { vars = { deaths = 0 } }
    weapon "axe" {}
    entity "old" { weapon = "axe", vars = { n = 1 }, on_death = function() world.vars.deaths = 1 end }
    entity "other" { vars = { n = 1 } }]])
  local old, other = world:spawn("old", 0, 0, { n = 5 }), world:spawn("other", 0, 0)
  world:spawn("old", 0, 0)
  other.target = old
  edit(t, '"old"', '"new"')
  t:ticks(1)
  t:equal({ old.alive, other.alive, world.vars.deaths, world:count() }, { false, true, 0, 1 })
  t:equal(other.target, nil)
  t:equal(world:spawn("other", 0, 0).n, 1)
  t:contains(t:notes(), '"old" is no longer defined, so 2 of them have left')
end)

test("the next tick uses a new faction or radius", function(t)
  t:game([[
    faction "a" { foes = "b" } faction "b" {}
    entity "spike" { faction = "a", radius = 10, contact_damage = 1, rehit = 0 }
    entity "victim" { faction = "b", radius = 5, max_health = 100 }]])
  world:spawn("spike", 0, 0)
  local victim = world:spawn("victim", 12, 0)
  local function damage_in_a_tick()
    local before = victim.health
    t:ticks(1)
    return before - victim.health
  end
  t:equal(damage_in_a_tick(), 1)
  edit(t, "radius = 10", "radius = 2")
  t:equal(damage_in_a_tick(), 0)
  edit(t, "radius = 2", "radius = 20")
  t:equal(damage_in_a_tick(), 1)
  edit(t, 'faction = "b"', 'faction = "a"')
  t:equal(damage_in_a_tick(), 0)
end)

test("after a bad edit the last good version plays on, with none of that save", function(t)
  for bad, message in pairs({
    ["entity 'b' {"] = "b.lua:1: ",
    ["\nentity 'b' { sped = 1 }"] = 'b.lua:2: entity "b" has no field "sped"',
    ["error('no')"] = "b.lua:1: no",
    ["local function f() return 1 + f() end f()"] = "b.lua:1: the recursion does not end",
  }) do
    t:game([[entity "a" { speed = 60, move = "forward" }]])
    local a = world:spawn("a", 0, 0)
    t:edit("game.lua", "60", "120")
    t:write("b.lua", bad)
    t:equal(t:reload(), false)
    t:contains(t:errors(), message)
    t:ticks(60)
    t:near(a.x, 60, 0.01)
    t:write("b.lua", nil)
    reload(t)
    t:equal(a.speed, 120)
  end
end)

test("a state's data survives, and a deleted state leaves the stack", function(t)
  t:game(
    [[
    game { start = "menu" }
    state "menu" { vars = { ticks = 0 }, update = function(self) self.ticks = self.ticks + 1
      if self.ticks == 5 then states.push("shop") end end }
    state "shop" {}]],
    "menu"
  )
  t:ticks(3)
  reload(t)
  t:ticks(2)
  t:equal(states.top(), "shop")
  edit(t, 'state "shop" {}', "")
  t:equal({ states.top(), states.depth() }, { "menu", 1 })
  t:contains(t:notes(), 'the state "shop" is gone')
end)

test("a new capacity applies, and the living stay", function(t)
  t:game([[game { capacity = 2 } entity "a" {}]])
  local first = world:spawn("a", 7, 0)
  world:spawn("a", 0, 0)
  edit(t, "2", "100000")
  assert(world:spawn("a", 0, 0))
  edit(t, "100000", "1")
  t:equal({ first.x, world:count("a"), world:spawn("a", 0, 0) == nil }, { 7, 3, true })
end)

test("1,000 reloads leave Lua's memory flat", function(t)
  local source =
    [[entity "a" { speed = %d, vars = { n = 0 }, on_update = function(self) self.n = %d end }]]
  t:game(source:format(0, 0))
  for index = 1, 100 do
    world:spawn("a", index, 0)
  end
  t:record()
  local function kilobytes_after(first, last)
    for round = first, last do
      t:write("game.lua", source:format(round, round))
      reload(t)
      t:ticks(1)
    end
    collectgarbage()
    collectgarbage()
    return collectgarbage("count")
  end
  local early, late = kilobytes_after(1, 100), kilobytes_after(101, 1000)
  assert(late - early < 300, ("it grew from %d to %d KB"):format(early, late))
end)
