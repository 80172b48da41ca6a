-- check, explain, duel and sandbox.
local harness = require("tests.e2e.harness")
local contains, equal, lacks, test = harness.contains, harness.equal, harness.lacks, harness.test

local FIGHTERS = [[
game { player = "hero", start = "menu" }
state "menu" {} state "over" {}
faction "crown" { foes = "rebels" } faction "rebels" { foes = "crown" }
tag "fighter" { faction = "rebels", move = "chase", speed = 600, max_health = 10 }
weapon "club" { range = 1000, cooldown = 1, damage = 1 }
weapon "luck" { range = 1000, attack = function(self, foe) foe:damage(math.random(5), self) end }
entity "hero" { faction = "crown", max_health = 3, on_spawn = function() print("hero at " .. world.tick) end,
  on_death = function() states.push("over") storage.set("best", 1) end }
entity "thug" { tags = "fighter", weapon = "club" }
entity "brute" { tags = "fighter", weapon = "club", damage_dealt = 2, speed = inherit.scale(0.5) }
entity "gambler" { tags = "fighter", weapon = "luck" }
entity "witch" { tags = "fighter", max_health = 1, on_death = function(self) self:spawn("brute") end }
entity "mayfly" { lifetime = 0.5, on_spawn = function(self) print("mayfly " .. self.speed) end }
entity "faulty" { tags = "fighter", on_update = function() error("oh dear") end }
factory "gang" { entity = "thug", count = 3 }
factory "waves" { behaviour = { times(2) { spawn "gang", wait(1) } } }
]]

local function run(command, files, ...)
  return harness.run({ command, harness.folder(files or { ["game.lua"] = FIGHTERS }), ... })
end

local function count(text, part) return select(2, text:gsub(part:gsub("%p", "%%%0"), "")) end

test("check reports each mistake once, and nothing that only follows from one", function()
  local result = run("check", {
    ["base.lua"] = 'tag "soldier" {\n  speed = = 3 }',
    ["levy.lua"] = 'entity "levy" { tags = { "soldier" }, sped = 1, sprite = "levy", faction = "romnas" }',
    ["sides.json"] = '{ "factions": { "romans": { "foes": ["sheep"] }, "sheep": {} } }',
    ["waves.lua"] = 'factory "waves" { behaviour = { wait(-1),\n spawn "levi" } }',
    ["sounds/hit.wav"] = "not a sound",
  })
  for _, expected in ipairs({
    "base.lua:2: ",
    'levy.lua:1: entity "levy" has no field "sped"; did you mean "speed"?',
    'there is no sprite "levy"',
    'did you mean "romans"?',
    'waves.lua:1: factory "waves": the seconds to wait',
    'waves.lua:2: factory "waves": there is no entity or factory "levi"; did you mean "levy"?',
    "sounds/hit.wav: ",
  }) do
    equal(count(result.errors, expected), 1, expected)
  end
  contains(result.output, "7 errors")
  contains(result.output, '"romans" attacks "sheep", which ignores it')
  equal(result.status, 1)
end)

test("one-way hostility alone is no error", function()
  local result = run("check", { ["a.lua"] = 'faction "a" { foes = "b" } faction "b" {}' })
  contains(result.output, "a.lua:1: note: hostility is one-way")
  equal(result.status, 0)
end)

test("check takes 2,000 definitions", function()
  local result = run("check", {
    ["a.lua"] = 'tag "t" { speed = 1 } for n = 2, 2000 do entity("e" .. n, { tags = "t" }) end',
  })
  equal(result.output, "2000 definitions, 0 errors\n")
end)

test("explain gives each value with the tag, file and line behind it", function()
  local output = run("explain", nil, "brute").output:gsub(" +", " ")
  contains(output, 'speed 300 tag "fighter", game.lua:4; then entity "brute", game.lua:10')
  contains(output, "radius 8 default")
  contains(run("explain", nil, "fighter").output, 'applies to entity "thug"')
  local result = run("explain", nil, "burte")
  contains(result.errors, 'did you mean "brute"?')
  equal(result.status, 2)
end)

test("duel makes comrades fight, and its figures are those worked out by hand", function()
  -- The brute's fifth blow of 2 falls on tick 240, and so does the thug's fifth of 1.
  equal(
    run("duel", nil, "brute", "thug", "--runs", 3, "--json").output,
    '{"draws":0,"runs":3,"sides":[{"damage":10,"name":"brute","time_to_kill":4.017,"win_rate":1,"wins":3},'
      .. '{"damage":5,"name":"thug","time_to_kill":null,"win_rate":0,"wins":0}]}\n'
  )
end)

local function duel(...) return (run("duel", nil, ...).output:gsub(" +", " ")) end

test("duel prints a table, and counts groups, waves and summons", function()
  contains(duel("hero", "gang", "--runs", 2), "gang 2 100% 0.0 s 3.0")
  contains(duel("brute", "waves", "--runs", 2), "waves 2 100%")
  contains(duel("witch", "thug", "--runs", 2), "witch 2 100%")
end)

test("a duel is drawn when both fall or time runs out", function()
  contains(duel("thug", "thug", "--runs", 2), "Draws: 2")
  contains(duel("brute", "thug", "--runs", 2, "--ticks", 60), "Draws: 2")
end)

test("the seed decides a duel", function()
  local first = duel("gambler", "gambler", "--runs", 8)
  lacks(first, "100%")
  equal(duel("gambler", "gambler", "--runs", 8, "--threads", 2, "--no-jit"), first)
  equal(duel("gambler", "gambler", "--runs", 8, "--seed", 50) == first, false)
end)

test("duel and sandbox refuse a wrong name, and a script's error ends a duel", function()
  for _, result in ipairs({ run("duel", nil, "thug", "thugg"), run("sandbox", nil, "thugg") }) do
    contains(result.errors, 'no entity or factory "thugg"; did you mean "thug"?')
    equal(result.status, 2)
  end
  local result = run("duel", nil, "thug", "faulty")
  equal(count(result.errors, "game.lua:14: oh dear"), 1)
  equal(result.status, 1)
end)

test("sandbox brings the player back, whatever its death would have done", function()
  local result = run("sandbox", nil, "gang", "--ticks", 70)
  contains(result.output, "hero at 0\nhero at 60\n")
  equal(result.status, 0)
  lacks(harness.shell({ "sh", "-c", 'find "$0" -type f || true', harness.data }), "best")
end)

test("sandbox needs no player, and takes any name as text", function()
  local name = '"]] error() --\\'
  local result = run("sandbox", { ["a.lua"] = ("entity(%q, {})"):format(name) }, name, "--ticks", 1)
  contains(result.output, '"entities":1,')
  equal(result.status, 0)
end)

test("sandbox respawns its subject, and reloads as the file is saved", function()
  local game = harness.folder({ ["game.lua"] = FIGHTERS })
  local sandbox = harness.start({ "sandbox", game, "mayfly", "--ticks", 100000 })
  sandbox:wait_for("mayfly 60")
  harness.edit(game .. "/game.lua", "lifetime = 0.5", "lifetime = 0.5, speed = 77")
  sandbox:wait_for("mayfly 77")
  equal(sandbox:stop().status, 0)
end)

harness.finish()
