-- The `pairs` and `next` that games get. runtime/script/key_order.h says what their order is.
local check = require("util.check")
local key_order = require("native.key_order")

local order = {}

local RANKS = { number = 1, string = 2, boolean = 3, cdata = 4 }
local OBJECT = 5
-- Sorting a table's keys costs about as much as this many searches for the first.
local SEARCHES_BEFORE_SORTING, QUICK_SEARCH = 16, 32
local next, type = next, type

--- Fills `keys`, which must be empty, and gives their count.
---@type fun(map: table, keys: any[]): integer
order.keys = key_order.keys

--- Whether it is of a type whose keys go in the order that they were added.
---@param value any
---@return boolean
function order.is_object(value)
  local kind = type(value)
  return kind == "table" or kind == "function" or kind == "thread"
end

--- Where `next` has got to in a table.
---@alias Walk { keys: any[], position: integer }
--- How often a large table has been searched for its first key, and then its keys from there on.
---@alias Drain { additions: integer, searches: integer, keys: any[]?, position: integer }

local WEAK_KEYS = { __mode = "k!" }
---@type table<table, Walk>, table<table, Drain>
local walks, drains = setmetatable({}, WEAK_KEYS), setmetatable({}, WEAK_KEYS)

--- Call between ticks. A walk misses keys that were added after it began, and no snapshot holds it.
function order.forget_walks()
  if next(walks) then walks = setmetatable({}, WEAK_KEYS) end
end

---@param map table
---@param drain Drain
---@return any
local function first_left(map, drain)
  if not drain.keys then
    key_order.seal(map)
    drain.keys, drain.additions = {}, key_order.additions(map)
    order.keys(map, drain.keys)
  end
  local key = drain.keys[drain.position]
  while type(key) ~= "nil" and type(rawget(map, key)) == "nil" do
    key_order.seal_key(map, key)
    drain.keys[drain.position], drain.position = nil, drain.position + 1
    key = drain.keys[drain.position]
  end
  return key
end

--- Draining a table asks for this again and again, with no key added in between.
---@param map table
---@return any
local function first_key(map)
  local drain = drains[map]
  local searches = drain and drain.additions == key_order.additions(map) and drain.searches or 0
  if searches == SEARCHES_BEFORE_SORTING then return first_left(map, drain) end
  local key, effort = key_order.first(map)
  if effort > QUICK_SEARCH then
    drains[map] = { additions = key_order.additions(map), searches = searches + 1, position = 1 }
  end
  return key
end

---@param a any not an object
---@param b any
---@return boolean
local function is_after(a, b)
  local kind = type(a)
  if kind ~= type(b) then return (RANKS[kind] or OBJECT) > (RANKS[type(b)] or OBJECT) end
  if kind == "boolean" then return a and not b end
  if kind ~= "cdata" then return a > b end
  return a._slot > b._slot or a._slot == b._slot and a._generation > b._generation
end

--- A walk that has just given `key`. An object that is no longer a key has no place, and counts as
--- the first object.
---@param map table
---@param key any
---@return Walk
local function walk_from(map, key)
  local walk = walks[map]
  if walk and rawequal(walk.keys[walk.position], key) then return walk end
  local keys = {}
  local position = order.keys(map, keys)
  while position > 0 and not rawequal(keys[position], key) do
    if not (order.is_object(keys[position]) or is_after(keys[position], key)) then break end
    position = position - 1
  end
  walks[map] = { keys = keys, position = position }
  return walks[map]
end

---@param map table
---@param key any
---@return any key
---@return any value
function order.next(map, key)
  check.type(map, "the first argument of next", "table")
  if type(key) == "nil" then
    key = first_key(map)
    if type(key) == "nil" then return nil end
    local last = walks[map]
    if last and rawequal(last.keys[last.position], key) then walks[map] = nil end
    return key, rawget(map, key)
  end
  local walk = walk_from(map, key)
  local keys, position = walk.keys, walk.position + 1
  while type(keys[position]) ~= "nil" do
    local value = rawget(map, keys[position])
    if type(value) ~= "nil" then
      walk.position = position
      return keys[position], value
    end
    position = position + 1
  end
  return nil
end

-- A finished loop's list of keys serves the next.
local spare, spare_count = {}, 0
local MAP, KEYS, COUNT, POSITION = 1, 2, 3, 4

--- The iterator of `pairs`. It gives what `next` would, and is quick when asked for each key in turn.
---@param cursor any[]
---@param previous any
---@return any key
---@return any value
function order.step(cursor, previous)
  local map, keys, last = cursor[MAP], cursor[KEYS], cursor[POSITION]
  if not (keys and rawequal(previous, keys[last])) then return order.next(map, previous) end
  for position = last + 1, cursor[COUNT] + 1 do
    local key = keys[position]
    local value = rawget(map, key)
    keys[position - 1] = nil
    if type(value) ~= "nil" then
      cursor[POSITION] = position
      return key, value
    end
  end
  cursor[KEYS], spare_count = false, spare_count + 1
  spare[spare_count] = keys
  return nil
end

---@param map table
---@return function
---@return table
function order.pairs(map)
  check.type(map, "the argument of pairs", "table")
  local keys = spare[spare_count]
  if keys then
    spare[spare_count], spare_count = nil, spare_count - 1
  else
    keys = {}
  end
  return order.step, { map, keys, order.keys(map, keys), 0 }
end

return order
