local harness = require("tests.e2e.harness")

local GAME = [[
game { width = 96, height = 96, vars = { best = 0 } }
entity "a" { move = "wander", on_update = function(self) --[=[update]=] end }
state "s" {
  simulates = true,
  enter = function()
    world.vars.best = storage.get("best", 0)
    storage.set("best", world.vars.best + 1)
    world:spawn("a", 0, 0)
  end,
  update = function() if world.tick % 10 == 0 then print("tick " .. world.tick) end end,
  draw = function() --[=[draw]=] end,
}]]

local function record(folder)
  local replay = harness.path(".replay")
  harness.equal(harness.run({ "run", folder, "--ticks", 50, "--record", replay }).status, 0)
  return replay
end

local function new_game() return harness.folder({ ["game.lua"] = GAME }) end

local function check_matches(words, ticks, options)
  local result = harness.run({ "replay", unpack(words) }, options)
  harness.equal(result.status, 0, result.errors)
  harness.contains(result.output, (ticks or "") .. " hashes match")
  return result.output
end

harness.test("a replay brings the storage that it read, and writes none", function()
  local folder = new_game()
  record(folder)
  local replay = record(folder)
  record(folder)
  local function stored() return harness.shell({ "find", harness.data, "-printf", "%p %T@\n" }) end
  local before = stored()
  harness.lacks(check_matches({ replay }, 50), "recorded")
  harness.equal(stored(), before)
end)

harness.test("with other scripts it says so, and names the tick, entity and field", function()
  local folder = new_game()
  local replay = record(folder)
  harness.edit(folder .. "/game.lua", "--[=[update]=]", "-- a comment\n")
  harness.contains(check_matches({ replay }, 50), "recorded with other scripts")
  harness.edit(folder .. "/game.lua", "-- a comment", "if world.tick == 17 then self.x = 99 end")
  local result = harness.run({ "replay", replay })
  harness.equal(result.status, 1)
  harness.contains(result.errors, "it first differs at tick 17: entity a#0, in position")
  check_matches({ replay, "--recorded" }, 50)
end)

harness.test("it plays when the game has moved or is gone", function()
  local folder = harness.folder({}, "content/template")
  local replay = record(folder)
  os.rename(folder, folder .. "-moved")
  harness.lacks(check_matches({ replay, "--game", folder .. "-moved" }, 50), "gone")
  harness.contains(check_matches({ replay }, 50), "The game is gone")
end)

harness.test("another build says so", function()
  local replay, other = record(new_game()), harness.path()
  harness.write(other, harness.read(harness.executable) .. "more")
  harness.shell({ "chmod", "+x", other })
  harness.contains(check_matches({ replay }, 50, { program = other }), "by another build")
end)

harness.test("it holds the reloads of play", function()
  local folder, replay = new_game(), harness.path()
  local game = harness.start({ "play", folder, "--ticks", 1e6, "--record", replay })
  game:wait_for("tick 10")
  harness.edit(folder .. "/game.lua", "--[=[update]=]", "self.x = self.x + 1 print('edited')")
  game:wait_for("edited")
  game:wait_for("tick ")
  game:stop()
  harness.lacks(check_matches({ replay }), "other scripts")
end)

for place, fault in pairs({
  update = "if world.tick == 70 then error('oops') end",
  draw = "if world.tick >= 5 then error('oops') end",
}) do
  harness.test(("an error in %s leaves a replay that reproduces it"):format(place), function()
    local folder = new_game()
    harness.edit(folder .. "/game.lua", "--[=[" .. place .. "]=]", fault)
    local game = harness.start({ "play", folder, "--ticks", 1e6 })
    local said, replay = game:wait_for("game.lua:"), game:wait_for("the replay is in ")
    game:kill()
    local result = harness.run({ "replay", replay })
    harness.equal(result.errors, "game.lua:" .. said .. "\n")
    harness.contains(result.output, "hashes match")
    harness.equal(result.status, 1)
  end)
end

harness.test("--watch shows it in a window", function()
  local replay, screenshot = record(new_game()), harness.path(".png")
  local words = { "replay", replay, "--watch", "--screenshot", screenshot }
  harness.contains(harness.start(words, { window = true }):wait().output, "all 50 hashes match")
  harness.contains(harness.read(screenshot), "PNG")
  harness.equal(harness.run(words).status, 2)
end)

harness.test("a replay that is cut short or garbled is refused", function()
  local whole, path = harness.read(record(new_game())), harness.path()
  for _, damaged in ipairs(harness.damaged_copies(whole, 8)) do
    harness.write(path, damaged)
    local result = harness.run({ "replay", path })
    harness.equal(result.status, 1)
    assert(result.errors:find("^[^\n]*damaged[^\n]*\n$"), result.errors)
  end
  harness.write(path, (whole:gsub("replay %d+", "replay 999", 1)))
  harness.contains(harness.run({ "replay", path }).errors, "from a newer Throng")
  harness.equal(harness.run({ "replay", harness.path() }).status, 2)
end)

harness.test(
  "a replay of another simulation plays to its end, and says that it may differ",
  function()
    for name, ticks in pairs({ game = 5, crowd = 45 }) do
      local original = "tests/fixtures/format-1/" .. name
      local changed = harness.folder({}, original)
      harness.edit(
        changed .. "/game.lua",
        "update = function()",
        "update = function() math.random()"
      )
      for folder, verdict in pairs({ [original] = "", [changed] = "it first differs at tick 0" }) do
        local result = harness.run({ "replay", original .. ".replay", "--game", folder })
        harness.contains(result.output, "recorded by version 1 of the simulation")
        harness.contains(result.output, ("%d ticks played, and %s"):format(ticks, verdict))
        harness.equal(result.status, 0)
      end
    end
  end
)

harness.finish()
