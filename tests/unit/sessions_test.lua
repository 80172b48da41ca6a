-- A session is a value, and its ticks know nothing of the screen. No test here opens a window.
local folder = require("files.folder")
local frames = require("player.frames")
local new_session = require("app.new_session")

local function files_of(game)
  assert(folder.open(game))
  return folder.read()
end

--- A session, with a function that runs one tick of it and gives its hash.
local function started(files, seed, state)
  local made = new_session()
  local run, digest = require("history.run")(made), require("history.digest")(made)
  local problems = run.start({ name = "g", files = files, args = {}, seed = seed, state = state })
  assert(not problems, problems and problems[1])
  local bot = made.defs.game.bot and require("states.bot")(made).create(seed)
  return made,
    function()
      run.tick({ bot and bot(frames.NEUTRAL) or frames.NEUTRAL })
      assert(require("world.faults")(made).total == 0)
      return digest.hash()
    end
end

local function script(source) return folder.with_sources(folder.empty(), { ["game.lua"] = source }) end

test("ticks with menus, sounds and effects load nothing of the presenter", function()
  for _, state in ipairs({ "menu", "game" }) do
    local made, tick = started(files_of("content/last-crown"), 1, state)
    for _ = 1, 400 do
      tick()
    end
    made:close()
  end
  for name in pairs(package.loaded) do
    assert(not name:find("^present%."), name .. " is loaded")
  end
end)

test("sessions that take turns give the hashes that each has alone", function()
  local crown, TICKS = files_of("content/last-crown"), 300
  local own_methods = [[
    function string.weight(text) return #text * %d end
    state "s" { simulates = true, vars = { n = 0 }, update = function(self)
      storage.set("n", storage.get("n", 0) + ("ab"):weight() + math.random())
      self.n = storage.get("n")
      camera.move_to(self.n, 0)
    end }]]
  local setups = {
    { crown, 1, "game" },
    { crown, 2, "game" },
    { script(own_methods:format(3)), 3 },
    { script(own_methods:format(5)), 4 },
  }
  local alone, together = {}, {}
  for number, setup in ipairs(setups) do
    local made, tick = started(unpack(setup))
    alone[number] = {}
    for step = 1, TICKS do
      alone[number][step] = tick()
    end
    made:close()
  end
  assert(alone[1][TICKS] ~= alone[2][TICKS])
  for number, setup in ipairs(setups) do
    together[number] = { started(unpack(setup)) }
  end
  for step = 1, TICKS do
    for number, pair in ipairs(together) do
      assert(pair[2]() == alone[number][step], ("session %d differs at %d"):format(number, step))
      if step % 70 == number then
        assert(require("history.run")(pair[1]).reload(setups[number][1]))
      end
    end
  end
  for _, pair in ipairs(together) do
    pair[1]:close()
  end
end)

test("each session has its own errors, history and recording", function()
  local source = 'state "s" { update = function() assert(args[1] ~= "fail") end }'
  local sessions = { new_session(), new_session() }
  for number, made in ipairs(sessions) do
    local setup = { name = "g" .. number, files = script(source), args = {}, seed = number }
    assert(not require("history.run")(made).start(setup))
    require("history.recorder")(made).start({ path = "", game = "", hash_every = 1 })
    require("history.rewind")(made).start()
  end
  local faults = require("world.faults")
  faults(sessions[1]).write = function() end
  faults(sessions[1]).report({ message = "only here" })
  for _ = 1, 5 do
    require("history.rewind")(sessions[2]).tick({})
  end
  for number, made in ipairs(sessions) do
    assert(faults(made).total == 2 - number)
    assert(require("history.rewind")(made).newest == 5 * (number - 1))
    local recorded = require("history.recorder")(made).content()
    assert(require("history.playback")(made).read(recorded).start.name == "g" .. number)
    made:close()
  end
end)

test("a cue is given after its tick, and not again when that is run again", function()
  local made = started(script('state "s" { update = function() effects.shake(3) end }'), 1)
  local cues, rewind, heard = require("world.cues")(made), require("history.rewind")(made), 0
  cues.are_wanted = true
  cues.listener =
    { shake = function(strength) heard = heard + strength end, clear = function() end }
  rewind.start()
  for _ = 1, 10 do
    rewind.tick({})
  end
  rewind.seek(2)
  rewind.seek(9)
  assert(heard == 30, heard)
  made:close()
end)

test("the text of a menu is outside the hash", function()
  local hashes = {}
  for _, text in ipairs({ "Go", "Go on to the next level of the game" }) do
    local made, tick =
      started(script(('state "s" { ui = function() ui.button(%q) end }'):format(text)), 1)
    table.insert(hashes, tick())
    made:close()
  end
  assert(hashes[1] == hashes[2])
end)
