-- The part of a snapshot that lives in Lua: states, `world.vars`, each entity's columns, and what play
-- has changed in the files' own data.
local C = require("native")
local Reader = require("history.reader")
local check = require("util.check")
local clear = require("table.clear")
local ffi = require("ffi")
local file_data = require("history.file_data")
local names = require("history.names")
local part = require("world.part")
local tables = require("util.tables")
local text = require("util.text")
local writer = require("history.writer")

--- The parts other than columns, in the order that they are written.
local PARTS = { "world.vars", "states", "stopped hooks", "camera and input", "map" }

---@param value any
---@return table
local function expect_table(value)
  if type(value) ~= "table" or getmetatable(value) then error("it is damaged", 0) end
  return value
end

--- The menu is used outside any guard, so what a damaged save holds there must not get through.
---@param stored table
---@return Menu
local function menu_of(stored)
  ---@type table<string, any>
  local menu = { dragging = stored.dragging == true or nil }
  for _, name in ipairs({ "focus", "count", "held", "binding", "waited" }) do
    local value = stored[name]
    menu[name] = type(value) == "number" and value % 1 == 0 and value >= 0 and value or nil
  end
  return menu
end

---@param session Session
return part(function(session)
  local columns = require("world.columns")(session)
  local faults = require("world.faults")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local map_building = require("kit.map_building")(session)
  local map_record = require("history.map_record")(session)
  local players = require("player.players")(session)
  local recipes = require("history.recipes")(session)
  local stack = require("states.stack")(session)
  local steps = require("kit.steps")(session)

  local script_state = {}

  local W = session.world

  --- Input and menus are left out of hashes, so that a pointer resting on a window does not tell its run
  --- from one with no window.
  script_state.HASHED_PARTS = { "world.vars", "states' data", "stopped hooks", "camera", "map" }

  ---@return table[]
  local function without_menus()
    local entries = {}
    for position, entry in ipairs(stack.entries) do
      entries[position] = { name = entry.name, data = entry.data, has_entered = entry.has_entered }
    end
    return entries
  end

  ---@param name string
  ---@return any
  function script_state.part(name)
    if name == "world.vars" then return session.vars end
    if name == "states" then return stack.entries end
    if name == "states' data" then return without_menus() end
    if name == "map" then return map_building.record() end
    if name == "stopped hooks" then return hooks.stopped end
    local captured = players.first:capture()
    captured.music = session.music
    if name == "camera" then captured.input = nil end
    return captured
  end

  --- All of the state in Lua that no static holds, with words for each piece.
  ---@return { title: string, value: any }[]
  function script_state.roots()
    local roots = { { title = "world.vars", value = session.vars } }
    for _, entry in ipairs(stack.entries) do
      table.insert(
        roots,
        { title = ('the state "%s": self'):format(entry.name), value = entry.data }
      )
    end
    for name, column in tables.sorted_pairs(columns.by_name) do
      local title = name:find("^@") and "a waiting function's locals"
        or ('the var "%s" of entities'):format(name)
      table.insert(roots, { title = title, value = column })
    end
    return roots
  end

  ---@return string[] names of the columns that have anything in them
  function script_state.column_names()
    local used = {}
    for name, column in tables.sorted_pairs(columns.by_name) do
      if next(column) then table.insert(used, name) end
    end
    return used
  end

  --- What is being written, in order.
  local queue = {}

  ---@param name string
  ---@param count integer of `queue` so far
  ---@return integer count
  local function list_column(name, count)
    local column, active = columns.by_name[name], C.world_active(W)
    queue[count + 1], count = name, count + 1
    for position = -#stack.entries, W.entities.count - 1 do
      local slot = position < 0 and steps.slot_of_state(-position) or active[position]
      local value = column[slot]
      if type(value) ~= "nil" then
        queue[count + 1], queue[count + 2], count = slot, value, count + 2
      end
    end
    return count + 1
  end

  --- Each part; each column as its name, slots and values, and a nil; and then `rest`.
  ---@param parts string[]
  ---@param column_names string[]
  ---@param rest table?
  ---@return string encoded
  ---@return WritingContext
  local function encode(parts, column_names, rest)
    local context = {
      cleared = columns.NIL,
      unwritten = stack.WORLD_VARS,
      handle_type = handles.TYPE,
      numbers = session.defs.statics.numbers,
      codes = session.defs.statics.codes,
      recipe_of = recipes.of,
      named = {},
      foreign = {},
    }
    local count = #parts
    for position, name in ipairs(parts) do
      queue[position] = script_state.part(name)
    end
    for _, name in ipairs(column_names) do
      count = list_column(name, count)
    end
    queue[count + 1] = rest
    local encoded = writer.encode_many(queue, rest and count + 1 or count, context)
    clear(queue)
    return encoded, context
  end

  ---@return string encoded
  ---@return WritingContext
  function script_state.encode()
    return encode(PARTS, script_state.column_names(), {
      changes = file_data.capture(session.defs.statics),
      ticks_to_collection = session.ticks_to_collection,
    })
  end

  --- Bytes to hash. The files' own data is left out, since drawing may keep things there too.
  ---@param parts string[]
  ---@param column_names string[]
  ---@return string
  function script_state.fingerprint(parts, column_names)
    local encoded, context = encode(parts, column_names)
    return encoded .. names.marks(session.defs.statics, context.named)
  end

  --- Adds each entity's numbers, strings and booleans to its hash.
  ---@param hashes any a uint32_t array, by slot
  function script_state.hash_entities(hashes)
    local number = ffi.new("double[1]")
    for name, column in pairs(columns.by_name) do
      local seed = C.hash_bytes(name, #name, 0)
      for slot, value in pairs(column) do
        number[0] = type(value) == "number" and value == value and value or value and 1 or 0
        local hash = type(value) == "string" and C.hash_bytes(value, #value, seed)
          or C.hash_bytes(number, 8, seed)
        if slot >= 0 then hashes[slot] = hashes[slot] + hash end
      end
    end
  end

  --- Fits values to what is declared now: new names get their defaults, and dropped ones go.
  ---@param values any
  ---@param was_declared any
  ---@param defaults table?
  ---@return table values
  local function fit(values, was_declared, defaults)
    if type(values) ~= "table" or session.defs.statics.numbers[values] then
      error("it is damaged", 0)
    end
    was_declared, defaults = expect_table(was_declared or {}), defaults or {}
    for name in pairs(was_declared) do
      if type(defaults[name]) == "nil" then rawset(values, name, nil) end
    end
    for name, default in pairs(defaults) do
      if not was_declared[name] and type(rawget(values, name)) == "nil" then
        rawset(values, name, session.defs.statics:copy(default))
      end
    end
    return values
  end

  ---@param entries table
  ---@param declared table
  ---@return boolean has_every_state
  local function restore_states(entries, declared)
    stack.entries = {}
    for _, entry in ipairs(entries) do
      local state = session.defs.state[expect_table(entry).name]
      if not state then
        faults.warn(
          ("the state %s is gone, so it has left the stack with those above it"):format(
            text.describe(entry.name)
          )
        )
        break
      end
      entry.data, entry.menus =
        fit(entry.data, declared[entry.name], state.vars), menu_of(expect_table(entry.menus))
      table.insert(stack.entries, entry)
    end
    return #stack.entries == #entries and #entries > 0
  end

  ---@param slot any
  ---@return table<table, any>? columns those that the entity or state there has
  local function columns_at(slot)
    if type(slot) ~= "number" or not (slot < W.entities.extent and slot % 1 == 0) then
      error("it is damaged", 0)
    end
    local entry = slot < 0 and stack.entries[steps.slot_of_state(slot)]
    local profile = slot >= 0 and session.profiles[W.profile[slot]]
    return entry and stack.definition(entry).columns or profile and profile.kind.uses_column or nil
  end

  ---@param reader Reader
  ---@return table rest what follows the columns, which format 1 lacks
  local function restore_columns(reader)
    columns.clear_all()
    while not reader:is_done() do
      local name = reader:value()
      if type(name) == "table" then return name end
      local column, slot = columns.by_name[name or false], reader:value()
      while type(slot) ~= "nil" do
        local used, value = columns_at(slot), reader:value()
        if column and used and used[column] then column[slot] = value end
        slot = reader:value()
      end
    end
    return { changes = {}, ticks_to_collection = 0 }
  end

  --- The names that `vars` declare, for the game and for each state.
  ---@return table
  function script_state.declared()
    local function names_in(vars) return tables.positions(tables.sorted_keys(vars or {})) end
    local declared = { game = names_in(session.defs.game.vars), states = {} }
    for name, state in pairs(session.defs.state) do
      declared.states[name] = names_in(state.vars)
    end
    return declared
  end

  ---@return fun(slot: integer, generation: integer): Entity
  local function handle_maker()
    local gone = {}
    return function(slot, generation)
      if slot < 0 or slot >= W.entities.extent or generation % 2 == 0 then
        error("it is damaged", 0)
      end
      if W.entities.generation[slot] == generation then return handles.get(slot) end
      local key = generation .. " " .. slot
      gone[key] = gone[key] or handles.of(slot, generation)
      return gone[key]
    end
  end

  --- Raises an error if the bytes make no sense.
  ---@param encoded string
  ---@param declared any
  ---@param context table the `named`, `foreign`, `nothing` and `on_missing` of a ReadingContext
  ---@param before Statics? those that it was captured under, if they are others in this process
  ---@return boolean has_every_state
  ---@return Outcome
  function script_state.decode(encoded, declared, context, before)
    local statics = session.defs.statics
    context.cleared, context.entity = columns.NIL, handle_maker()
    context.statics, context.make = statics, recipes.make
    local reader = Reader.new(encoded, context)
    local vars = fit(reader:value(), expect_table(declared).game, session.defs.game.vars)
    session.vars = setmetatable(vars, stack.WORLD_VARS)
    local has_every_state =
      restore_states(expect_table(reader:value()), expect_table(declared.states))
    hooks.stopped = expect_table(reader:value())
    local player = reader:value()
    player = type(player) == "table" and player or {}
    players.first:restore(player)
    session.music = type(player.music) == "string" and player.music or nil
    session.map = map_record.restore(reader:value())
    local rest = restore_columns(reader)
    session.ticks_to_collection = check.integer(rest.ticks_to_collection, "its count", 0, 1e6)
    file_data.reset(statics)
    return has_every_state, file_data.apply(statics, rest.changes, before)
  end

  return script_state
end)
