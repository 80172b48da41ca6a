-- A run is one playing of a game from its first state. This starts it, ticks it and reloads it.
local C = require("native")
local definitions = require("defs.definitions")
local ffi = require("ffi")
local locals = require("history.locals")
local part = require("world.part")
local tables = require("util.tables")
local text = require("util.text")

---@class Setup
---@field name string the game's folder
---@field path string? where it is, for a test that writes a file
---@field files Files
---@field args string[]
---@field seed integer
---@field state string? the first state, in place of the game's
---@field stored table<string, string|false>? what storage holds, in memory
---@field on_loaded fun(defs: Definitions)? called before the first state is entered

local MOST_CHANGES_SHOWN, KILOBYTES_COLLECTED_A_TICK = 6, 256

--- What still has its old default takes the new one.
---@param values table
---@param before table?
---@param after table?
local function follow_defaults(values, before, after)
  for name, old in pairs(before or {}) do
    local new = after and after[name]
    if
      after
      and new ~= nil
      and not tables.equal(old, new)
      and tables.equal(rawget(values, name), old)
    then
      rawset(values, name, tables.copy(new))
    end
  end
end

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
  local columns = require("world.columns")(session)
  local cues = require("world.cues")(session)
  local events = require("kit.events")(session)
  local faults = require("world.faults")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local install = require("kit.install")(session)
  local map_entities = require("kit.map_entities")(session)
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

  ---@type Watched[]
  local watched = {}
  -- A reload leaves its garbage to the ticks after it, which may allocate too little to collect it.
  local has_garbage = false

  --- Runs a game's files, and leaves the running game as it is.
  ---@param files Files
  ---@param setup { name: string, args: string[], seed: integer? }
  ---@return Definitions? defs nil if there are any problems
  ---@return string[] problems
  ---@return Definitions attempt whatever could be made of them
  function run.build(files, setup)
    local stream = ffi.new("uint64_t[1]", C.random_mix((setup.seed or 1) + 1))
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
    watched = locals.watch(defs)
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
    session.music = nil
    players.first:restore({})
    themes.reset()
    cues.send("clear")
    use(defs)
    C.world_refresh(W)
    if setup.on_loaded then setup.on_loaded(defs) end
    stack.start(setup.state or defs.game.start)
    events.settle()
  end

  --- Does nothing while an error is pausing the game.
  ---@param input Input
  function run.tick(input)
    if faults.is_pausing then return end
    tick(input)
    cues.deliver()
    run.ticks = run.ticks + 1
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

  --- Reports game state that is kept where a snapshot cannot see it.
  function run.check_locals()
    for _, message in ipairs(locals.changed(watched, session.defs.files.sources)) do
      faults.warn(message)
    end
  end

  ---@param before Definitions
  local function follow_table_defaults(before)
    follow_defaults(session.vars, before.game.vars, session.defs.game.vars)
    for _, entry in ipairs(stack.entries) do
      follow_defaults(
        entry.data,
        before.state[entry.name] and before.state[entry.name].vars,
        stack.definition(entry).vars
      )
    end
    for _, profile in ipairs(session.profiles) do
      local old = before.profiles[before.numbers.profile[profile.name]]
      for _, name in ipairs(old and old.table_vars or {}) do
        local column, was, now =
          columns.get(name), old.values.vars[name], (profile.values.vars or {})[name]
        for slot, value in pairs(tables.equal(was, now) and {} or column) do
          if W.profile[slot] == profile.number and tables.equal(value, was) then
            column[slot] = type(now) == "table" and tables.copy(now) or nil
          end
        end
      end
    end
  end

  --- Brings a world that was made under other definitions into line with the running ones.
  ---@param before Definitions
  function run.catch_up(before)
    follow_table_defaults(before)
    map_entities.follow()
    for _, follow in ipairs(run.after_reload) do
      follow(before)
    end
    events.settle()
  end

  ---@param files Files
  ---@param changed table<string, any>?
  ---@return boolean succeeded
  local function reload(files, changed)
    local before, defs, problems = session.defs, interpreted(run.build, files, run.setup)
    if not defs then
      faults.refuse(problems)
      return false
    end
    local is_edited, was_pausing = defs.revision ~= before.revision, faults.is_pausing
    if is_edited then faults.forgive() end
    interpreted(run.check_locals)
    local taken = snapshot.capture({})
    interpreted(use, defs, changed)
    snapshot.restore(taken)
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
    return true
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
