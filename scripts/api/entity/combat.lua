-- Hurting, healing, statuses and weapons.
local C = require("native")
local check = require("util.check")
local part = require("world.part")
local sections = require("defs.sections")
local tables = require("util.tables")
local types = require("defs.types")

local HARM_OPTIONS = { friendly_fire = true }

---@param amount any
---@return number
local function amount_of(amount) return (check.number(amount, "the amount", 0, math.huge)) end

---@param options any
---@return boolean
local function means_it(options)
  if options == nil then return false end
  local friendly_fire = check.options(options, HARM_OPTIONS, "the call").friendly_fire
  return check.type(friendly_fire or false, "friendly_fire", "boolean")
end

local UNCHECKED = { parse = function(value) return value end }

local BLOW, DISTANCE = "damage knockback inflicts targets through_walls ", types.number(0, C.FAR)
local TABLE = { parse = function(value, what) return check.type(value, what, "table") end }

---@param session Session
return part(function(session)
  local armoury = require("kit.armoury")(session)
  local attacks = require("kit.attacks")(session)
  local handles = require("world.handles")(session)
  local volleys = require("kit.volleys")(session)

  ---@class Entity
  local Entity = {}

  local W = session.world

  --- Hurts it, and returns the damage done. An ally's does nothing without `{ friendly_fire = true }`.
  ---@param amount number
  ---@param source Entity?
  ---@param options { friendly_fire: boolean }?
  ---@return number
  function Entity:damage(amount, source, options)
    return (
      C.combat_damage(
        W,
        handles.writable(self),
        amount_of(amount),
        handles.optional_slot(source, "the source"),
        means_it(options)
      )
    )
  end

  --- Heals it, and returns the health gained. An enemy's does nothing without `friendly_fire`.
  ---@param amount number
  ---@param source Entity?
  ---@param options { friendly_fire: boolean }?
  ---@return number
  function Entity:heal(amount, source, options)
    return (
      C.combat_heal(
        W,
        handles.writable(self),
        amount_of(amount),
        handles.optional_slot(source, "the source"),
        means_it(options)
      )
    )
  end

  --- Adds to its `shielding`, by the same rule, and returns what was added.
  ---@param amount number
  ---@param source Entity?
  ---@param options { friendly_fire: boolean }?
  ---@return number
  function Entity:shield(amount, source, options)
    return (
      C.combat_shield(
        W,
        handles.writable(self),
        amount_of(amount),
        handles.optional_slot(source, "the source"),
        means_it(options)
      )
    )
  end

  ---@param name any
  ---@return integer
  local function status_number(name)
    return session.defs.numbers.status[name]
      or check.known(session.defs.numbers.status, name, "status")
  end

  --- Adds a stack of a status and renews it. Returns its stacks, or 0 if it has 8 other statuses.
  ---@param status string
  ---@param source Entity?
  ---@param seconds number? in place of the status's `duration`
  ---@return integer
  function Entity:apply(status, source, seconds)
    local slot, number = handles.writable(self), status_number(status)
    seconds = seconds and check.number(seconds, "the seconds", 0, math.huge)
      or session.defs.status[status].duration
    return (C.statuses_apply(W, slot, number, seconds, handles.optional_slot(source, "the source")))
  end

  --- Takes a status off, and returns whether it had it.
  ---@param status string
  ---@return boolean
  function Entity:cure(status)
    return C.statuses_remove(W, handles.writable(self), status_number(status))
  end

  --- How many stacks of a status it has.
  ---@param status string
  ---@return integer
  function Entity:stacks(status)
    return (C.statuses_stacks(W, handles.slot(self), status_number(status)))
  end

  --- For a while, neither of the two hits the other by contact.
  ---@param other Entity
  ---@param seconds number? for good, if left out
  function Entity:ignore(other, seconds)
    local slot, other_slot = handles.writable(self), handles.slot(other, "the other")
    seconds = check.number(seconds or math.huge, "the seconds", 0, math.huge)
    C.recent_hits_add(W, slot, other_slot, seconds)
    C.recent_hits_add(W, other_slot, slot, seconds)
  end

  --- Gives it one more weapon.
  ---@param weapon string
  function Entity:equip(weapon) armoury.equip(handles.writable(self), weapon) end

  --- Takes a weapon away, and returns whether it held one.
  ---@param weapon string
  ---@return boolean
  function Entity:unequip(weapon)
    return C.weapons_unequip(W, handles.writable(self), armoury.number(weapon))
  end

  --- The names of the weapons that it holds.
  ---@return string[]
  function Entity:weapons() return armoury.held(handles.slot(self)) end

  --- Seconds until a weapon is ready, or nil if it does not hold one.
  ---@param weapon string
  ---@return number?
  function Entity:cooldown(weapon)
    local seconds = C.weapons_wait(W, handles.slot(self), armoury.number(weapon))
    return seconds >= 0 and seconds or nil
  end

  ---@param slot integer
  ---@param aim any an entity, an angle, or nil for its quarry or else the way it faces
  ---@return number angle
  ---@return integer target
  local function aim_of(slot, aim)
    if type(aim) == "number" then return check.number(aim, "the angle"), -1 end
    local target = type(aim) == "nil" and attacks.quarry(slot)
      or handles.slot(aim, "the aim, unless an angle,")
    return target >= 0 and attacks.angle_to(slot, target) or W.angle[slot], target
  end

  ---@param slot integer
  ---@param weapon table
  ---@param aim any
  ---@return integer? target nil if it cannot attack
  ---@return number angle
  local function aim_weapon(slot, weapon, aim)
    if type(aim) == "nil" then return attacks.aim_at_will(slot, weapon) end
    local angle, target = aim_of(slot, aim)
    return (target < 0 or attacks.can_attack(slot, weapon, target)) and target or nil, angle
  end

  --- Makes one attack with a weapon, held or not, whatever its range and cooldown. It aims at an
  --- entity or an angle, or else at its target or the enemy that the weapon prefers. Returns whether
  --- it attacked.
  ---@param weapon string
  ---@param aim (Entity|number)?
  ---@return boolean
  function Entity:fire(weapon, aim)
    local slot, definition =
      handles.writable(self), check.known(session.defs.weapon, weapon, "weapon")
    local target, angle = aim_weapon(slot, definition, aim)
    if target then attacks.fire(slot, definition, target, angle) end
    return target ~= nil
  end

  ---@param self Entity
  ---@param weapon string
  ---@param aim any
  ---@param count integer
  local function fire_again(self, weapon, aim, count)
    for _ = 1, count do
      Entity.fire(self, weapon, aim)
    end
  end

  --- The same, but only if it holds the weapon and that is ready. It starts the cooldown, and attacks
  --- more than once if several cooldowns fit in the tick.
  ---@param weapon string
  ---@param aim (Entity|number)?
  ---@return boolean
  function Entity:try_fire(weapon, aim)
    local slot = handles.writable(self)
    local definition = check.known(session.defs.weapon, weapon, "weapon")
    if type(aim) == "nil" and C.weapons_wait(W, slot, definition.number) ~= 0 then return false end
    -- Neither a wrong aim nor the lack of a target costs the cooldown.
    local target, angle = aim_weapon(slot, definition, aim)
    local count = target and C.weapons_trigger(W, slot, definition.number) or 0
    if not target or count == 0 then return false end
    attacks.fire(slot, definition, target, angle)
    if count > 1 then fire_again(self, weapon, aim, count - 1) end
    return true
  end

  ---@param known table<string, Type>
  ---@param name string
  ---@param value any
  local function parse_option(known, name, value) known[name].parse(value, name, session.defs.names) end

  --- Checks options in place. Those that a weapon has too mean the same as there.
  ---@param what string
  ---@param weapon_fields string
  ---@param extras table<string, any>
  ---@param needed string
  ---@return fun(options: any): table
  local function options_checker(what, weapon_fields, extras, needed)
    local known = tables.assign({}, extras)
    for name in weapon_fields:gmatch("%S+") do
      known[name] = sections.weapon.by_name[name].type
    end
    return function(given)
      local options = check.options(given, known, what, parse_option)
      if not options[needed] then check.fail("%s needs a %s", what, needed) end
      return options
    end
  end

  local check_volley = options_checker(
    "shoot",
    "projectile count pattern spread turn offset damage knockback inflicts through_walls",
    { aim = UNCHECKED, set = TABLE },
    "projectile"
  )
  local check_blast = options_checker("blast", BLOW, {
    radius = DISTANCE,
    x = types.number(-C.FAR, C.FAR),
    y = types.number(-C.FAR, C.FAR),
    friendly_fire = types.boolean,
  }, "radius")
  local check_slash = options_checker(
    "slash",
    BLOW .. "range arc",
    { aim = UNCHECKED, friendly_fire = types.boolean },
    "range"
  )
  local check_beam = options_checker(
    "beam",
    BLOW .. "range",
    { aim = UNCHECKED, width = DISTANCE, friendly_fire = types.boolean },
    "range"
  )

  --- Shoots, and returns the last shot. The options are a weapon's `projectile`, `count`, `pattern`,
  --- `spread`, `turn`, `offset`, `damage`, `knockback`, `inflicts` and `through_walls`; `aim`, as for
  --- `fire`; and `set`, fields for each shot.
  ---@param options table
  ---@return Entity?
  function Entity:shoot(options)
    local slot = handles.writable(self)
    return (
      handles.optional(volleys.shoot(slot, check_volley(options), (aim_of(slot, options.aim))))
    )
  end

  --- Hits every enemy within `radius` of it, or of `x, y`, that no wall shelters, and returns how
  --- many. The other options are `damage`, `knockback`, `inflicts`, `targets` (a relation),
  --- `friendly_fire` and `through_walls`.
  ---@param options table
  ---@return integer
  function Entity:blast(options)
    local slot = handles.writable(self)
    local at = W.position[slot]
    return (
      attacks.blast(
        slot,
        check_blast(options),
        options.x or at.x,
        options.y or at.y,
        options.radius
      )
    )
  end

  --- The same for a sweep toward `aim`, of this `range` and `arc` (a right angle, if left out).
  ---@param options table
  ---@return integer
  function Entity:slash(options)
    local slot = handles.writable(self)
    return (attacks.slash(slot, check_slash(options), (aim_of(slot, options.aim))))
  end

  --- The same for a line toward `aim`, of this `range` and `width`, which a wall stops. It also
  --- returns where the line ended.
  ---@param options table
  ---@return integer hits
  ---@return number x
  ---@return number y
  function Entity:beam(options)
    local slot = handles.writable(self)
    return attacks.beam(slot, check_beam(options), (aim_of(slot, options.aim)), options.width or 0)
  end

  return Entity
end)
