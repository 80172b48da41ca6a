-- Two running copies of one game, and two games that must not be taken for one.
local harness = require("tests.e2e.harness")

local function game(state, header)
  return harness.folder({
    ["game.lua"] = ('%s state "s" { simulates = true, %s }'):format(
      header or 'game { id = "g", width = 64, height = 36 }',
      state
    ),
  })
end

local function run(folder, ...)
  local result = harness.run({ "run", folder, "--ticks", 1, "--", ... })
  harness.equal(result.status, 0, result.errors)
  return result.output:match("^(.-)\n?{")
end

local function stored(name) return harness.data .. "/throng/g/" .. name end

harness.test("what another copy stores arrives, and a replay has it at the same tick", function()
  local folder, replay =
    game([[vars = { log = "" }, update = function(self)
      if args[1] then return storage.set("best", tonumber(args[1])) end
      local best = storage.get("best", "none")
      if best ~= self.best then self.log = self.log .. world.tick print("sees " .. best) end
      self.best = best
    end]]), harness.path()
  local first = harness.start({ "play", folder, "--ticks", 1e6, "--record", replay })
  first:wait_for("sees none")
  for _, word in ipairs({ "9000", "9001", "none" }) do
    run(folder, word)
    first:wait_for("sees " .. word)
  end
  first:stop()
  local again = harness.run({ "replay", replay })
  harness.contains(again.output, "sees none\nsees 9000\nsees 9001\nsees none\n")
  harness.contains(again.output, "hashes match")
end)

harness.test("a value that is only drawn arrives too", function()
  local folder = game([[enter = function() if args[1] then storage.set("best", 7) end end,
    draw = function() print("draws " .. storage.get("best", 0)) end]])
  local first = harness.start({ "play", folder, "--ticks", 1e6 })
  first:wait_for("draws 0")
  run(folder, "set")
  first:wait_for("draws 7")
end)

harness.test("copies that count at once lose no count", function()
  local folder = game([[update = function()
    if args[1] then return print(storage.get("n")) end
    storage.set("n", storage.get("n", 0) + 1)
  end]])
  local copies = {}
  for number = 1, 3 do
    copies[number] = harness.start({ "run", folder, "--ticks", 60, "--threads", 1 })
  end
  for _, copy in ipairs(copies) do
    harness.equal(copy:wait().status, 0, copy:output())
  end
  harness.equal(run(folder, "read"), "180")
end)

harness.test("a suspended game that this copy never saw is not lost", function()
  for action, survivor in pairs({ discard = "@run.save", suspend = "@run.save.replaced" }) do
    harness.data = harness.path()
    local folder = game([[
      enter = function() print(storage.can_resume()) if not args[1] then storage.suspend() end end,
      update = function()
        if args[1] and storage.get("go") then storage[args[1] ]() states.quit() end
        if args[2] then storage.set("go", true) end
      end]])
    local first = harness.start({ "play", folder, "--ticks", 1e6, "--", action })
    first:wait_for("false")
    run(folder)
    local theirs = harness.read(stored("@run.save"))
    run(folder, action, "go")
    harness.equal(first:wait().status, 0, first:output())
    harness.contains(first:output(), "another copy")
    assert(theirs and harness.read(stored(survivor)) == theirs, survivor .. " is not theirs")
  end
end)

harness.test("each copy changes only the settings that its player did", function()
  local folder = game([[ui = function() ui.settings() end,
    update = function()
      if input.released("down") then print("Down") elseif input.released("left") then print("Left") end
    end]])
  local function change(process, ...)
    for _, key in ipairs({ ... }) do
      process:xdotool("key", "--delay", 100, key)
      process:wait_for(key)
    end
  end
  local first = harness.start({ "play", folder }, { window = true })
  change(first, "Left")
  local before = harness.read(stored("@settings.save"))
  first:stop()
  os.remove(stored("@settings.save"))
  local second = harness.start({ "play", folder }, { window = true })
  harness.write(stored("@settings.save"), before)
  change(second, "Down", "Left")
  second:stop()
  harness.write(stored("both.save"), harness.read(stored("@settings.save")))
  local reader = [[enter = function()
    print(storage.get("both").master < 1, storage.get("both").music < 0.6)
  end]]
  harness.equal(run(game(reader)), "true\ttrue")
end)

local COUNTER = [[enter = function()
  storage.set("runs", storage.get("runs", 0) + 1)
  print(storage.get("runs"))
end]]

local function in_folder_named(name, header)
  local parent = harness.folder()
  harness.shell({ "mv", game(COUNTER, header), parent .. "/" .. name })
  return parent .. "/" .. name
end

harness.test("a game with no id or title is known by its path", function()
  local one, two = in_folder_named("game", ""), in_folder_named("game", "")
  harness.equal(run(one) .. run(two) .. run(one .. "/../game/."), "112")
  local titled = in_folder_named("other", 'game { title = "Chess" }')
  harness.equal(run(titled) .. run(in_folder_named("chess", "")) .. run(titled), "112")
  assert(harness.read(harness.data .. "/throng/chess/runs.save"))
end)

harness.test("the first such game adopts what 0.1.1 stored under its name", function()
  local titled = in_folder_named("other", 'game { title = "My Game" }')
  run(titled)
  harness.shell({ "rm", "-r", harness.data .. "/throng/.claimed" })
  local one, two = in_folder_named("My Game", ""), in_folder_named("My Game", "")
  harness.equal(run(titled) .. run(one) .. run(two) .. run(one) .. run(titled), "23143")
end)

harness.test("pack asks for an id, and the one that it offers keeps the saves", function()
  local folder, packed = in_folder_named("Mon Été", ""), harness.path()
  run(folder)
  local refused = harness.run({ "pack", folder, "-o", packed })
  harness.equal(refused.status, 1)
  harness.contains(refused.errors, "game.lua:2: ")
  harness.write(folder .. "/id.lua", refused.errors:match("game %b{}"))
  harness.equal(harness.run({ "pack", folder, "-o", packed }).errors, "")
  harness.contains(harness.run({ "--ticks", 1 }, { program = packed }).output, "2\n")
  local plain = harness.run({ "pack", game("", ""), "-o", packed })
  harness.equal(plain.status, 0)
  harness.contains(plain.errors, "give the game an id")
end)

harness.finish()
