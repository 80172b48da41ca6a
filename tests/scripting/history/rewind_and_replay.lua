-- Rewinding and replays.

local GAME = [[
  game { vars = { presses = 0, sizes = { 1 } } }
  entity "drifter" { move = "wander", speed = 60, vars = { anger = 0 } }
  entity "hero" {
    vars = { gain = 1 },
    on_update = function(self)
      self.vx = 100 * input.value("right")
      if input.pressed("fire") then world.vars.presses = world.vars.presses + self.gain end
    end,
  }
  state "s" { simulates = true, enter = function()
    for index = 1, 20 do world:spawn("drifter", index * 30, 0) end
    world:spawn("hero", 0, 0)
  end }]]

local function start(t)
  t:game(GAME, "s")
  t:record()
end

--- Plays with changing input, and gives the hash after each tick.
local function play(t, ticks)
  local hashes = {}
  for tick = 1, ticks do
    t:hold("right", tick % 7 / 7)
    t:hold("fire", tick % 11 == 0 and 1 or 0)
    t:ticks(1)
    hashes[tick] = t:hash()
  end
  return hashes
end

test("rewinding reaches any tick exactly, in both directions", function(t)
  start(t)
  local hashes, at = play(t, 200), 200
  for _, tick in ipairs({ 199, 121, 120, 119, 1, 60, 61, 185, 200 }) do
    t:rewind(at - tick)
    at = tick
    t:equal(t:hash(), hashes[tick], "tick " .. tick)
  end
end)

test("history reaches back 30 seconds, and little further", function(t)
  start(t)
  t:seconds(45.5)
  t:rewind(1e6)
  assert(world.tick <= 15.5 * 60 and world.tick >= 14 * 60, world.tick)
end)

test("playing on after a rewind drops what lay ahead", function(t)
  start(t)
  play(t, 150)
  t:rewind(100)
  t:release("right")
  t:ticks(20)
  local hash = t:hash()
  t:rewind(30)
  t:rewind(-1000)
  t:equal({ world.tick, t:hash() }, { 70, hash })
end)

test("the past is seen with today's scripts", function(t)
  start(t)
  play(t, 50)
  t:edit("game.lua", "gain = 1", "gain = 10")
  t:edit("game.lua", "sizes = { 1 }", "sizes = { 2 }")
  t:reload()
  t:rewind(20)
  t:equal({ world.vars.presses, world.vars.sizes }, { 20, { 2 } })
end)

test("a handle to what has not been spawned yet is not alive", function(t)
  t:game(GAME, "s")
  local taken, hero = t:snapshot(), world:first("hero")
  local later = world:spawn("drifter", 0, 0)
  hero:kill()
  t:ticks(1)
  t:restore(taken)
  t:equal({ later.alive, hero.alive, world:count("hero") }, { false, true, 1 })
end)

test("a replay with reloads, rewinds and console lines matches, twice in one process", function(t)
  start(t)
  play(t, 70)
  t:edit("game.lua", "speed = 60", "speed = 90")
  t:reload()
  play(t, 30)
  t:rewind(50)
  t:equal(t:console('world:spawn("drifter", 5, 5).kind, { 1 }'), '"drifter", { 1 }')
  t:contains(t:console("wrld"), 'did you mean "world"')
  t:equal(t:console("for e in world:each('drifter') do e.anger = 2 end"), "")
  local hash, recording = play(t, 30)[30], t:recording()
  t:rewind(10)
  t:equal(world:count("drifter"), 21, "a keyframe follows the console")
  for _ = 1, 2 do
    t:equal(t:replay(recording), nil)
    t:equal(t:hash(), hash)
  end
end)

test("a mismatch names the first tick, the entity and the field", function(t)
  start(t)
  play(t, 60)
  local recording = t:recording()
  for change, expected in pairs({
    ["self.gain = 3"] = "it first differs at tick 41: entity hero#20, in vars.gain",
    ["self.angle = 1"] = "it first differs at tick 41: entity hero#20, in angle",
    ["world.vars.presses = -1"] = "it first differs at tick 41: in world.vars",
  }) do
    t:write("game.lua", GAME)
    t:edit("game.lua", "self.vx =", ("if world.tick == 41 then %s end self.vx ="):format(change))
    t:equal(t:replay(recording, true), expected)
  end
end)

test("a rewind takes back what was stored", function(t)
  start(t)
  t:ticks(5)
  t:console('storage.set("best", 1)')
  t:ticks(5)
  t:rewind(8)
  t:equal(storage.get("best"), nil)
end)
