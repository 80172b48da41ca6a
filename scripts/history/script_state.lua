-- The part of a snapshot that lives in Lua: states, `world.vars` and each entity's columns.
local C = require("native")
local codec = require("history.codec")
local ffi = require("ffi")
local part = require("world.part")
local tables = require("util.tables")
local text = require("util.text")

--- The parts other than columns, in the order that they are written.
local PARTS = { "world.vars", "states", "stopped hooks", "camera and input", "map" }

---@param value any
---@return table
local function expect_table(value)
  if type(value) ~= "table" or getmetatable(value) then error("it is damaged", 0) end
  return value
end

--- Fits values to what is declared now: new names get their defaults, and dropped ones go.
---@param values table
---@param was_declared any
---@param defaults table?
---@return table values
local function fit(values, was_declared, defaults)
  was_declared, defaults = expect_table(was_declared or {}), defaults or {}
  for name in pairs(was_declared) do
    if defaults[name] == nil then values[name] = nil end
  end
  for name, default in pairs(defaults) do
    if not was_declared[name] and type(values[name]) == "nil" then
      values[name] = tables.copy(default)
    end
  end
  return values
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
  local players = require("player.players")(session)
  local stack = require("states.stack")(session)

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
    if name == "world.vars" then return tables.assign({}, session.vars) end
    if name == "states" then return stack.entries end
    if name == "states' data" then return without_menus() end
    if name == "map" then return session.map end
    if name == "stopped hooks" then return hooks.stopped end
    local captured = players.first:capture()
    captured.music = session.music
    if name == "camera" then captured.input = nil end
    return captured
  end

  ---@param foreign any[]?
  ---@param where fun(): string
  ---@return Context
  local function writing(foreign, where)
    return {
      cleared = columns.NIL,
      is_entity = handles.is,
      foreign = foreign,
      on_foreign = function(value, key)
        local what = type(value) == "table" and "an object, or a table nested too deeply"
          or text.describe(value)
        faults.warn(
          ("%s: %s holds %s under %s. That is not plain data: a reload does not update it, and a save loses it"):format(
            session.defs.game.where,
            where(),
            what,
            text.describe(key)
          )
        )
      end,
    }
  end

  ---@return string[] names of the columns that have anything in them
  function script_state.column_names()
    local names = {}
    for name, column in tables.sorted_pairs(columns.by_name) do
      if next(column) then table.insert(names, name) end
    end
    return names
  end

  ---@param add function
  ---@param name string
  local function write_column(add, name)
    local column, active = columns.by_name[name], C.world_active(W)
    add(name, name, 0)
    for position = 0, W.entities.count - 1 do
      local value = column[active[position]]
      if type(value) ~= "nil" then
        add(active[position], name, 0)
        add(value, name, 0)
      end
    end
    add(nil, name, 0)
  end

  --- Each part, and then each column as its name, slots and values, and a nil.
  ---@param foreign any[]? filled with what is not plain data
  ---@param parts string[]?
  ---@param column_names string[]?
  ---@return string
  function script_state.encode(foreign, parts, column_names)
    local current
    return codec.encode_many(function(add)
      for _, name in ipairs(parts or PARTS) do
        current = name:find("^states") and "a state's self" or name
        add(script_state.part(name), name, 0)
      end
      for _, name in ipairs(column_names or script_state.column_names()) do
        current = ('the var "%s"'):format(name)
        write_column(add, name)
      end
    end, writing(foreign, function() return current end))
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
        hashes[slot] = hashes[slot] + hash
      end
    end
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
        fit(expect_table(entry.data), declared[entry.name], state.vars),
        menu_of(expect_table(entry.menus))
      table.insert(stack.entries, entry)
    end
    return #stack.entries == #entries and #entries > 0
  end

  ---@param reader Reader
  local function restore_columns(reader)
    columns.clear_all()
    while not reader:is_done() do
      local column = columns.by_name[reader:value() or false]
      local slot = reader:value()
      while type(slot) ~= "nil" do
        if
          type(slot) ~= "number"
          or not (slot >= 0 and slot < W.entities.extent)
          or slot % 1 ~= 0
        then
          error("it is damaged", 0)
        end
        local value, profile = reader:value(), session.profiles[W.profile[slot]]
        if column and profile and profile.kind.uses_column[column] then column[slot] = value end
        slot = reader:value()
      end
    end
  end

  --- The names that `vars` declare, for the game and for each state.
  ---@return table
  function script_state.declared()
    local function names(vars) return tables.positions(tables.sorted_keys(vars or {})) end
    local declared = { game = names(session.defs.game.vars), states = {} }
    for name, state in pairs(session.defs.state) do
      declared.states[name] = names(state.vars)
    end
    return declared
  end

  --- Raises an error if the bytes make no sense.
  ---@param encoded string
  ---@param declared any
  ---@param foreign any[]?
  ---@return boolean has_every_state
  function script_state.decode(encoded, declared, foreign)
    local gone = {}
    local reader = codec.reader(encoded, {
      cleared = columns.NIL,
      foreign = foreign,
      entity = function(slot, generation)
        if slot < 0 or slot >= W.entities.extent or generation % 2 == 0 then
          error("it is damaged", 0)
        end
        if W.entities.generation[slot] == generation then return handles.get(slot) end
        local key = generation .. " " .. slot
        gone[key] = gone[key] or handles.of(slot, generation)
        return gone[key]
      end,
    })
    session.vars = stack.as_world_vars(
      fit(expect_table(reader:value()), expect_table(declared).game, session.defs.game.vars)
    )
    local has_every_state =
      restore_states(expect_table(reader:value()), expect_table(declared.states))
    hooks.stopped = expect_table(reader:value())
    local player = reader:value()
    player = type(player) == "table" and player or {}
    players.first:restore(player)
    session.music = type(player.music) == "string" and player.music or nil
    local map = reader:value()
    session.map = map and expect_table(map) or false
    restore_columns(reader)
    return has_every_state
  end

  return script_state
end)
