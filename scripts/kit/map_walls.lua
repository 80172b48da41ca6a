-- Keeps entities for a map's walls. They come on top of `game.capacity`, so none is ever left out.
local C = require("native")
local ffi = require("ffi")
local guard = require("lang.guard")
local maps = require("defs.maps")
local part = require("world.part")
local walls = require("tiled.walls")

--- A set of walls is a string of these. The mark tells one shape from another.
local Standing = ffi.typeof("struct { int32_t slot; uint32_t generation; double mark; }")
local StandingList, StandingPointer =
  ffi.typeof("$[?]", Standing), ffi.typeof("const $ *", Standing)
local SIZE = ffi.sizeof(Standing) --[[@as integer]]
local FAR, LEAST_GROWTH = C.FAR, 32768

---@type any
local numbers = ffi.new("double[12]")
---@type any
local corners = ffi.new("Vec2[4]")

---@param wall MapWall
---@param x number added to its own
---@param y number
---@return number
local function mark_of(wall, x, y)
  numbers[0], numbers[1], numbers[2], numbers[3] = wall.x + x, wall.y + y, wall.width, wall.height
  local size, seed = wall.corners and 96 or 32, wall.is_round and 1 or 0
  if wall.corners then
    for position, corner in ipairs(wall.corners) do
      numbers[2 + 2 * position], numbers[3 + 2 * position] = corner.x, corner.y
    end
  end
  return tonumber(bit.rshift(C.hash_bytes(numbers, size, seed), 12)) --[[@as number]]
end

---@type fun(value: number, least: number, most: number): number
local function clamp(value, least, most) return math.min(math.max(value, least), most) end

---@param session Session
return part(function(session)
  local faults = require("world.faults")(session)
  local queries = require("world.queries")(session)
  local spawning = require("kit.spawning")(session)

  local map_walls = { RECORD_BYTES = SIZE }

  local W = session.world
  local entities = W.entities

  ---@param count integer how many walls have a slot
  local function allow_for(count)
    local capacity = math.min(session.defs.game.capacity + count, C.MAX_CAPACITY)
    if capacity > entities.room then
      C.world_grow(W, math.min(capacity + math.max(2 * count, LEAST_GROWTH), C.MAX_CAPACITY))
    end
    C.world_set_capacity(W, capacity)
  end

  --- Call when the dead have been swept, until when a wall that has gone keeps its slot.
  function map_walls.fit_capacity() allow_for(queries.count(maps.WALL.name)) end

  ---@param slot integer
  ---@param wall MapWall
  local function give_shape(slot, wall)
    if wall.is_round then return C.entity_set_trait(W, slot, C.TRAIT_radius, wall.width / 2) end
    if not wall.corners then
      C.entity_set_trait(W, slot, C.TRAIT_width, math.min(wall.width, walls.LONGEST))
      return C.entity_set_trait(W, slot, C.TRAIT_height, math.min(wall.height, walls.LONGEST))
    end
    for position, corner in ipairs(wall.corners) do
      corners[position - 1].x, corners[position - 1].y = corner.x, corner.y
    end
    -- Only a sliver can lose its shape in single precision.
    if not C.entity_set_outline(W, slot, corners) then C.entity_remove(W, slot) end
  end

  ---@param wall MapWall
  ---@param x number
  ---@param y number
  ---@return integer slot NO_SLOT if there are too many, which is reported
  local function spawn(wall, x, y)
    if entities.count >= C.MAX_CAPACITY or queries.count(maps.WALL.name) >= walls.MOST then
      local message = ("the map needs more than %d walls, so some are missing"):format(walls.MOST)
      faults.report({ where = guard.caller(), message = message })
      return -1
    end
    local own = session.defs.game.capacity
    local allowed = entities.capacity - own + 1
    -- A world can be over its capacity, if an edit has lowered that.
    allow_for(math.max(allowed, entities.count + 1 - own))
    x, y = x + wall.x + wall.width / 2, y + wall.y + wall.height / 2
    local kind = session.defs.kinds[maps.WALL.name]
    local slot = spawning.spawn(kind, clamp(x, -FAR, FAR), clamp(y, -FAR, FAR), -1)
    allow_for(allowed)
    if slot >= 0 then give_shape(slot, wall) end
    return slot
  end

  --- What a save holds may name anything.
  ---@param standing any
  local function remove(standing)
    local slot, wall = standing.slot, session.defs.kinds[maps.WALL.name].first.number
    local is_there = slot >= 0
      and slot < entities.extent
      and C.world_living_slot(W, slot, standing.generation) >= 0
    if is_there and W.profile[slot] == wall then C.entity_remove(W, slot) end
  end

  --- Changes a set of walls to those that are wanted. One that is in both stays as it is, even dead.
  ---@param set string?
  ---@param wanted MapWall[]
  ---@param x number added to each one's place
  ---@param y number
  ---@return string set
  function map_walls.match(set, wanted, x, y)
    set = set or ""
    if set == "" and not wanted[1] then return set end
    local old, unclaimed, old_count = ffi.cast(StandingPointer, set), {}, #set / SIZE
    for index = 0, old_count - 1 do
      if old[index].mark == old[index].mark then unclaimed[old[index].mark] = index end
    end
    local new, count, is_kept, seen = StandingList(#wanted), 0, {}, {}
    for _, wall in ipairs(wanted) do
      local mark = mark_of(wall, x, y)
      local index = unclaimed[mark]
      local slot = not seen[mark] and not index and spawn(wall, x, y) or -1
      if slot >= 0 then
        new[count].slot, new[count].generation = slot, entities.generation[slot]
        new[count].mark, count = mark, count + 1
      elseif index and not seen[mark] then
        new[count], is_kept[index], count = old[index], true, count + 1
      end
      seen[mark] = true
    end
    for index = 0, old_count - 1 do
      if not is_kept[index] then remove(old[index]) end
    end
    return ffi.string(new, count * SIZE)
  end

  --- A set that the next `match` replaces whole.
  ---@param handles any[]
  ---@return string
  function map_walls.set_of(handles)
    local set = StandingList(#handles)
    for position, handle in ipairs(handles) do
      set[position - 1] = Standing(handle._slot, handle._generation, -position)
    end
    return ffi.string(set, #handles * SIZE)
  end

  return map_walls
end)
