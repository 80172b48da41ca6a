-- Relations, and queries from an entity's point of view. They skip projectiles, pick-ups and the
-- intangible, unless given `{ projectiles = true }`.
local C = require("native")
local check = require("util.check")
local part = require("world.part")
local types = require("defs.types")

---@alias Relation "enemy"|"ally"|"neutral"|"any"

local NAMES =
  { [C.RELATION_ENEMY] = "enemy", [C.RELATION_ALLY] = "ally", [C.RELATION_NEUTRAL] = "neutral" }
local FACTIONS = types.names("faction")
local CHANGES = types.record({ friends = FACTIONS, foes = FACTIONS })

---@param range any
---@return number
local function range_of(range)
  return range == nil and math.huge or check.number(range, "the range", 0, math.huge)
end

---@param session Session
return part(function(session)
  local handles = require("world.handles")(session)
  local queries = require("world.queries")(session)

  ---@class Entity
  local Entity = {}

  local W, query = session.world, queries.current

  ---@param self Entity
  ---@param other Entity
  ---@return integer
  local function relation_of(self, other)
    return (C.factions_relation(W, handles.slot(self), handles.slot(other, "the other")))
  end

  --- What the other is to it. Hostility can be one-way.
  ---@param other Entity
  ---@return "enemy"|"ally"|"neutral"
  function Entity:relation(other) return NAMES[relation_of(self, other)] end

  --- Whether they share a faction or have a friend in common.
  ---@param other Entity
  ---@return boolean
  function Entity:is_ally(other) return relation_of(self, other) == C.RELATION_ALLY end

  --- Whether it would attack the other.
  ---@param other Entity
  ---@return boolean
  function Entity:is_enemy(other) return relation_of(self, other) == C.RELATION_ENEMY end

  ---@param self Entity
  ---@param changes any
  ---@param add boolean
  local function change_relations(self, changes, add)
    local slot, masks = handles.writable(self), { friends = 0, foes = 0 }
    for side, names in pairs(CHANGES.parse(changes, "the relations", session.defs.names)) do
      for _, name in ipairs(names) do
        masks[side] = bit.bor(masks[side], session.defs.masks[name].bit)
      end
    end
    C.factions_change(W, slot, masks.friends % 2 ^ 32, masks.foes % 2 ^ 32, add)
  end

  --- Adds to this one entity's friends and foes, until its `faction` is set.
  ---@param changes { friends: string[]?, foes: string[]? }
  function Entity:add_relations(changes) change_relations(self, changes, true) end

  --- Takes factions out of this one entity's friends and foes.
  ---@param changes { friends: string[]?, foes: string[]? }
  function Entity:remove_relations(changes) change_relations(self, changes, false) end

  ---@param self Entity
  ---@param relation any
  ---@param range any
  ---@param options any
  local function ask_around(self, relation, range, options)
    local slot = handles.slot(self)
    queries.circle(W.position[slot].x, W.position[slot].y, range_of(range))
    queries.from(slot, relation, options)
  end

  --- Of those whose circles reach within `range` of its centre, the one whose centre is closest.
  ---@param relation Relation
  ---@param range number? no limit, if left out
  ---@param options { projectiles: boolean }?
  ---@return Entity?
  function Entity:nearest(relation, range, options)
    ask_around(self, relation, range, options)
    return (handles.optional(C.query_nearest(W, query)))
  end

  --- Loops over all of them.
  ---@param relation Relation
  ---@param range number?
  ---@param options { projectiles: boolean }?
  ---@return fun(): Entity?
  function Entity:near(relation, range, options)
    ask_around(self, relation, range, options)
    return queries.each()
  end

  --- Loops over those in a cone that points along `angle` and is `arc` radians wide.
  ---@param relation Relation
  ---@param range number
  ---@param angle number
  ---@param arc number
  ---@param options { projectiles: boolean }?
  ---@return fun(): Entity?
  function Entity:in_cone(relation, range, angle, arc, options)
    local slot = handles.slot(self)
    queries.cone(
      W.position[slot].x,
      W.position[slot].y,
      range_of(range),
      check.number(angle, "the angle"),
      check.number(arc, "the arc", 0)
    )
    queries.from(slot, relation, options)
    return queries.each()
  end

  --- The first one along a ray from its centre, or nil; and the point where the ray ended, at that
  --- entity, a wall or its full length.
  ---@param relation Relation
  ---@param range number
  ---@param angle number
  ---@param options { projectiles: boolean }?
  ---@return Entity? hit
  ---@return number x
  ---@return number y
  function Entity:ray(relation, range, angle, options)
    local slot, length = handles.slot(self), check.number(range, "the range", 0)
    check.number(angle, "the angle")
    queries.ray(
      W.position[slot].x,
      W.position[slot].y,
      C.maths_cos(angle) * length,
      C.maths_sin(angle) * length,
      0
    )
    queries.from(slot, relation, options)
    queries.stop_at_wall(-1)
    local hit = C.query_nearest(W, query)
    local share = hit >= 0 and C.query_ray_entry(W, query, hit) or 1
    return handles.optional(hit), query.x + query.dx * share, query.y + query.dy * share
  end

  --- Whether no wall stands between their centres.
  ---@param other Entity
  ---@return boolean
  function Entity:can_see(other)
    local slot, other_slot = handles.slot(self), handles.slot(other, "the other")
    local from, to = W.position[slot], W.position[other_slot]
    queries.ray(from.x, from.y, to.x - from.x, to.y - from.y, 0)
    query.asker = slot
    return queries.stop_at_wall(other_slot) < 0
  end

  return Entity
end)
