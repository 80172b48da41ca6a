-- Writes down everything that comes into a game from outside, so that it can be played again.
-- docs/storage.md describes the records.
local C = require("native")
local bytes = require("util.bytes")
local container = require("history.container")
local ffi = require("ffi")
local part = require("world.part")
local tables = require("util.tables")
local writer = require("history.writer")

local SAME_INPUT = writer.encode(true)
-- Past its limit a recording starts again from a snapshot.
local LIMIT, LIMIT_UNASKED = 512 * 2 ^ 20, 8 * 2 ^ 20

---@class Recording
---@field path string
---@field game string its absolute path
---@field is_asked_for boolean whether --record named the file
---@field hash_every integer ticks

--- A replay may be sent to anyone.
---@param path string
---@return string
local function without_home(path)
  local home = bytes.text(C.disk_home())
  local is_inside = home and (path .. "/"):sub(1, #home + 1) == home .. "/"
  return is_inside and "~" .. path:sub(#home + 1) or path
end

---@param session Session
return part(function(session)
  local digest = require("history.digest")(session)
  local faults = require("world.faults")(session)
  local run = require("history.run")(session)
  local snapshot = require("history.snapshot")(session)
  local store = require("history.store")(session)

  local recorder = {}

  local journal = session.journal
  ---@type Recording?
  local recording = nil
  local last_input, last_names, last_sources, limit = nil, nil, {}, 0
  local saved_errors, errors_after_tick = 0, 0

  ---@param record any
  function recorder.note(record)
    if not recording then return end
    local encoded = record == true and SAME_INPUT or writer.encode(record)
    C.journal_append(journal, encoded, #encoded)
  end

  --- Notes the running scripts. Only the files that differ from the last are stored.
  function recorder.note_scripts()
    local files, changed = session.defs.files, {}
    for path in pairs(tables.assign(tables.assign({}, last_sources), files.sources)) do
      if files.sources[path] ~= last_sources[path] then
        changed[path] = files.sources[path] or false
      end
    end
    last_sources = files.sources
    recorder.note({ sources = changed, assets = files.assets })
  end

  function recorder.note_jump()
    if recording then
      recorder.note({
        snapshot = snapshot.portable((snapshot.capture())),
        ticks = run.ticks,
        stored = store.known,
      })
    end
  end

  local build = nil

  --- The version, and a hash of the executable.
  ---@return string
  function recorder.build()
    if not build then
      local hash = bit.tohex(bytes.hash_file(bytes.text(C.disk_executable()) or ""), 8)
      build = bytes.read(C.files_read, "runtime/version") .. "+" .. hash
    end
    return build
  end

  ---@param wanted Recording
  function recorder.start(wanted)
    local setup = run.setup
    recording, last_input, last_names, last_sources, saved_errors =
      wanted, nil, nil, {}, faults.total
    limit = wanted.is_asked_for and LIMIT or LIMIT_UNASKED
    C.journal_start(journal, wanted.path, container.header("replay"))
    recorder.note({
      build = recorder.build(),
      simulation = C.SIMULATION_VERSION,
      game = without_home(wanted.game),
      name = setup.name,
      seed = setup.seed,
      args = setup.args,
      state = setup.state,
    })
    recorder.note_scripts()
    store.on_read = function(key, content) recorder.note({ key = key, content = content }) end
  end

  ---@return boolean succeeded
  function recorder.save()
    local problem = recording and bytes.text(C.journal_save(journal))
    if recording and problem then
      faults.report({ where = recording.path, message = "cannot write the replay: " .. problem })
    end
    saved_errors = faults.total
    return not problem
  end

  --- Saves the recording if the scripts have failed since it was last saved.
  function recorder.save_after_error()
    if not recording or faults.total == saved_errors or #faults.active == 0 then return end
    recorder.note({ hash = digest.hash() })
    if faults.is_pausing and faults.total > errors_after_tick then
      recorder.note({ drawn = true })
    end
    if recorder.save() then faults.warn("throng: the replay is in " .. recording.path) end
  end

  --- Ends storage's turn, and writes down its news.
  ---@return News?
  function recorder.end_turn()
    local news = store.end_turn()
    if news then recorder.note({ news = news }) end
    return news
  end

  --- Lets the game act on the closing of its window.
  ---@return boolean has_saved_all that it tried to
  function recorder.close()
    recorder.note({ closed = true })
    store.begin_turn()
    run.close()
    local news = recorder.end_turn()
    for _, problem in pairs(news and news.failed or {}) do
      if problem ~= store.NEWER then return false end
    end
    return true
  end

  --- Runs one tick and writes it down.
  ---@param input Input
  ---@return News?
  function recorder.tick(input)
    if faults.is_pausing then return nil end
    recorder.note(input == last_input or { input = input })
    last_input = input
    store.begin_turn()
    store.look_round()
    run.tick(input)
    local news = recorder.end_turn()
    if not recording then return news end
    errors_after_tick = faults.total
    if run.ticks % recording.hash_every == 0 then
      local detail = recording.is_asked_for and digest.detail() or nil
      local names = detail and detail.names
      if detail and names == last_names then detail.names = nil end
      last_names = names
      recorder.note({ hash = digest.hash(), detail = detail })
    end
    if journal.recorded.count > limit and not faults.is_pausing then
      if recording.is_asked_for then
        faults.warn(recording.path .. ": the recording passed 512 MB, so it starts again from here")
      end
      recorder.start(recording)
      recorder.note_jump()
      limit = limit + journal.recorded.count
    end
    return news
  end

  --- What has been recorded, as it is inside the file's container.
  ---@return string
  function recorder.content()
    return ffi
      .string(journal.recorded.items, journal.recorded.count)
      :sub(#container.header("replay") + 1)
  end

  function recorder.stop()
    recording, store.on_read = nil, nil
    C.journal_stop(journal)
  end

  return recorder
end)
