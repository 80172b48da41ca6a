-- Distances, paths, pushes and formations.
local C = require("native")
local check = require("util.check")
local part = require("world.part")

local FORMATION_OPTIONS = { shape = true, spacing = true, columns = true }

---@param session Session
return part(function(session)
  local attacks = require("kit.attacks")(session)
  local following = require("kit.following")(session)
  local formations = require("kit.formations")(session)
  local handles = require("world.handles")(session)
  local properties = require("world.properties")(session)
  local volleys = require("kit.volleys")(session)

  ---@class Entity
  local Entity = {}

  local W = session.world

  ---@param slot integer
  ---@param x any an entity, or a number
  ---@param y any
  ---@return number dx
  ---@return number dy
  local function way_to(slot, x, y)
    if type(x) ~= "number" then
      local at = W.position[handles.slot(x, "the other")]
      return at.x - W.position[slot].x, at.y - W.position[slot].y
    end
    return check.number(x, "x") - W.position[slot].x, check.number(y, "y") - W.position[slot].y
  end

  --- The distance from its centre to an entity's, or to a point.
  ---@param other Entity|number an entity, or x
  ---@param y number?
  ---@return number
  function Entity:distance_to(other, y)
    local dx, dy = way_to(handles.slot(self), other, y)
    return math.sqrt(dx * dx + dy * dy)
  end

  --- The direction of an entity or a point.
  ---@param other Entity|number an entity, or x
  ---@param y number?
  ---@return number
  function Entity:angle_to(other, y)
    local dx, dy = way_to(handles.slot(self), other, y)
    return (C.maths_atan2(dy, dx))
  end

  --- How far it has to go round the walls: to the end of the path that it follows, or else to its target
  --- or the nearest enemy. Nil if it has none of those, or cannot get there.
  ---@return number?
  function Entity:path_distance()
    local distance = C.paths_distance(W, handles.slot(self))
    if distance >= 0 then return distance end
    return nil
  end

  --- Has it go through these points in order and stop at the last, or with nil forget them. Its `move`
  --- becomes "path", unless that is among its weights already.
  ---@param points { x: number, y: number }[]?
  function Entity:follow(points)
    local slot = handles.writable(self)
    following.start(
      slot,
      check.type(points == nil and {} or points, "the path", "table") --[[@as table]]
    )
    if points and C.entity_trait(W, slot, C.TRAIT_path) == 0 then
      properties.write.move(slot, "path")
    end
  end

  --- Sets its `angle`, and its velocity that way at `speed` or its own.
  ---@param angle number
  ---@param speed number?
  function Entity:launch(angle, speed)
    volleys.launch(
      handles.writable(self),
      check.number(angle, "the angle"),
      speed and check.number(speed, "the speed")
    )
  end

  --- Turns its `angle` toward its target or the nearest enemy, and returns that entity, if any.
  ---@return Entity?
  function Entity:aim()
    local slot = handles.writable(self)
    local quarry = attacks.quarry(slot)
    if quarry >= 0 then W.angle[slot] = attacks.angle_to(slot, quarry) end
    return (handles.optional(quarry))
  end

  --- Knocks it back by this velocity, divided by its `mass`. It carries a mass of 1 about 0.13 times
  --- as many pixels.
  ---@param x number
  ---@param y number
  function Entity:push(x, y)
    C.entity_push(W, handles.writable(self), check.number(x, "x"), check.number(y, "y"))
  end

  --- Pushes it toward another entity, or away if `strength` is below zero.
  ---@param other Entity
  ---@param strength number
  function Entity:push_toward(other, strength)
    local slot = handles.writable(self)
    local dx, dy = way_to(slot, other)
    local scale = check.number(strength, "the strength")
      / math.max(math.sqrt(dx * dx + dy * dy), 1e-6)
    C.entity_push(W, slot, dx * scale, dy * scale)
  end

  --- Makes it the leader of a "ring", "wedge" or "line". When a member dies the last takes its place,
  --- and when the leader dies the first takes over.
  ---@param members Entity[]
  ---@param options { shape: string?, spacing: number?, columns: integer? }?
  function Entity:form(members, options)
    local slot, slots = handles.writable(self), {}
    for position, member in ipairs(check.type(members, "the members", "table")) do
      slots[position] = handles.slot(member, "a member")
    end
    formations.form(slot, slots, check.options(options, FORMATION_OPTIONS, "form"))
  end

  --- The living members of its formation.
  ---@return Entity[]
  function Entity:followers() return formations.members(handles.slot(self)) end

  return Entity
end)
