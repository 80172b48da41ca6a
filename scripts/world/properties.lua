-- The getters and setters behind `self.name`: traits, live numbers and vars.
local C = require("native")
local check = require("util.check")
local clear = require("table.clear")
local ffi = require("ffi")
local part = require("world.part")
local tables = require("util.tables")
local traits = require("defs.traits")

local WRITE_NUMBER = [=[function(slot, value)
  if type(value) ~= "number" or not (value >= b and value <= c) then check.number(value, a, b, c) end
  %s
end]=]

local PLACES = {
  x = "position[slot].x",
  y = "position[slot].y",
  vx = "velocity[slot].x",
  vy = "velocity[slot].y",
  angle = "angle[slot]",
}
local HAS_CONSEQUENCES = { x = true, y = true, health = true, shielding = true }

local GETTER = "function(self) return (a(own_slot(self))) end"
local SETTER =
  "function(self, value) if session.frozen then session:check_thawed() end a(own_slot(self), value) end"

---@param session Session
return part(function(session)
  local bits = require("world.bits")(session)
  local columns = require("world.columns")(session)
  local handles = require("world.handles")(session)

  local properties = {}

  local W = session.world

  --- Built-in fields by slot, which is how spawning and tweens reach them without a handle.
  ---@type table<string, fun(slot: integer): any>
  properties.read = {}
  ---@type table<string, fun(slot: integer, value: any)>
  properties.write = {}
  --- The same for every name, built in or a var, as of the current definitions.
  ---@type table<string, fun(slot: integer, value: any)>
  properties.writers = {}
  --- What a spawn's overrides may hold.
  ---@type table<string, any>
  properties.overridable = {}

  local read, write = properties.read, properties.write

  local SHARED = {
    C = C,
    W = W,
    session = session,
    check = check,
    may_own_trait = bits.may_own_trait,
    own_slot = handles.own_slot,
    NIL = columns.NIL,
  }
  local PRELUDE = "local shared, a, b, c, d = ...\n"
  for name in tables.sorted_pairs(SHARED) do
    PRELUDE = PRELUDE .. ("local %s = shared.%s\n"):format(name, name)
  end

  --- The JIT treats a function's upvalues as constants only if no other closure shares its code, so
  --- each accessor is compiled on its own. `a` to `d` are its arguments; no game text goes in.
  ---@param source string
  ---@return function
  local function specialise(source, a, b, c, d)
    return assert(load(PRELUDE .. "return " .. source, "=throng/world/properties.lua"))(
      SHARED,
      a,
      b,
      c,
      d
    )
  end

  local READ_TRAIT = [=[function(slot)
  if may_own_trait(slot, b, c) then return C.entity_trait(W, slot, a) end
  return W.rows[W.row[slot]].value[a]
end]=]

  ---@param trait Trait
  ---@return function
  local function trait_reader(trait)
    local stored = specialise(READ_TRAIT, trait.index, bits.place_of_trait(trait.index))
    if trait.storage == "name" then
      return function(slot) return session.defs.lists[trait.noun][stored(slot)] end
    end
    if trait.storage == "choice" then
      return function(slot) return trait.words[math.floor(stored(slot)) + 1] end
    end
    if trait.storage == "flag" then
      return function(slot) return stored(slot) ~= 0 end
    end
    if trait.default then return stored end
    return function(slot)
      local value = stored(slot)
      if value >= trait.least then return value end
    end
  end

  ---@param trait Trait
  ---@return function
  local function trait_writer(trait)
    if trait.storage == "number" and trait.default and trait.default < math.huge then
      return specialise(
        WRITE_NUMBER:format("C.entity_set_trait(W, slot, d, value)"),
        trait.name,
        trait.least,
        trait.most,
        trait.index
      )
    end
    return function(slot, value)
      if value ~= nil then value = trait.type.parse(value, trait.name, session.defs.names) end
      C.entity_set_trait(W, slot, trait.index, traits.encode(trait, value, session.defs.numbers))
    end
  end

  for _, trait in ipairs(traits.fields) do
    read[trait.name], write[trait.name] = trait_reader(trait), trait_writer(trait)
  end

  function read.max_health(slot) return C.entity_trait(W, slot, C.TRAIT_max_health) end

  for _, field in ipairs(traits.live) do
    local place = PLACES[field.name]
    read[field.name] = specialise(
      ("function(slot) return %s end"):format(
        place and "W." .. place or "(C.entity_live(W, slot, a))"
      ),
      field.index
    )
    local store = HAS_CONSEQUENCES[field.name] and "C.entity_set_live(W, slot, d, value)"
      or ("W.%s = value"):format(place)
    write[field.name] =
      specialise(WRITE_NUMBER:format(store), field.name, field.least, field.most, field.index)
  end

  function read.move(slot)
    local weights, count, last = {}, 0, nil
    for _, weight in ipairs(traits.weights) do
      local value = C.entity_trait(W, slot, weight.index)
      if value ~= 0 then
        weights[weight.name], count, last = value, count + 1, weight.name
      end
    end
    if count > 1 or last and weights[last] ~= 1 then return weights end
    return last
  end

  function write.move(slot, value)
    local weights = traits.move.parse(value == nil and "none" or value, "move", session.defs.names)
    for _, weight in ipairs(traits.weights) do
      local keeps_its_place = weight.name == "formation"
        and W.leader[slot].generation ~= 0
        and next(weights)
      if not keeps_its_place then
        C.entity_set_trait(W, slot, weight.index, weights[weight.name] or 0)
      end
    end
  end

  function read.kind(slot) return session.profiles[W.profile[slot]].kind.name end

  function read.phase(slot) return session.profiles[W.profile[slot]].phase end

  function read.age(slot) return (W.tick - W.born[slot]) * session.DT end

  function read.tags(slot)
    local names = {}
    for _, written in ipairs(session.profiles[W.profile[slot]].resolved.lineage) do
      if written.section == "tag" then table.insert(names, written.name) end
    end
    return names
  end

  function read.behaviour(slot)
    return tables.copy(session.profiles[W.profile[slot]].values.behaviour)
  end

  function read.target(slot) return (handles.living(W.target[slot])) end

  function write.target(slot, value)
    C.entity_set_target(W, slot, handles.optional_slot(value, "target"))
  end

  function read.owner(slot) return (handles.living(W.owner[slot])) end

  function write.owner(slot, value)
    C.entity_set_owner(W, slot, handles.optional_slot(value, "owner"))
  end

  function read.leader(slot) return (handles.living(W.leader[slot])) end

  local function read_through(view, name) return getmetatable(view).entity[name] end
  local function write_through(view, name, value) getmetatable(view).entity[name] = value end
  session:name_function("vars' reader", read_through)
  session:name_function("vars' writer", write_through)

  --- The entity's vars, as a table that reads and writes through to it.
  function read.vars(slot)
    return setmetatable(
      {},
      { __index = read_through, __newindex = write_through, entity = handles.get(slot) }
    )
  end

  --- A status may add to and scale a var, as it does a trait.
  ---@param name string
  ---@return (fun(slot: integer, value: number): number)?
  local function status_modifier(name)
    ---@type any
    local changes, count = ffi.new("VarChange[?]", #session.defs.lists.status + 1), 0
    for number, status_name in ipairs(session.defs.lists.status) do
      local status = session.defs.status[status_name]
      local add, scale = status.add and status.add[name], status.scale and status.scale[name]
      if add or scale then
        local change = changes[count]
        change.status, change.add, change.scale, count = number, add or 0, scale or 1, count + 1
      end
    end
    if count == 0 then return nil end
    return function(slot, value) return (C.var_changes_apply(W, slot, changes, value)) end
  end

  local READ_VAR = [=[function(slot)
  local value = a[slot]
  if type(value) == "nil" then
    value = b[W.profile[slot]]
    if type(value) == "nil" then return (c(slot)) end
  elseif rawequal(value, NIL) then
    return nil
  end
  if d and type(value) == "number" then return (d(slot, value)) end
  return value
end]=]

  local WRITE_VAR = [=[function(slot, value)
  if type(b[W.profile[slot]]) == "nil" then return (c(slot, value)) end
  if type(value) == "nil" then value = NIL end
  a[slot] = value
end]=]

  ---@param name string
  ---@param defaults table<integer, any> by profile
  ---@return function reader
  ---@return function writer
  local function var_accessors(name, defaults)
    local function refuse(slot) handles.refuse_key(handles.get(slot), name) end
    local method = handles.methods[name]
    local column = columns.get(name)
    return specialise(
      READ_VAR,
      column,
      defaults,
      read[name] or method and function() return method end or refuse,
      status_modifier(name)
    ),
      specialise(WRITE_VAR, column, defaults, write[name] or refuse)
  end

  ---@type table<function, function>
  local wrappers = setmetatable({}, { __mode = "k!" })

  ---@param source string
  ---@param accessor function
  ---@param is_built_in any
  ---@return function
  local function for_handles(source, accessor, is_built_in)
    local wrapper = wrappers[accessor] or specialise(source, accessor)
    wrappers[accessor] = is_built_in and wrapper or nil
    return wrapper
  end

  --- Gives handles the built-in fields and the vars of the current definitions.
  function properties.install()
    local defaults = {}
    for number, profile in ipairs(session.profiles) do
      for name, value in pairs(profile.values.vars or {}) do
        defaults[name] = defaults[name] or {}
        defaults[name][number] = value
      end
    end
    clear(handles.getters)
    clear(handles.setters)
    clear(properties.writers)
    local readers, writers = tables.assign({}, read), tables.assign(properties.writers, write)
    handles.only_vars = {}
    for name, by_profile in pairs(defaults) do
      handles.only_vars[name] = not (read[name] or handles.methods[name]) or nil
      readers[name], writers[name] = var_accessors(name, by_profile)
    end
    for name, reader in pairs(readers) do
      handles.getters[name] = for_handles(GETTER, reader, not defaults[name])
      handles.setters[name] = writers[name]
        and for_handles(SETTER, writers[name], not defaults[name])
    end
    properties.overridable = tables.assign({ vars = true }, writers)
    handles.getters.alive = handles.is_living
  end

  return properties
end)
