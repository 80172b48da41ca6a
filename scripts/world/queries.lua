-- Asks the quadtree, and walks the answers. A loop over results allocates nothing.
local C = require("native")
local check = require("util.check")
local ffi = require("ffi")
local part = require("world.part")

local EVERYTHING = {}

local OPTIONS = { projectiles = true }

---@param session Session
return part(function(session)
  local handles = require("world.handles")(session)

  local queries = {}

  local W = session.world

  queries.RELATIONS = {
    enemy = C.RELATION_ENEMY,
    ally = C.RELATION_ALLY,
    neutral = C.RELATION_NEUTRAL,
    any = C.RELATION_ANY,
  }

  --- The question being put together.
  ---@type any
  local query = ffi.new("Query")
  queries.current = query

  --- Starts a question about a circle, with everything that lives as its subject.
  ---@param x number
  ---@param y number
  ---@param range number
  function queries.circle(x, y, range)
    query.shape, query.x, query.y, query.range = C.SHAPE_CIRCLE, x, y, range
    query.asker, query.relation, query.flags = -1, C.RELATION_ANY, C.IS_ALIVE
  end

  ---@param x number
  ---@param y number
  ---@param width number
  ---@param height number
  function queries.box(x, y, width, height)
    queries.circle(x, y, 0)
    query.shape, query.dx, query.dy = C.SHAPE_BOX, width, height
  end

  ---@param x number
  ---@param y number
  ---@param range number
  ---@param angle number
  ---@param arc number
  function queries.cone(x, y, range, angle, arc)
    queries.circle(x, y, range)
    C.query_narrow_to_cone(query, angle, arc)
  end

  ---@param x number
  ---@param y number
  ---@param dx number
  ---@param dy number
  ---@param width number
  function queries.ray(x, y, dx, dy, width)
    queries.circle(x, y, width / 2)
    query.shape, query.dx, query.dy = C.SHAPE_RAY, dx, dy
  end

  --- Narrows the question to those with a relation to the asker.
  ---@param slot integer
  ---@param relation any
  ---@param options any
  function queries.from(slot, relation, options)
    query.asker, query.relation =
      slot, queries.RELATIONS[relation] or check.choice(queries.RELATIONS, relation, "the relation")
    query.flags = options ~= nil
        and check.options(options, OPTIONS, "a query").projectiles
        and C.IS_ALIVE
      or C.IS_TANGIBLE
  end

  --- Cuts the current ray short at the first wall.
  ---@param ignored integer a slot, or NO_SLOT
  ---@return integer wall a slot, or NO_SLOT
  function queries.stop_at_wall(ignored) return (C.query_stop_at_wall(W, query, ignored)) end

  -- No function on these paths has a loop: LuaJIT stops compiling one that has a short loop, and then
  -- every hook that calls it.

  --- The next living slot of a list of answers, or NO_SLOT.
  ---@param token number
  ---@return integer
  function queries.next_slot(token)
    local slot = C.query_next(W, token)
    if slot == C.LIST_IS_GONE then
      check.fail(
        "this loop has ended; a query's results last only until its loop or its callback does"
      )
    end
    return slot
  end

  --- Lists the answers to the current question.
  ---@return number token for next_slot
  function queries.all() return (C.query_all(W, query)) end

  ---@param token number
  ---@return Entity?
  local function next_entity(token)
    local slot = queries.next_slot(token)
    if slot >= 0 then return (handles.get(slot)) end
    return nil
  end

  ---@param kept { position: integer, [integer]: Entity }
  ---@return Entity?
  local function next_kept(kept)
    kept.position = kept.position + 1
    local entity = kept[kept.position]
    if not entity or handles.is_living(entity) then return entity end
    return next_kept(kept)
  end
  session:name_function("a query's iterator", next_entity)
  session:name_function("a kept query's iterator", next_kept)

  --- Lets a `for` loop go on in a later tick, by keeping the answers that it has not reached.
  ---@param iterator any
  ---@param state any
  ---@return any iterator
  ---@return any state
  function queries.settle(iterator, state)
    if not rawequal(iterator, next_entity) then return iterator, state end
    local kept = { position = 0 }
    for entity in next_entity, state do
      kept[#kept + 1] = entity
    end
    return next_kept, kept
  end

  --- For a `for` loop over the answers to the current question.
  ---@return any ...
  function queries.each() return next_entity, queries.all() end

  ---@param name any nil for all
  ---@return any marks a bool for each profile
  local function mark_profiles(name)
    if name ~= nil and not session.defs.kinds[name] then
      check.known(session.defs.names["entity or tag"], name, "entity or tag")
    end
    local marks = ffi.new("bool[?]", #session.profiles + 1)
    for number, profile in ipairs(session.profiles) do
      marks[number] = name == nil or profile.tags[name] or false
    end
    session.defs.members[name == nil and EVERYTHING or name] = marks
    return marks
  end

  --- Which profiles belong to an entity or a tag.
  ---@param name any nil for all
  ---@return any marks
  local function members(name)
    return session.defs.members[name == nil and EVERYTHING or name] or mark_profiles(name)
  end

  ---@param name any nil for all
  ---@return any roster
  local function new_roster(name)
    local roster = C.roster_create(W, members(name))
    session.defs.rosters[name == nil and EVERYTHING or name] = roster
    return roster
  end

  --- The living entities of a kind or a tag, which C keeps from the first time that they are asked for.
  ---@param name any nil for all
  ---@return any roster
  local function roster_of(name)
    return session.defs.rosters[name == nil and EVERYTHING or name] or new_roster(name)
  end

  ---@param slot integer
  ---@param name any
  ---@return number token
  function queries.owned(slot, name) return (C.query_owned(W, slot, roster_of(name))) end

  ---@param name any
  ---@return any ...
  function queries.each_named(name) return next_entity, (C.query_roster(W, roster_of(name))) end

  ---@param name any
  ---@return integer
  function queries.count(name) return (C.roster_count(roster_of(name))) end

  ---@param name any
  ---@return integer? slot
  function queries.first(name)
    local slot = C.roster_first(roster_of(name))
    return slot >= 0 and slot or nil
  end

  ---@param slot integer
  ---@param name any
  ---@return boolean
  function queries.is(slot, name)
    return members(check.type(name, "the name", "string"))[W.profile[slot]]
  end

  return queries
end)
