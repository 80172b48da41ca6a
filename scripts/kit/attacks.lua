-- What attacks are made of: shots, blasts, sweeps and beams. Each takes its numbers from a weapon's
-- definition or from options that have been checked.
local C = require("native")
local cues = require("world.cues")
local handles = require("world.handles")
local hooks = require("world.hooks")
local queries = require("world.queries")
local sim = require("world.sim")
local spawning = require("kit.spawning")
local tables = require("util.tables")

local attacks = {}

local W = sim.world
local TAU, FAN_STEP, LONGEST_BEAM = 2 * math.pi, 0.15, 1e6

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
  relation = relation or "enemy"
  local target = handles.living_slot(W.target[slot])
  local takes_any = relation == "enemy" or relation == "any"
  if
    target >= 0
    and (takes_any or C.factions_relation(W, slot, target) == queries.RELATIONS[relation])
  then
    return target
  end
  queries.circle(W.position[slot].x, W.position[slot].y, C.entity_trait(W, slot, C.TRAIT_sight))
  queries.from(slot, relation)
  return C.query_nearest(W, queries.current)
end

---@param slot integer
---@param angle number
---@param speed number?
function attacks.launch(slot, angle, speed)
  speed = speed or C.entity_trait(W, slot, C.TRAIT_speed)
  W.angle[slot], W.velocity[slot].x, W.velocity[slot].y =
    angle, C.maths_cos(angle) * speed, C.maths_sin(angle) * speed
end

---@param volley table
---@param index integer
---@param angle number
---@return number
local function shot_angle(volley, index, angle)
  local count = volley.count or 1
  if volley.pattern == "spiral" then angle = W.tick * sim.DT * (volley.turn or 2) % TAU end
  if volley.pattern == "spiral" or volley.pattern == "ring" then
    return angle + (index - 1) * TAU / count
  end
  local step = volley.spread and count > 1 and volley.spread / (count - 1) or FAN_STEP
  return angle + (index - (count + 1) / 2) * step
end

---@param shot integer
---@param volley table
local function arm(shot, volley)
  if volley.damage then C.entity_set_trait(W, shot, C.TRAIT_contact_damage, volley.damage) end
  if volley.knockback then C.entity_set_trait(W, shot, C.TRAIT_knockback, volley.knockback) end
  if volley.inflicts then
    C.entity_set_trait(W, shot, C.TRAIT_inflicts, sim.defs.numbers.status[volley.inflicts])
  end
  spawning.override(shot, volley.set)
end

---@param slot integer
---@param volley table
---@param heading number
---@param ignored integer?
---@return integer shot a slot, or NO_SLOT
local function shoot_one(slot, volley, heading, ignored)
  local x, y, offset = W.position[slot].x, W.position[slot].y, volley.offset or 0
  if offset > 0 then
    x, y = x + C.maths_cos(heading) * offset, y + C.maths_sin(heading) * offset
  end
  local shot = spawning.create(sim.defs.kinds[volley.projectile], x, y, slot)
  if shot < 0 then return shot end
  -- The credit for what a shot's shots do goes to whoever fired the first.
  if
    C.entity_trait(W, slot, C.TRAIT_pierce) >= 0 and bit.band(W.flags[shot], C.IS_ATTACHED) == 0
  then
    W.owner[shot] = W.owner[slot]
  end
  if ignored then C.recent_hits_add(W, shot, ignored, 0.5) end
  arm(shot, volley)
  attacks.launch(shot, heading)
  hooks.call(shot, "on_spawn")
  return shot
end

---@param slot integer
---@param volley table
---@param angle number
---@param ignored integer? a slot that the shots pass through at first
---@return integer shot the last one's slot, or NO_SLOT
function attacks.shoot(slot, volley, angle, ignored)
  local count, shot = volley.count or 1, -1
  -- One shot needs no loop, so LuaJIT can compile it into its caller.
  if count == 1 then return (shoot_one(slot, volley, shot_angle(volley, 1, angle), ignored)) end
  for index = 1, count do
    shot = shoot_one(slot, volley, shot_angle(volley, index, angle), ignored)
    if shot < 0 then break end
  end
  return shot
end

---@param slot integer
---@param victim integer
---@param blow table
---@param x number where the blow comes from
---@param y number
local function strike(slot, victim, blow, x, y)
  if blow.damage then C.combat_damage(W, victim, blow.damage, slot, blow.friendly_fire or false) end
  if blow.knockback then
    local dx, dy = W.position[victim].x - x, W.position[victim].y - y
    local scale = blow.knockback / math.max(math.sqrt(dx * dx + dy * dy), 1e-6)
    C.entity_push(W, victim, dx * scale, dy * scale)
  end
  local status = blow.inflicts and sim.defs.status[blow.inflicts]
  if status then
    C.statuses_apply(W, victim, sim.defs.numbers.status[blow.inflicts], status.duration, slot)
  end
end

--- A tail call, since LuaJIT would refuse to compile a short loop into its callers.
---@param slot integer
---@param blow table
---@param token number of the query's results
---@param x number
---@param y number
---@param hits integer so far
---@return integer hits
local function strike_rest(slot, blow, token, x, y, hits)
  local victim = queries.next_slot(token)
  if victim < 0 then return hits end
  strike(slot, victim, blow, x, y)
  return strike_rest(slot, blow, token, x, y, hits + 1)
end

--- Strikes everything in the current query's shape.
---@param slot integer
---@param blow table
---@return integer hits
local function strike_all(slot, blow)
  queries.from(slot, blow.targets or blow.friendly_fire and "any" or "enemy")
  local token = queries.all()
  return (strike_rest(slot, blow, token, queries.current.x, queries.current.y, 0))
end

---@param slot integer
---@param blow table
---@param x number
---@param y number
---@param radius number
---@return integer hits
function attacks.blast(slot, blow, x, y, radius)
  queries.circle(x, y, radius)
  return strike_all(slot, blow)
end

---@param slot integer
---@param blow table
---@param angle number
---@return integer hits
function attacks.slash(slot, blow, angle)
  queries.cone(W.position[slot].x, W.position[slot].y, blow.range, angle, blow.arc or math.pi / 2)
  return strike_all(slot, blow)
end

---@param slot integer
---@param blow table
---@param angle number
---@param width number
---@return integer hits
---@return number x where it ended
---@return number y
function attacks.beam(slot, blow, angle, width)
  local ray, length = queries.current, math.min(blow.range, LONGEST_BEAM)
  queries.ray(
    W.position[slot].x,
    W.position[slot].y,
    C.maths_cos(angle) * length,
    C.maths_sin(angle) * length,
    width
  )
  queries.stop_at_wall(slot)
  local x, y = ray.x + ray.dx, ray.y + ray.dy
  return strike_all(slot, blow), x, y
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
  local from = W.position[slot]
  if weapon.projectile then
    attacks.shoot(slot, weapon, angle)
  elseif weapon.arc then
    attacks.slash(slot, weapon, angle)
  elseif weapon.beam then
    attacks.beam(slot, weapon, angle, weapon.beam)
  elseif weapon.area then
    local at = target >= 0 and W.position[target] or from
    attacks.blast(slot, weapon, at.x, at.y, weapon.area)
  elseif target >= 0 then
    strike(slot, target, weapon, from.x, from.y)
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

--- A hook that bursts an entity into the shots of its `split`.
---@param split table
---@return fun(self: Entity, killer: Entity?)
function attacks.splitter(split)
  local volley = {
    projectile = split.into,
    count = split.count or 2,
    spread = split.spread,
    pattern = split.spread and "fan" or "ring",
  }
  return function(self, killer)
    local slot = handles.slot(self)
    local vx, vy = W.velocity[slot].x, W.velocity[slot].y
    local course = (vx ~= 0 or vy ~= 0) and C.maths_atan2(vy, vx) or W.angle[slot]
    attacks.shoot(slot, volley, course, killer and handles.slot(killer))
  end
end

return attacks
