-- Stored data on a real disk.
local harness = require("tests.e2e.harness")

local function game(enter)
  local source = 'game { id = "g" } entity "a" {} state "s" { simulates = true, %s }'
  return harness.folder({ ["game.lua"] = source:format(enter) })
end

local function run(folder, ...)
  local result = harness.run({ "run", folder, "--ticks", 2, ... })
  harness.equal(result.status, 0, result.errors)
  return result
end

local function stored(name) return harness.data .. "/throng/g/" .. name end

local COUNTER = [[enter = function()
  print("run " .. storage.get("runs", 0))
  storage.set("runs", storage.get("runs", 0) + 1)
end]]

harness.test("a value outlasts the process", function()
  local folder = game(COUNTER)
  harness.contains(run(folder).output, "run 0")
  harness.contains(run(folder).output, "run 1")
end)

harness.test("a damaged file is reported and set aside, never overwritten", function()
  local folder = game(COUNTER)
  run(folder)
  for number, damaged in ipairs(harness.damaged_copies(harness.read(stored("runs.save")), 6)) do
    harness.write(stored("runs.save"), damaged)
    local result, aside = run(folder), stored("runs.save.damaged-" .. number)
    harness.contains(result.output, "run 0")
    harness.contains(result.errors, "it is set aside as " .. aside)
    harness.equal(harness.read(aside), damaged)
  end
end)

harness.test("killing the process while it saves always leaves a whole one", function()
  local folder = game([[
    enter = function() if args[1] then storage.resume() end end,
    update = function()
      if args[1] then return print("holds " .. world:count() - world.tick * 100) end
      for _ = 1, 100 do world:spawn("a", math.random(1e4), math.random(1e4)) end
      storage.suspend()
      print("saving " .. world.tick)
      if world.tick == 1000 then states.quit() end
    end]])
  math.randomseed(3)
  for _ = 1, 25 do
    local saver = harness.start({ "run", folder, "--ticks", 1e6, "--threads", 1 })
    saver:wait_for("saving " .. math.random(2, 38))
    harness.sleep(math.random() * 0.002)
    saver:kill()
    local result = run(folder, "--", "resume")
    harness.equal(result.errors, "")
    harness.contains(result.output, "holds 0")
    assert(tonumber(result.output:match('"entities":(%d+)')) >= 200, result.output)
  end
end)

harness.test("a storage folder that cannot be made is an error, and the game goes on", function()
  harness.write(harness.data, "a file")
  local result = harness.run({ "run", game(COUNTER), "--ticks", 2 })
  harness.contains(result.errors, "runs.save: cannot write it")
  harness.contains(result.output, '"ticks":2')
end)

harness.test("a script can tell that a save failed, and so can its replay", function()
  local folder, replay =
    game([[vars = { told = "" }, enter = function(self)
      storage.set("small", "old")
      local noise = {}
      for place = 1, 2e4 do noise[place] = math.random() world:spawn("a", math.random(), 0) end
      print(storage.set("small", noise))
      print(storage.get("small"), storage.set("other", 1))
      storage.suspend(function(problem) self.told = problem print(problem, storage.can_resume()) end)
    end]]), harness.path()
  local said = "false\tFile too large\nold\ttrue\nFile too large\tfalse\n"
  local limited = { "-c", 'ulimit -f 32; exec "$0" "$@"', harness.executable }
  local words = { "run", folder, "--ticks", 1, "--record", replay }
  local result = harness.run(table.move(words, 1, #words, 4, limited), { program = "sh" })
  harness.contains(result.output, said)
  harness.contains(result.errors, "small.save: cannot write it: File too large")
  harness.equal(harness.shell({ "ls", stored("") }), "other.save\nsmall.save")
  harness.equal(harness.run({ "replay", replay }).output:sub(1, #said), said)
  harness.contains(harness.run({ "replay", replay }).output, "hashes match")
end)

harness.test("with nowhere to store, a save fails and nothing is written", function()
  local folder, directory =
    game([[enter = function() print(storage.set("k", 1)) end]]), harness.folder()
  local options = { env = { HOME = "", XDG_DATA_HOME = "" }, directory = directory }
  harness.contains(
    harness.run({ "run", folder, "--ticks", 1 }, options).output,
    "false\tneither HOME"
  )
  harness.equal(harness.shell({ "ls", "-A", directory }), "")
end)

harness.test("the drafts of a writer that is gone are removed", function()
  local ended = harness.shell({ "sh", "-c", "echo $$" })
  for _, name in ipairs({ "a.save." .. ended, "old.save.1", "running.save.1" }) do
    harness.write(stored(name .. ".part"), "half")
  end
  harness.shell({ "touch", "-d", "2 hours ago", stored("old.save.1.part") })
  run(game(""))
  harness.equal(harness.shell({ "ls", stored("") }), "running.save.1.part")
end)

local CLOSING = [[enter = function() print("open", storage.can_resume()) end,
  close = function() storage.suspend(function(problem) print("saved", not problem) end) end]]

harness.test("closing the window runs `close`, and a replay does too", function()
  local folder, replay = game(CLOSING), harness.path()
  local process = harness.start({ "play", folder, "--record", replay }, { window = true })
  harness.equal(process:stop().output, "open\tfalse\nsaved\ttrue\n")
  harness.contains(run(folder).output, "open\ttrue\n{")
  harness.contains(harness.run({ "replay", replay }).output, "open\tfalse\nsaved\ttrue\n")
end)

harness.test("a save that fails keeps the window open, until it is closed again", function()
  harness.write(harness.data, "a file")
  local source = CLOSING:gsub("close = function%(%)", "%0 world:spawn('a')")
    .. ", update = function() if world:count() == 1 then print('still here') end end"
  local process = harness.start({ "play", game(source) }, { window = true })
  harness.shell({ "sh", "-c", "kill " .. process.pid })
  process:wait_for("saved\tfalse")
  process:wait_for("still here")
  harness.equal(process:stop().status, 0)
end)

harness.test("a game writes only in its own storage, whatever its id", function()
  for _, id in ipairs({ "../../escape", "/tmp/escape", "..", "", "a/b\\\\c" }) do
    harness.data = harness.folder()
    local source = 'game { id = "%s" } state "s" { enter = function() storage.set("k", 1) end }'
    local folder = harness.folder({ ["game.lua"] = source:format(id) })
    run(folder)
    local written = harness.shell({ "find", harness.data, "-type", "f", "-printf", "%P" })
    assert(written:find("^throng/[%w-]+/k%.save$"), written)
    harness.equal(harness.shell({ "ls", "-A", folder }), "game.lua")
  end
end)

harness.test("a game reads only its own folder", function()
  local parent = harness.folder({
    ["secret.lua"] = 'print("leaked")',
    ["secret.png"] = harness.read("content/template/sprites/hero.png"),
    ["secret.wav"] = harness.read("content/template/sounds/hit.wav"),
  })
  for _, reach in ipairs({ "../secret", "../../secret", parent .. "/secret" }) do
    for _, source in ipairs({
      'require("%s")',
      'entity "a" { sprite = "%s" }',
      'state "s" { enter = function() sound.play("%s") end }',
      'state "s" { enter = function() map.load("%s") end }',
    }) do
      harness.write(parent .. "/game/game.lua", source:format(reach))
      local result = harness.run({ "run", parent .. "/game", "--ticks", 1 })
      harness.equal(result.status, 1, source)
      harness.contains(result.errors, "game.lua:1: ")
      harness.lacks(result.output, "leaked")
    end
  end
end)

harness.test("a save in format 1 still opens", function()
  harness.write(
    harness.data .. "/throng/format-1/@run.save",
    harness.read("tests/fixtures/format-1/run.save")
  )
  local result = run("tests/fixtures/format-1/game")
  harness.equal(result.errors, "")
  harness.contains(
    result.output,
    "resumed with 42 points: orc at 5, 7 health, rage 3, club, slow, sees imp"
  )
end)

harness.test("a save in format 2 opens with its objects, closures, tiles and waits", function()
  harness.write(
    harness.data .. "/throng/format-2/@run.save",
    harness.read("tests/fixtures/format-2/run.save")
  )
  local result = harness.run({ "run", "tests/fixtures/format-2/game", "--ticks", 30 })
  harness.equal(result.errors, "")
  harness.equal(
    result.output:match("^(.-){"):gsub("\t", " "):gsub("\n", "; "),
    "lap 2 of 3, at 50; 8 true 2 true 11; rock a wall; lap 3 of 3, at 50; "
  )
end)

harness.test("a map that 0.2.0 saved opens with its walls, and with what play changed", function()
  local save = harness.read("tests/fixtures/format-1/cave.save")
  harness.write(harness.data .. "/throng/cave/@run.save", save)
  local result = harness.run({ "run", "tests/fixtures/format-1/cave", "--ticks", 5 })
  harness.equal(result.errors, "")
  harness.contains(result.output, "cave\t1\t2\t4\t48\t1\n")
end)

harness.test("what 0.1.1 saved in the middle of a fight opens whole, and goes on", function()
  harness.write(harness.data .. "/throng/.keep", "")
  harness.shell({
    "cp",
    "-r",
    "tests/fixtures/format-1/fight-storage",
    harness.data .. "/throng/fight",
  })
  local result = harness.run({ "run", "tests/fixtures/format-1/fight", "--ticks", 60 })
  local kept = "true été true 12; true 7 8; Ada 9000.5 false; "
  harness.equal(result.errors, "")
  harness.equal(
    result.output:match("^(.-){"):gsub("\t", " "):gsub("\n", "; "),
    "tea; 30 4 angry 2 19; "
      .. kept
      .. "a stamp; hit by arrow 7; a shout; the burn ends; a stamp; 70 3 angry 0 30; "
      .. kept
  )
end)

harness.finish()
