-- Brings one entity into the world.
local C = require("native")
local check = require("util.check")
local guard = require("lang.guard")
local keys = require("util.keys")
local part = require("world.part")
local tables = require("util.tables")

-- A table's keys come in no fixed order, so those that depend on others go first or last.
local IS_ORDERED =
  tables.positions({ "owner", "speed", "vars", "attach", "weapon", "health", "shielding" })

---@param session Session
return part(function(session)
  local armoury = require("kit.armoury")(session)
  local columns = require("world.columns")(session)
  local faults = require("world.faults")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local properties = require("world.properties")(session)
  local timers = require("kit.timers")(session)

  local spawning = {}

  local W, cache, writers = session.world, handles.cache, properties.writers

  local write_overrides

  ---@param slot integer
  ---@param overrides table
  local function write_last(slot, overrides)
    if overrides.vars ~= nil then
      write_overrides(slot, check.type(overrides.vars, "vars", "table"))
    end
    if overrides.attach ~= nil then writers.attach(slot, overrides.attach) end
    if overrides.weapon ~= nil then writers.weapon(slot, overrides.weapon) end
    if overrides.health ~= nil then writers.health(slot, overrides.health) end
    if overrides.shielding ~= nil then writers.shielding(slot, overrides.shielding) end
  end

  ---@param slot integer
  ---@param name string
  ---@param value any
  ---@return boolean? must_wait
  local function write_unordered(slot, name, value)
    if IS_ORDERED[name] then return true end
    writers[name](slot, value)
  end

  ---@param slot integer
  ---@param overrides table<string, any>
  function write_overrides(slot, overrides)
    if overrides.owner then writers.owner(slot, overrides.owner) end
    if overrides.speed ~= nil then writers.speed(slot, overrides.speed) end
    local unknown, has_ordered = keys.walk(overrides, properties.overridable, write_unordered, slot)
    if unknown ~= nil then handles.refuse_write(handles.get(slot), unknown) end
    if has_ordered then write_last(slot, overrides) end
  end

  --- Sets fields on an entity that is being spawned. If one is wrong, the entity is never seen.
  ---@param slot integer
  ---@param overrides table<string, any>?
  function spawning.override(slot, overrides)
    if not overrides then return end
    local succeeded, problem = pcall(write_overrides, slot, overrides)
    if succeeded then return end
    C.entity_remove(W, slot)
    error(problem, 0)
  end

  local function is_table(_, _, value) return type(value) == "table" end

  --- Overrides for one of several that are spawned from them, which each get their own tables.
  ---@param overrides table<string, any>?
  ---@return table<string, any>?
  function spawning.own_copy(overrides)
    if not overrides then return nil end
    local _, has_tables = keys.walk(overrides, properties.overridable, is_table)
    return has_tables and session.defs.statics:copy(overrides) or overrides
  end

  --- Gives the entity its own copy of each table in its vars that it lacks.
  ---@param slot integer
  ---@param profile Profile
  function spawning.copy_tables(slot, profile)
    for position = 1, #profile.table_vars do
      local name = profile.table_vars[position]
      local column = columns.get(name)
      if type(column[slot]) == "nil" then
        column[slot] = session.defs.statics:copy(profile.values.vars[name])
      end
    end
  end

  function spawning.report_full()
    guard.allow_interrupt()
    faults.warn(
      ("%s: the world is full at %d entities, so spawn gives nil; raise game.capacity"):format(
        session.defs.game.where,
        session.defs.game.capacity
      )
    )
  end

  --- Gives a new entity what only Lua can, if its profile `needs_setting_up`.
  ---@param slot integer
  ---@param profile Profile
  function spawning.set_up(slot, profile)
    if profile.table_vars[1] then spawning.copy_tables(slot, profile) end
    if profile.starts_timers then timers.begin(slot, profile) end
    if profile.program then C.schedule_wake(W, slot, W.tick) end
    if profile.values.weapon then armoury.hold(slot, profile.values.weapon) end
  end

  ---@param kind Kind
  ---@param x number
  ---@param y number
  ---@param owner integer a slot, or NO_SLOT
  ---@param overrides table<string, any>?
  ---@return integer slot NO_SLOT if the world is full
  function spawning.spawn(kind, x, y, owner, overrides)
    local profile = kind.first
    local slot = C.entity_spawn(W, profile.number, x, y)
    if slot < 0 then
      spawning.report_full()
      return slot
    end
    -- With few gaps, the cache stays an array.
    cache[slot] = false
    if owner >= 0 then C.entity_set_owner(W, slot, owner) end
    if profile.needs_setting_up then spawning.set_up(slot, profile) end
    spawning.override(slot, overrides)
    if profile.hooks.on_spawn then hooks.call(slot, "on_spawn") end
    return slot
  end

  return spawning
end)
