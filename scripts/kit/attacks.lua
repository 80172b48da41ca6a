-- Aims attacks and hands them to C. Each takes its numbers from a weapon's definition or from options
-- that have been checked.
local C = require("native")
local ffi = require("ffi")
local part = require("world.part")
local tables = require("util.tables")
local traits = require("defs.traits")

local PREFERENCES = {
  nearest = C.PREFER_NEAREST,
  weakest = C.PREFER_WEAKEST,
  strongest = C.PREFER_STRONGEST,
  furthest = C.PREFER_FURTHEST,
}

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

  --- Its target, or else the nearest enemy in sight.
  ---@param slot integer
  ---@return integer slot or NO_SLOT
  function attacks.quarry(slot) return (C.targets_quarry(W, slot, C.RELATION_ENEMY)) end

  ---@param options table
  ---@return any blow good until the next call
  local function blow_of(options)
    blow.damage, blow.knockback = options.damage or 0, options.knockback or 0
    blow.status = options.inflicts and session.defs.numbers.status[options.inflicts] or 0
    blow.targets = RELATIONS[options.targets or options.friendly_fire and "any" or "enemy"]
    blow.friendly_fire = options.friendly_fire or false
    blow.through_walls = options.through_walls or false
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
  ---@param number integer
  function attacks.compile(weapon, number)
    weapon.tasks, weapon.fired = {}, hooks.chain(weapon.on_fire)
    local fields = tables.assign(tables.assign({}, weapon), weapon.vars)
    fields.tasks, fields.fired = nil, nil
    weapon.number = number
    weapon.needs_target = weapon.attack ~= nil or not weapon.projectile
    weapon.view = setmetatable({}, {
      __index = fields,
      __newindex = function() error("a weapon's definition is shared, so it cannot be changed", 0) end,
      __metatable = "weapon",
    })
  end

  --- Tells C how a weapon picks its target. A shot that bounces may get there by another way.
  ---@param weapon table
  function attacks.define_aim(weapon)
    local passes, radius = weapon.through_walls, 0
    if weapon.projectile and not weapon.attack then
      local values = session.defs.kinds[weapon.projectile].profiles[1].values
      passes = volleys.pass_walls(values, weapon)
      if (values.bounce or 0) == 0 then radius = values.radius or traits.by_name.radius.default end
    end
    C.define_weapon_aim(W, weapon.number, PREFERENCES[weapon.prefer], passes, radius, weapon.offset)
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

  --- Whether a weapon can attack this target. Only one that shoots may do so with a wall in the way.
  ---@param slot integer
  ---@param weapon table
  ---@param target integer
  ---@return boolean
  function attacks.can_attack(slot, weapon, target)
    return not weapon.needs_target or C.aim_is_clear(W, slot, weapon.number, target)
  end

  --- Whom a weapon attacks when it is given no aim.
  ---@param slot integer
  ---@param weapon table
  ---@return integer? target NO_SLOT to shoot straight ahead, or nil if it cannot attack
  ---@return number angle
  function attacks.aim_at_will(slot, weapon)
    local target = C.aim_at_will(W, slot, weapon.number)
    if target < 0 then return not weapon.needs_target and target or nil, W.angle[slot] end
    return attacks.can_attack(slot, weapon, target) and target or nil,
      attacks.angle_to(slot, target)
  end

  ---@param slot integer
  ---@param weapon table
  function attacks.fire_at_will(slot, weapon)
    local target, angle = attacks.aim_at_will(slot, weapon)
    if target then attacks.fire(slot, weapon, target, angle) end
  end

  return attacks
end)
