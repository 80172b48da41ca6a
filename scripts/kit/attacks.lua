-- Aims attacks and hands them to C. Each takes its numbers from a weapon's definition or from options
-- that have been checked.
local C = require("native")
local ffi = require("ffi")
local part = require("world.part")
local tables = require("util.tables")

---@param session Session
return part(function(session)
  local cues = require("world.cues")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local queries = require("world.queries")(session)
  local volleys = require("kit.volleys")(session)

  local attacks = {}

  local W = session.world
  local RELATIONS = queries.RELATIONS

  ---@type any, any
  local blow, beam_end = ffi.new("Blow"), ffi.new("double[2]")

  ---@param slot integer
  ---@param other integer
  ---@return number
  function attacks.angle_to(slot, other)
    local from, to = W.position[slot], W.position[other]
    return C.maths_atan2(to.y - from.y, to.x - from.x)
  end

  --- Its target, or else the nearest enemy in sight. For another relation, a target must have it.
  ---@param slot integer
  ---@param relation string?
  ---@return integer slot or NO_SLOT
  function attacks.quarry(slot, relation)
    return (C.targets_quarry(W, slot, RELATIONS[relation or "enemy"]))
  end

  ---@param options table
  ---@return any blow good until the next call
  local function blow_of(options)
    blow.damage, blow.knockback = options.damage or 0, options.knockback or 0
    blow.status = options.inflicts and session.defs.numbers.status[options.inflicts] or 0
    blow.targets = RELATIONS[options.targets or options.friendly_fire and "any" or "enemy"]
    blow.friendly_fire = options.friendly_fire or false
    return blow
  end

  ---@param slot integer
  ---@param options table
  ---@param x number
  ---@param y number
  ---@param radius number
  ---@return integer hits
  function attacks.blast(slot, options, x, y, radius)
    return (C.blow_blast(W, slot, blow_of(options), x, y, radius))
  end

  ---@param slot integer
  ---@param options table
  ---@param angle number
  ---@return integer hits
  function attacks.slash(slot, options, angle)
    return (
      C.blow_slash(W, slot, blow_of(options), angle, options.range, options.arc or math.pi / 2)
    )
  end

  ---@param slot integer
  ---@param options table
  ---@param angle number
  ---@param width number
  ---@return integer hits
  ---@return number x where it ended
  ---@return number y
  function attacks.beam(slot, options, angle, width)
    local hits = C.blow_beam(W, slot, blow_of(options), angle, options.range, width, beam_end)
    return hits, beam_end[0], beam_end[1]
  end

  --- Readies a weapon's definition for use.
  ---@param weapon table
  function attacks.compile(weapon)
    weapon.tasks, weapon.fired = {}, hooks.chain(weapon.on_fire)
    local fields = tables.assign(tables.assign({}, weapon), weapon.vars)
    fields.tasks, fields.fired = nil, nil
    weapon.needs_target = weapon.attack ~= nil or not weapon.projectile
    weapon.view = setmetatable({}, {
      __index = fields,
      __newindex = function() error("a weapon's definition is shared, so it cannot be changed", 0) end,
      __metatable = "weapon",
    })
  end

  ---@param slot integer
  ---@param weapon table
  ---@param target integer
  ---@param angle number
  local function attack_by_fields(slot, weapon, target, angle)
    if weapon.projectile then
      volleys.shoot(slot, weapon, angle)
    elseif weapon.arc then
      attacks.slash(slot, weapon, angle)
    elseif weapon.beam then
      attacks.beam(slot, weapon, angle, weapon.beam)
    elseif weapon.area then
      local at = W.position[target >= 0 and target or slot]
      attacks.blast(slot, weapon, at.x, at.y, weapon.area)
    elseif target >= 0 then
      C.blow_strike(W, slot, blow_of(weapon), target)
    end
  end

  --- One attack with a weapon.
  ---@param slot integer
  ---@param weapon table
  ---@param target integer or NO_SLOT
  ---@param angle number
  function attacks.fire(slot, weapon, target, angle)
    if cues.is_open() then
      cues.send("attack", handles.get(slot), angle)
      if weapon.sound then
        cues.send("sound", weapon.sound, 1, W.position[slot].x, W.position[slot].y)
      end
    end
    if weapon.attack then
      weapon.attack(handles.get(slot), handles.optional(target), weapon.view, angle)
    else
      attack_by_fields(slot, weapon, target, angle)
    end
    if weapon.fired then
      weapon.fired(handles.get(slot), handles.optional(target), weapon.view, angle)
    end
  end

  --- Attacks its quarry. With none, a weapon that needs a target does nothing.
  ---@param slot integer
  ---@param weapon table
  ---@return boolean fired
  function attacks.fire_at_will(slot, weapon)
    local target = attacks.quarry(slot, weapon.targets)
    if target < 0 and weapon.needs_target then return false end
    attacks.fire(
      slot,
      weapon,
      target,
      target >= 0 and attacks.angle_to(slot, target) or W.angle[slot]
    )
    return true
  end

  return attacks
end)
