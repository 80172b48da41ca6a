-- Makes a set of definitions the running one, in C and in Lua. The world's state has to be put
-- back afterwards, since its numbers belong to the old set.
local C = require("native")
local part = require("world.part")
local tables = require("util.tables")
local traits = require("defs.traits")

local HOOKS =
  { "on_spawn", "on_update", "on_hit", "on_damage", "on_wall", "on_pickup", "on_enter", "on_leave" }

--- Numbers the vars, and everything else that a tween can change.
---@param defs Definitions
local function number_fields(defs)
  local vars, fields = {}, {}
  for _, kind in pairs(defs.kinds) do
    tables.assign(vars, kind.var_names)
  end
  defs.lists.var = tables.sorted_keys(vars)
  for _, field in ipairs(tables.extend(tables.extend({}, traits.all), traits.live)) do
    table.insert(fields, field.name)
  end
  for _, name in ipairs(defs.lists.var) do
    table.insert(fields, "vars." .. name)
  end
  defs.lists.field, defs.numbers.field = fields, tables.positions(fields)
end

---@param session Session
return part(function(session)
  local attacks = require("kit.attacks")(session)
  local columns = require("world.columns")(session)
  local events = require("kit.events")(session)
  local factories = require("kit.factories")(session)
  local following = require("kit.following")(session)
  local formations = require("kit.formations")(session)
  local hooks = require("world.hooks")(session)
  local properties = require("world.properties")(session)
  local queries = require("world.queries")(session)
  local steps = require("kit.steps")(session)
  local timers = require("kit.timers")(session)
  local updates = require("kit.updates")(session)
  local volleys = require("kit.volleys")(session)
  local waiting = require("kit.waiting")(session)

  local install = {}

  local W = session.world

  local allocated = 0

  --- Makes an empty world with room for at least this many. The room never shrinks, so that any
  --- handle that was ever made can still be checked.
  ---@param capacity integer
  ---@param is_new_game boolean?
  ---@return boolean was_remade in which case C has lost the definitions
  function install.room(capacity, is_new_game)
    if capacity <= allocated and not is_new_game then return false end
    allocated = math.max(capacity, allocated, W.entities.room)
    C.world_remake(W, allocated)
    return true
  end

  ---@param values table
  ---@param store fun(index: integer, number: number)
  local function each_trait(values, store)
    for name, value in pairs(values) do
      local trait = traits.by_name[name]
      if trait then store(trait.index, traits.encode(trait, value, session.defs.numbers)) end
    end
    for _, weight in ipairs(values.move and traits.weights or {}) do
      store(weight.index, values.move[weight.name] or 0)
    end
  end

  ---@param profile Profile
  local function compile_profile(profile)
    local values, compiled = profile.values, {}
    for _, name in ipairs(HOOKS) do
      compiled[name] = hooks.chain(values[name])
    end
    local at_death = { compiled.on_leave }
    tables.extend(at_death, values.on_death or {})
    at_death[#at_death + 1] = values.drops and factories.dropper(values.drops)
    at_death[#at_death + 1] = values.split and volleys.splitter(values.split)
    compiled.on_death = hooks.chain(at_death)
    profile.hooks, profile.table_vars = compiled, {}
    timers.compile(profile)
    for name, default in tables.sorted_pairs(values.vars or {}) do
      if type(default) == "table" then table.insert(profile.table_vars, name) end
    end
    profile.needs_setting_up = (
      profile.table_vars[1]
      or profile.starts_timers
      or profile.program
      or values.weapon
    )
        and true
      or false
  end

  ---@param profile Profile
  local function define_profile(profile)
    local listens = 0
    each_trait(
      profile.values,
      function(index, value) C.define_profile_trait(W, profile.number, index, value) end
    )
    for name, event in pairs(events.HOOKS) do
      if profile.hooks[name] then listens = listens + 2 ^ event end
    end
    if profile.hooks.on_damage or profile.values.until_health then
      listens = listens + 2 ^ C.EVENT_DAMAGE
    end
    C.define_profile(
      W,
      profile.number,
      listens,
      profile.hooks.on_update ~= nil,
      profile.values.rehit ~= nil
    )
  end

  ---@param kind Kind
  local function compile_kind(kind)
    local used = tables.positions(formations.columns)
    used[following.column] = 1
    kind.tasks, kind.var_names, kind.columns = {}, {}, {}
    for _, profile in ipairs(kind.profiles) do
      compile_profile(profile)
      define_profile(profile)
      for name in pairs(profile.values.vars or {}) do
        kind.var_names[name], used[columns.get(name)] = true, 1
      end
      for _, timer in ipairs(profile.timers) do
        used[timer.due] = 1
      end
      tables.assign(used, profile.program and tables.positions(steps.columns(profile.program)))
    end
    for column in pairs(used) do
      table.insert(kind.columns, column)
    end
    kind.uses_column, kind.first = used, kind.profiles[1]
  end

  ---@param status table
  ---@param number integer
  local function define_status(status, number)
    status.tasks, status.hooks =
      {}, { on_apply = hooks.chain(status.on_apply), on_expire = hooks.chain(status.on_expire) }
    local listens = (status.hooks.on_apply and 2 ^ C.EVENT_STATUS_START or 0)
      + (status.hooks.on_expire and 2 ^ C.EVENT_STATUS_END or 0)
    C.define_status(W, number, status.duration, status.max_stacks, listens)
    local add, scale = status.add or {}, status.scale or {}
    for name in pairs(tables.assign(tables.assign({}, add), scale)) do
      local trait = traits.by_name[name]
      if trait and trait.type.merge == "number" then
        C.define_status_change(W, number, trait.index, add[name] or 0, scale[name] or 1)
      end
    end
    each_trait(
      status.set or {},
      function(index, value) C.define_status_value(W, number, index, value) end
    )
  end

  ---@param weapon table
  ---@param number integer
  local function define_weapon(weapon, number)
    attacks.compile(weapon, number)
    C.define_weapon(
      W,
      number,
      weapon.range,
      weapon.cooldown,
      weapon.health_modifier,
      queries.RELATIONS[weapon.targets],
      session.defs.numbers.sprite[weapon.sprite] or 0,
      weapon.automatic
    )
    attacks.define_aim(weapon)
  end

  --- Tells C the definitions that `session.defs` holds.
  function install.define()
    local defs, lists = session.defs, session.defs.lists
    C.world_define(W, #defs.profiles, #lists.status, #lists.weapon)
    for number, name in ipairs(lists.faction) do
      C.define_faction(W, number, defs.masks[name].friends % 2 ^ 32, defs.masks[name].foes % 2 ^ 32)
    end
    timers.named, defs.rosters = {}, {}
    for _, kind in pairs(defs.kinds) do
      compile_kind(kind)
    end
    for number, name in ipairs(lists.status) do
      define_status(defs.status[name], number)
    end
    for number, name in ipairs(lists.weapon) do
      define_weapon(defs.weapon[name], number)
    end
  end

  ---@param defs Definitions
  function install.definitions(defs)
    session.defs, defs.members = defs, {}
    for number = 1, math.max(#defs.profiles, #session.profiles) do
      session.profiles[number] = defs.profiles[number]
    end
    install.define()
    updates.forget()
    waiting.forget()
    for _, factory in pairs(defs.factory) do
      factories.compile(factory)
    end
    for _, state in pairs(defs.state) do
      state.tasks, state.columns =
        {}, tables.positions(state.program and steps.columns(state.program) or {})
    end
    number_fields(defs)
    properties.install()
    session:enter()
    -- Traces hold on to the old functions, and would fill the cache over many reloads.
    jit.flush()
  end

  return install
end)
