-- What an entity is, and its timers, tweens and looks.
local C = require("native")
local check = require("util.check")
local part = require("world.part")
local tables = require("util.tables")
local traits = require("defs.traits")

local EASINGS =
  { linear = C.EASE_LINEAR, ["in"] = C.EASE_IN, out = C.EASE_OUT, in_out = C.EASE_IN_OUT }

local NUMBERS = {}

---@param session Session
return part(function(session)
  local armoury = require("kit.armoury")(session)
  local columns = require("world.columns")(session)
  local cues = require("world.cues")(session)
  local factories = require("kit.factories")(session)
  local handles = require("world.handles")(session)
  local queries = require("world.queries")(session)
  local spawning = require("kit.spawning")(session)
  local phases = require("kit.phases")(session)
  local timers = require("kit.timers")(session)

  ---@class Entity
  ---@field alive boolean False for good once it has died. The one field that can always be read.
  ---@field kind string The name of its definition.
  ---@field target Entity? Whom it steers by and attacks; nil once that has died.
  ---@field owner Entity? Who spawned or fired it; nil once that has died.
  ---@field leader Entity? Whose formation it is in.
  ---@field phase string? The phase of its behaviour that it is in.
  ---@field age number Seconds since its spawn.
  ---@field weapon string? Its first weapon. Set a name, a list or nil to replace them all.
  ---@field [string] any
  local Entity = {}

  local W, FAR = session.world, C.FAR

  --- Whether it is of this kind or has this tag.
  ---@param name string
  ---@return boolean
  function Entity:is(name) return (queries.is(handles.slot(self), name)) end

  --- Kills it. Its `on_death` runs later in this tick.
  ---@param killer Entity?
  function Entity:kill(killer)
    C.entity_kill(W, handles.writable(self), handles.optional_slot(killer, "the killer"))
  end

  --- Takes it out of the world with no `on_death` and no drops.
  function Entity:remove() C.entity_remove(W, handles.writable(self)) end

  --- As `world:spawn`, with this entity as the owner, and by default where it stands.
  ---@param name string
  ---@param x number?
  ---@param y number?
  ---@param overrides table<string, any>?
  ---@return any
  function Entity:spawn(name, x, y, overrides)
    local slot = handles.writable(self)
    return (
      factories.spawn(name, x or W.position[slot].x, y or W.position[slot].y, slot, overrides)
    )
  end

  --- The living entities that it owns, or only those of one kind or tag.
  ---@param name string?
  ---@return Entity[]
  function Entity:owned(name)
    local list, token = {}, queries.owned(handles.slot(self), name)
    local other = queries.next_slot(token)
    while other >= 0 do
      list[#list + 1] = handles.get(other)
      other = queries.next_slot(token)
    end
    return list
  end

  --- Ends its phase and starts the named one.
  ---@param phase string
  function Entity:go_to(phase) phases.go_to(handles.writable(self), phase) end

  ---@param slot integer
  ---@param name any
  ---@return table<integer, any>? column if the name is one of its vars
  local function var_column(slot, name)
    return session.profiles[W.profile[slot]].kind.var_names[name] and columns.get(name) or nil
  end

  for _, field in ipairs(tables.extend(tables.extend({}, traits.fields), traits.live)) do
    NUMBERS[field.name] = field.type.merge == "number" and field or nil
  end

  --- A number's value before statuses.
  ---@param name string
  ---@return number
  function Entity:base(name)
    local slot = handles.slot(self)
    local column = var_column(slot, name)
    if column then
      local value = column[slot]
      if value == nil then value = session.profiles[W.profile[slot]].values.vars[name] end
      if type(value) ~= "number" then check.fail('the var "%s" does not hold a number', name) end
      return value
    end
    local field = check.known(NUMBERS, name, "numeric field")
    if not traits.by_name[name] then return C.entity_live(W, slot, field.index) end
    return math.max(C.entity_base_trait(W, slot, field.index), field.least)
  end

  --- Forgets what a script set, so that the field or var follows its definition again.
  ---@param name string
  function Entity:reset(name)
    local slot = handles.writable(self)
    local column = var_column(slot, name)
    if column then
      column[slot] = nil
      return spawning.copy_tables(slot, session.profiles[W.profile[slot]])
    end
    if name == "weapon" then
      return armoury.hold(slot, session.profiles[W.profile[slot]].values.weapon)
    end
    local fields = name == "move" and traits.weights
      or { check.known(traits.by_name, name, "definition field") }
    for _, trait in ipairs(fields) do
      local keeps_its_place = trait.name == "formation" and W.leader[slot].generation ~= 0
      if not keeps_its_place then C.entity_unset_trait(W, slot, trait.index) end
    end
  end

  --- Eases a numeric field or var to a value. It replaces any tween of that field.
  ---@param name string
  ---@param to number
  ---@param seconds number
  ---@param easing ("linear"|"in"|"out"|"in_out")?
  function Entity:tween(name, to, seconds, easing)
    local slot = handles.writable(self)
    local is_var = var_column(slot, name)
    local from, field = Entity.base(self, name), not is_var and NUMBERS[name]
    if field and field.storage == "count" then
      check.fail("%s is a whole number, so it cannot be tweened", name)
    end
    if field and name == "max_health" then from = self.max_health end
    check.number(from, "the value that a tween starts from")
    check.number(
      to,
      name,
      math.max(field and field.least or -FAR, -FAR),
      math.min(field and field.most or FAR, FAR)
    )
    check.number(seconds, "the seconds", 0)
    local number = session.defs.numbers.field[is_var and "vars." .. name or name] - 1
    C.tweens_start(
      W,
      slot,
      number,
      from,
      to,
      seconds,
      check.choice(EASINGS, easing or "linear", "the easing")
    )
  end

  --- Starts one of its `timers` again: for `seconds`, or else for its own `after` or `every`.
  ---@param name string
  ---@param seconds number?
  function Entity:start_timer(name, seconds)
    local slot = handles.writable(self)
    local due, timer = timers.find(slot, name)
    seconds = check.number(seconds or timer.after or timer.every, "the timer's seconds", 0)
    due[slot] = C.schedule_wake_in(W, slot, W.tick, seconds)
  end

  --- Stops one of its `timers` without running it.
  ---@param name string
  function Entity:stop_timer(name)
    local slot = handles.writable(self)
    timers.find(slot, name)[slot] = false
  end

  --- The seconds left on one of its `timers`, or nil if that is not running.
  ---@param name string
  ---@return number?
  function Entity:timer(name)
    local slot = handles.slot(self)
    local due = timers.find(slot, name)[slot]
    return due and math.max(math.ceil(due) - W.tick, 0) * session.DT or nil
  end

  --- Plays one of its sprite's animations once.
  ---@param name string
  function Entity:animate(name)
    handles.slot(self)
    cues.send("animate", self, check.type(name, "an animation's name", "string"))
  end

  --- Shows it in one colour for a moment.
  ---@param color (integer|string)?
  ---@param seconds number?
  function Entity:flash(color, seconds)
    handles.slot(self)
    cues.send(
      "tint",
      self,
      check.color(color or 0xffffff, "the colour"),
      check.number(seconds or 0.1, "the seconds", 0)
    )
  end

  return Entity
end)
