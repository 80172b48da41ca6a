-- The `t` that a test is given. Each test starts in an empty world that simulates.
local bounds = require("files.bounds")
local check = require("util.check")
local definitions = require("defs.definitions")
local folder = require("files.folder")
local frames = require("player.frames")
local guard = require("lang.guard")
local origins = require("defs.origins")
local part = require("world.part")
local tables = require("util.tables")

---@param self Tester
local function check_failures(self)
  local failures = self.failures
  self.failures = {}
  if failures[1] then
    error("the game reported an error: " .. table.concat(failures, "\n    "), 0)
  end
end

---@param self Tester
---@return Files
local function files_of(self)
  return folder.with_sources(self.setup.files, tables.assign({}, self.sources))
end

---@param self Tester
local function check_recording(self)
  if not self.is_recording then check.fail("call t:record() first") end
end

---@param session Session
return part(function(session)
  local Playback = require("history.playback")(session)
  local bot = require("states.bot")(session)
  local digest = require("history.digest")(session)
  local faults = require("world.faults")(session)
  local input = require("api.input")(session)
  local navigator = require("present.navigator")(session)
  local presenter = require("present.presenter")(session)
  local recorder = require("history.recorder")(session)
  local rewind = require("history.rewind")(session)
  local run = require("history.run")(session)
  local scene = require("present.scene")(session)
  local stack = require("states.stack")(session)
  local store = require("history.store")(session)
  local timeline = require("dev.timeline")(session)

  ---@class Tester
  ---@field package setup Setup
  ---@field package sources table<string, string>
  ---@field package held table<string, number>
  ---@field package pointer number[]
  ---@field package frame InputFrame
  ---@field package failures string[]
  ---@field package warnings string[]
  ---@field package play function?
  ---@field package is_recording boolean
  local t = {}
  t.__index = t

  ---@type HeldModules?
  local held_modules = nil

  local function follow_game()
    if held_modules then held_modules:follow(session.defs.loaded) end
  end
  table.insert(run.after_reload, follow_game)

  local settle = run.settle

  --- Starts the game again: in a state, or with none in its own first. Storage is kept.
  ---@param state string?
  ---@param seed integer?
  function t:start(state, seed)
    check_failures(self)
    local setup = tables.assign({}, self.setup)
    setup.files, setup.state, setup.seed, setup.stored =
      files_of(self), state, seed or setup.seed, store.known
    self.held, self.pointer, self.frame, self.play = {}, {}, frames.NEUTRAL, nil
    self.is_recording = false
    recorder.stop()
    setup.on_loaded = follow_game
    local problems = run.start(setup)
    if problems then error(table.concat(problems, "\n"), 0) end
  end

  --- Starts another game in place of this one, in an empty world or in `state`. `sources` is the text
  --- of "game.lua", or each file's by its path.
  ---@param sources string|table<string, string>
  ---@param state string?
  function t:game(sources, state)
    self.sources = type(sources) == "string" and { ["game.lua"] = sources }
      or tables.assign({}, sources --[[@as table]])
    self:start(state or definitions.ARENA)
  end

  --- Runs ticks: one, if no count is given.
  ---@param count integer?
  function t:ticks(count)
    for _ = 1, check.integer(count or 1, "the count", 0, 1e9) do
      stack.apply_changes(true)
      local tick = self.is_recording and timeline.tick or run.tick
      tick(navigator.input(self.play and self.play(self.frame) or self.frame))
    end
  end

  --- Runs this many seconds of ticks.
  ---@param seconds number
  function t:seconds(seconds)
    self:ticks(math.floor(check.number(seconds, "the seconds", 0) / session.DT + 0.5))
  end

  --- Runs ticks until `condition` is true, and returns how many. Fails after `seconds`, or 10.
  ---@param condition fun(): any
  ---@param seconds number?
  ---@return integer
  function t:wait_for(condition, seconds)
    for ticks = 0, (seconds or 10) / session.DT do
      if condition() then return ticks end
      self:ticks(1)
    end
    check_failures(self)
    return check.fail("that did not happen within %s seconds", seconds or 10) --[[@as integer]]
  end

  --- Holds an action down, fully or by `value` from 0 to 1, until it is released.
  ---@param action string
  ---@param value number?
  function t:hold(action, value)
    input.value(action)
    self.held[action] = value or 1
    self.frame = frames.with(frames.NEUTRAL, self.held, self.pointer[1], self.pointer[2])
  end

  --- Lets an action go.
  ---@param action string
  function t:release(action) self:hold(action, 0) end

  --- Holds an action for one tick, then lets it go for one.
  ---@param action string
  function t:press(action)
    self:hold(action)
    self:ticks(1)
    self:release(action)
    self:ticks(1)
  end

  --- Moves the pointer to a place on the screen.
  ---@param x number
  ---@param y number
  function t:point(x, y)
    self.pointer = { check.number(x, "x"), check.number(y, "y") }
    self.frame = frames.with(frames.NEUTRAL, self.held, x, y)
  end

  --- Lets the game's bot play the ticks from here on.
  function t:use_bot() self.play = bot.create(run.setup.seed) end

  --- Gives a file new text, or with nil deletes it. The disk is never touched.
  ---@param path string
  ---@param source string?
  function t:write(path, source) self.sources[path] = source end

  --- Replaces the first `old` in a file with `new`.
  ---@param path string
  ---@param old string
  ---@param new string
  function t:edit(path, old, new)
    local source = check.known(self.sources, path, "file")
    local first, last = source:find(old, 1, true)
    if not first then check.fail("%s does not contain %s", path, origins.show(old)) end
    self.sources[path] = source:sub(1, first - 1) .. new .. source:sub(last + 1)
  end

  --- Reloads, as a save would. Returns whether it was accepted, and what the toast says.
  ---@return boolean
  ---@return string
  function t:reload()
    settle()
    faults.notices = {}
    local reload = self.is_recording and timeline.reload or run.reload
    return reload(files_of(self)), table.concat(faults.notices, "\n")
  end

  --- The state hash.
  ---@return string
  function t:hash() -- luacheck: no self
    settle()
    return digest.hash()
  end

  --- A snapshot of the whole game.
  ---@return table
  function t:snapshot() -- luacheck: no self
    settle()
    return rewind.keyframe()
  end

  --- Goes back to a snapshot.
  ---@param taken table
  function t:restore(taken)
    settle()
    rewind.jump(taken)
    if self.is_recording then
      rewind.settle()
      rewind.start()
    end
  end

  --- From here on, records input, reloads and console lines, and keeps history as `play` does.
  ---@param hash_every integer? ticks between the recording's hashes; by default 1
  function t:record(hash_every)
    hash_every = check.integer(hash_every or 1, "the ticks between hashes", 1, 1e9)
    settle()
    recorder.start({ path = "", game = "", is_asked_for = true, hash_every = hash_every })
    recorder.note_jump()
    timeline.start()
    self.is_recording = true
  end

  --- Goes back this many ticks, or below zero forward again, as far as history reaches.
  ---@param ticks integer
  function t:rewind(ticks)
    check_recording(self)
    timeline.scrub(-check.integer(ticks, "the ticks", -1e9, 1e9))
  end

  --- Runs a line as the overlay's console does, and returns the answer.
  ---@param line string
  ---@return string
  function t:console(line)
    check_recording(self)
    return (timeline.evaluate(check.type(line, "the line", "string")))
  end

  --- What has been recorded, for `t:replay`.
  ---@return string
  function t:recording()
    check_recording(self)
    return recorder.content()
  end

  --- Plays a recording with its own scripts, or with `is_edited` the test's files as they are now.
  --- Returns why it does not match, or nil.
  ---@param recording string
  ---@param is_edited boolean?
  ---@return string?
  function t:replay(recording, is_edited)
    self.is_recording = false
    recorder.stop()
    local playback = Playback.read(check.type(recording, "the recording", "string"))
    if not playback then return "it is damaged" end
    playback.navigate = navigator.input
    local problems = playback:begin(is_edited and files_of(self) or nil)
    if problems then return table.concat(problems, "\n") end
    playback:finish()
    follow_game()
    return playback.problem
  end

  --- The bytes of the suspended game, after putting `replacement` in its place if that is given.
  ---@param replacement string?
  ---@return string?
  function t:suspended(replacement) -- luacheck: no self
    settle()
    if replacement then store.put(store.RUN, check.type(replacement, "the save", "string")) end
    return store.known[store.RUN] or nil
  end

  --- Makes every write to storage fail for this reason, or with nil work again.
  ---@param reason string?
  function t:fail_storage(reason) -- luacheck: no self
    store.refusal = reason and check.type(reason, "the reason", "string")
  end

  --- Closes the window, as the player would. Returns false if a failed save keeps it open.
  ---@return boolean
  function t:close()
    settle()
    return (self.is_recording and timeline.close or recorder.close)()
  end

  --- Draws a frame, and writes it to a PNG file if one is named. The path is from the game's folder.
  ---@param path string?
  function t:draw(path)
    if path and not check.type(path, "the path", "string"):find("^%Z+%.png$") then
      check.refuse(path, "the path", "a file name that ends in .png")
    end
    local file, refusal
    if path then
      file, refusal = bounds.for_writing(self.setup.path, path)
      if not file then check.fail("cannot write %s: %s", path, refusal) end
    end
    settle()
    if not presenter.is_open then
      local problem, asset_problems = presenter.open({})
      faults.refuse(asset_problems or { problem })
    end
    scene.draw(1, session.DT, nil, file)
  end

  --- Takes the errors that the game has reported. Any that are left fail the test.
  ---@return string[]
  function t:errors()
    local failures = self.failures
    self.failures = {}
    return failures
  end

  --- Takes the warnings that the game has reported.
  ---@return string[]
  function t:notes()
    local warnings = self.warnings
    self.warnings = {}
    return warnings
  end

  --- Fails unless the two are equal. Tables are compared by content.
  ---@param actual any
  ---@param expected any
  ---@param what string?
  function t:equal(actual, expected, what) -- luacheck: no self
    if not tables.equal(actual, expected) then
      check.fail(
        "%sexpected %s, got %s",
        what and what .. ": " or "",
        origins.show(expected),
        origins.show(actual)
      )
    end
  end

  --- Fails unless the two are within `tolerance`, or 0.001.
  ---@param actual number
  ---@param expected number
  ---@param tolerance number?
  function t:near(actual, expected, tolerance) -- luacheck: no self
    if type(actual) ~= "number" or not (math.abs(actual - expected) <= (tolerance or 0.001)) then
      check.fail(
        "expected %s within %s, got %s",
        expected,
        tolerance or 0.001,
        origins.show(actual)
      )
    end
  end

  --- Fails unless `whole`, or one of a list of texts, contains `piece`.
  ---@param whole string|string[]
  ---@param piece string
  function t:contains(whole, piece) -- luacheck: no self
    whole = type(whole) == "table" and table.concat(whole, "\n") or tostring(whole)
    if not whole:find(piece, 1, true) then check.fail("expected %q in:\n    %s", piece, whole) end
  end

  --- Fails unless `action` raises an error that contains `piece`.
  ---@param action function
  ---@param piece string
  function t:fails(action, piece)
    local succeeded, problem = pcall(action)
    if succeeded then check.fail("expected an error with %q, and there was none", piece) end
    self:contains(tostring(problem), piece)
  end

  --- Runs one test from a fresh start. Raises an error if it fails.
  ---@param setup Setup
  ---@param body fun(t: Tester)
  ---@param held HeldModules those of the test's file
  return function(setup, body, held)
    held_modules = held
    local self = setmetatable({
      setup = setup,
      sources = tables.assign({}, setup.files.sources),
      failures = {},
      warnings = {},
    }, t)
    local function keep(text, is_error)
      table.insert(is_error and self.failures or self.warnings, text)
    end
    faults.write = keep
    store.open(nil)
    self:start(definitions.ARENA)
    local succeeded, problem = xpcall(body, guard.explain, self)
    if not succeeded and self.failures[1] then
      problem.message = problem.message .. "\n    after " .. self.failures[1]
    end
    if not succeeded then error(problem) end
    check_failures(self)
  end
end)
