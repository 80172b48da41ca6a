-- A run is one playing of a game from its first state. This starts it, ticks it and reloads it.
local C = require("native")
local Reader = require("history.reader")
local definitions = require("defs.definitions")
local ffi = require("ffi")
local part = require("world.part")
local text = require("util.text")
local writer = require("history.writer")

---@class Setup
---@field name string the game's folder
---@field path string? where it is, for a test that writes a file
---@field files Files
---@field args string[]
---@field seed integer
---@field restore_every integer? ticks between putting the game through a snapshot's bytes
---@field state string? the first state, in place of the game's
---@field stored table<string, string|false>? what storage holds, in memory
---@field on_loaded fun(defs: Definitions)? called before the first state is entered

local MOST_CHANGES_SHOWN, KILOBYTES_COLLECTED_A_TICK = 6, 256

--- For work that is done once, where compiling it would take longer than that saves.
---@param action function
---@return any
---@return any
local function interpreted(action, ...)
  local was_on = jit.status()
  jit.off()
  local first, second = action(...)
  if was_on then jit.on() end
  return first, second
end

---@param session Session
return part(function(session)
  local bindings = require("player.bindings")(session)
  local changes = require("history.changes")(session)
  local collector = require("history.collector")(session)
  local columns = require("world.columns")(session)
  local cues = require("world.cues")(session)
  local defaults = require("history.defaults")(session)
  local events = require("kit.events")(session)
  local faults = require("world.faults")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local install = require("kit.install")(session)
  local map_building = require("kit.map_building")(session)
  local players = require("player.players")(session)
  local snapshot = require("history.snapshot")(session)
  local stack = require("states.stack")(session)
  local store = require("history.store")(session)
  local themes = require("player.themes")(session)
  local tick = require("states.tick")(session)

  local run = {}

  local W = session.world

  ---@type Setup
  run.setup = nil
  --- Ticks run, whether or not the world stepped.
  run.ticks = 0
  --- Called with the definitions that the world was made under, after a reload or a jump in time.
  ---@type fun(before: Definitions)[]
  run.after_reload = {}
  --- Loads the assets of new definitions, while there is something to show them on.
  ---@type (fun(defs: Definitions, changed: table<string, any>): string[])?
  run.on_install = nil

  -- A reload leaves its garbage to the ticks after it, which may allocate too little to collect it.
  local has_garbage = false

  --- Runs a game's files, and leaves the running game as it is.
  ---@param files Files
  ---@param setup { name: string, args: string[], seed: integer? }
  ---@param seed integer? for the files' random numbers, in place of the run's
  ---@return Definitions? defs nil if there are any problems
  ---@return string[] problems
  ---@return Definitions attempt whatever could be made of them
  function run.build(files, setup, seed)
    seed = seed or setup.seed or 1
    local unused = C.random_mix(seed + 1)
    local stream = ffi.new("uint64_t[1]", unused)
    local function while_loading(loaded, action)
      session.loading = loaded
      session:freeze(session.LOADING, stream, action)
      session.loading = false
    end
    local host = {
      create_globals = function(extras) return session:create_globals(extras) end,
      while_loading = while_loading,
    }
    session:enter()
    local defs, problems, attempt = definitions.build(files, setup.name, setup.args, host)
    attempt.seed = stream[0] ~= unused and seed or nil
    session:enter()
    return defs, problems, attempt
  end

  ---@param defs Definitions
  ---@param changed table<string, any>?
  local function use(defs, changed)
    install.definitions(defs)
    players.follow_definitions()
    bindings.install(defs.action)
    themes.follow(defs.loaded)
    collector.follow(defs)
    faults.refuse(run.on_install and run.on_install(defs, changed or {}) or {})
  end

  ---@param setup Setup
  ---@return string[]? problems that kept it from starting
  ---@return boolean? is_wrong_call
  function run.start(setup)
    run.setup, run.ticks, session.wants_to_quit = setup, 0, false
    faults.reset()
    store.open(nil, setup.stored)
    local defs, problems = run.build(setup.files, setup)
    if not defs then return problems end
    if setup.state and not defs.state[setup.state] then
      return {
        ("throng: the game has no state %s%s"):format(
          text.describe(setup.state),
          text.suggestion(setup.state, defs.state)
        ),
      },
        true
    end
    install.room(defs.game.capacity, true)
    C.world_set_capacity(W, defs.game.capacity)
    C.world_seed(W, setup.seed)
    columns.clear_all()
    handles.revalidate()
    hooks.stopped = {}
    session.music, session.ticks_to_collection = nil, 0
    players.first:restore({})
    themes.reset()
    cues.send("clear")
    use(defs)
    C.world_refresh(W)
    if setup.on_loaded then setup.on_loaded(defs) end
    stack.start(setup.state or defs.game.start)
    events.settle()
  end

  local function pass_through_bytes()
    local taken = snapshot.capture()
    local _, stored = assert(Reader.decode(writer.encode(snapshot.portable(taken))))
    stored.foreign = taken.foreign
    snapshot.restore(stored)
  end

  --- Does nothing while an error is pausing the game.
  ---@param input Input
  function run.tick(input)
    if faults.is_pausing then return end
    tick(input)
    cues.deliver()
    collector.tick()
    run.ticks = run.ticks + 1
    local every = run.setup.restore_every
    if every and run.ticks % every == 0 and not faults.is_pausing then pass_through_bytes() end
    has_garbage = has_garbage and not collectgarbage("step", KILOBYTES_COLLECTED_A_TICK)
  end

  --- Lets what was done between two ticks take effect, as if it had been a callback.
  function run.settle()
    events.drain()
    stack.apply_changes(true)
    events.settle()
  end

  --- Tells the states that the player is closing the window.
  function run.close()
    if faults.is_pausing then return end
    for position = #stack.entries, 1, -1 do
      stack.call(stack.entries[position], "close")
    end
    run.settle()
  end

  --- Brings a world that was made under other definitions into line with the running ones.
  ---@param before Definitions
  function run.catch_up(before)
    defaults.follow(before)
    map_building.follow(before)
    for _, follow in ipairs(run.after_reload) do
      follow(before)
    end
    events.settle()
  end

  ---@param files Files
  ---@param changed table<string, any>?
  ---@param seed integer?
  ---@return boolean succeeded
  local function reload(files, changed, seed)
    local before = session.defs
    local defs, problems = interpreted(run.build, files, run.setup, seed or before.seed)
    if not defs then
      faults.refuse(problems)
      return false
    end
    local is_edited, was_pausing = defs.revision ~= before.revision, faults.is_pausing
    if is_edited then faults.forgive() end
    local taken = snapshot.capture()
    interpreted(use, defs, changed)
    local outcome = snapshot.restore(taken)
    faults.is_pausing = was_pausing and not is_edited
    run.catch_up(before)
    if is_edited then stack.retry() end
    events.settle()
    local lines = interpreted(changes.describe, before, defs, changed or {})
    for position = 1, math.min(#lines, MOST_CHANGES_SHOWN) do
      faults.notify(
        position == MOST_CHANGES_SHOWN
            and #lines > position
            and ("and %d more changes"):format(#lines - position + 1)
          or lines[position]
      )
    end
    for _, line in ipairs(seed and {} or changes.describe_data(outcome)) do
      faults.notify(line)
    end
    return true
  end

  --- Call before restoring a snapshot. If the files draw random numbers as they load, this has them
  --- make again what they had made when it was taken.
  ---@param taken any
  function run.follow_seed(taken)
    local seed = type(taken) == "table" and taken.seed
    local is_seed = type(seed) == "number" and seed >= 0 and seed <= 2 ^ 53
    if is_seed and session.defs.seed and seed ~= session.defs.seed then
      reload(session.defs.files, nil, seed --[[@as integer]])
    end
  end

  --- Swaps in other files, all or nothing.
  ---@param files Files
  ---@param changed table<string, any>? the assets whose content changed
  ---@return boolean succeeded
  function run.reload(files, changed)
    if not has_garbage then collectgarbage("stop") end
    local succeeded = reload(files, changed)
    collectgarbage("restart")
    has_garbage = true
    return succeeded
  end

  return run
end)
