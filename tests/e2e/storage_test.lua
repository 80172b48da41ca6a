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

harness.test("killing the process during 200 saves always leaves a whole one", function()
  local folder = game([[
    enter = function() if args[1] then storage.resume() end end,
    update = function()
      if args[1] then return print("holds " .. world:count() - world.tick * 20) end
      for _ = 1, 20 do world:spawn("a", math.random(1e4), math.random(1e4)) end
      storage.suspend()
      print("saving " .. world.tick)
      if world.tick == 200 then states.quit() end
    end]])
  math.randomseed(3)
  for _ = 1, 25 do
    local saver = harness.start({ "run", folder, "--ticks", 1e6, "--threads", 1 })
    saver:wait_for("saving " .. math.random(2, 190))
    harness.sleep(math.random() * 0.002)
    saver:kill()
    local result = run(folder, "--", "resume")
    harness.equal(result.errors, "")
    harness.contains(result.output, "holds 0")
    assert(tonumber(result.output:match('"entities":(%d+)')) >= 40, result.output)
  end
end)

harness.test("a storage folder that cannot be made is an error, and the game goes on", function()
  harness.write(harness.data, "a file")
  local result = harness.run({ "run", game(COUNTER), "--ticks", 2 })
  harness.contains(result.errors, "runs.save: cannot write it")
  harness.contains(result.output, '"ticks":2')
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
    harness.read("tests/e2e/format-1/run.save")
  )
  local result = run("tests/e2e/format-1/game")
  harness.equal(result.errors, "")
  harness.contains(
    result.output,
    "resumed with 42 points: orc at 5, 7 health, rage 3, club, slow, sees imp"
  )
end)

harness.finish()
