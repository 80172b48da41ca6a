-- One order for a table's keys, the same in every process: numbers, strings, booleans, entities,
-- then tables by their content.
local check = require("util.check")

local order = {}

local RANKS =
  { number = 1, string = 2, boolean = 3, cdata = 4, table = 5, ["function"] = 6, thread = 7 }
local LONGEST_INSERTION_SORT, DEEPEST_OUTLINE = 24, 3
local next, type = next, type

---@param value any
---@param depth integer?
---@return string
local function outline(value, depth)
  if type(value) == "function" then
    local info = debug.getinfo(value, "S")
    return info.source .. info.linedefined
  end
  local parts = {}
  for key, item in next, type(value) == "table" and value or {} do
    if RANKS[type(key)] <= 3 and RANKS[type(item)] <= 4 then
      parts[#parts + 1] = tostring(key) .. "=" .. tostring(item)
    elseif RANKS[type(key)] <= 3 and (depth or 1) < DEEPEST_OUTLINE then
      parts[#parts + 1] = ("%s={%s}"):format(key, outline(item, (depth or 1) + 1))
    end
  end
  table.sort(parts)
  return table.concat(parts, ",")
end

---@param a any
---@param b any
---@return boolean
local function comes_before(a, b)
  local kind = type(a)
  if kind ~= type(b) then return RANKS[kind] < RANKS[type(b)] end
  if kind == "number" or kind == "string" then return a < b end
  if kind == "boolean" then return b and not a end
  if kind == "cdata" then
    return a._slot < b._slot or a._slot == b._slot and a._generation < b._generation
  end
  return outline(a) < outline(b)
end

--- Fills `keys`, which must be empty.
---@param map table
---@param keys any[]
---@return integer count
---@return boolean is_list
function order.keys(map, keys)
  local count, is_list = 0, true
  for key in next, map do
    count = count + 1
    keys[count] = key
    is_list = is_list and type(rawget(map, count)) ~= "nil"
  end
  for position = 1, is_list and count or 0 do
    keys[position] = position
  end
  if is_list then return count, true end
  if count > LONGEST_INSERTION_SORT then table.sort(keys, comes_before) end
  for position = 2, count do
    local key, place = keys[position], position
    while place > 1 and comes_before(key, keys[place - 1]) do
      keys[place] = keys[place - 1]
      place = place - 1
    end
    keys[place] = key
  end
  return count, false
end

--- For each table that `next` is part way through, every key's successor.
local successors = setmetatable({}, { __mode = "k" })

---@param map table
---@return any
local function first_key(map)
  local first = next(map)
  for key in next, map do
    if comes_before(key, first) then first = key end
  end
  return first
end

---@param map table
---@param key any
---@return any key
---@return any value
function order.next(map, key)
  check.type(map, "the first argument of next", "table")
  if type(key) == "nil" then
    successors[map] = nil
    key = first_key(map)
    if type(key) == "nil" then return nil end
    -- Tables and functions can tie, so the walk has to start from its own first.
    if RANKS[type(key)] > RANKS.cdata then
      local walk = { keys = {}, position = 1 }
      order.keys(map, walk.keys)
      successors[map], key = walk, walk.keys[1]
    end
    return key, rawget(map, key)
  end
  local walk = successors[map]
  if not walk or not rawequal(walk.keys[walk.position], key) then
    walk = { keys = {}, position = 0 }
    order.keys(map, walk.keys)
    while
      type(walk.keys[walk.position + 1]) ~= "nil"
      and not comes_before(key, walk.keys[walk.position + 1])
    do
      walk.position = walk.position + 1
    end
    successors[map] = walk
  end
  for position = walk.position + 1, #walk.keys do
    local value = rawget(map, walk.keys[position])
    if type(value) ~= "nil" then
      walk.position = position
      return walk.keys[position], value
    end
  end
  successors[map] = nil
  return nil
end

-- A finished loop's list of keys serves the next.
local spare, spare_count = {}, 0
local MAP, KEYS, COUNT, POSITION = 1, 2, 3, 4

--- Gives what `next` would, and is quick when it is asked for each key in turn.
---@param cursor any[]
---@param previous any
---@return any key
---@return any value
local function step(cursor, previous)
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
  return step, { map, keys, (order.keys(map, keys)), 0 }
end

return order
