local key_order = require("native.key_order")

local tables = {}

--- What is nested deeper waits in a list, so that no depth overflows the stack.
local DEEPEST = 100

---@generic K
---@param map table<K, any> with keys of one sortable type
---@return K[]
function tables.sorted_keys(map)
  local keys = {}
  for key in pairs(map) do
    keys[#keys + 1] = key
  end
  if keys[2] then table.sort(keys) end
  return keys
end

---@generic K, V
---@param map table<K, V>
---@return fun(): K, V
function tables.sorted_pairs(map)
  local keys, position = tables.sorted_keys(map), 0
  return function()
    position = position + 1
    return keys[position], map[keys[position]]
  end
end

---@generic T
---@param list T[]
---@return table<T, integer> positions
function tables.positions(list)
  local positions = {}
  for position, item in ipairs(list) do
    positions[item] = position
  end
  return positions
end

---@param into table
---@param from table?
---@return table into
function tables.assign(into, from)
  if not from then return into end
  for key, value in pairs(from) do
    into[key] = value
  end
  return into
end

---@param list any[]
---@param more any[]
---@return any[] list
function tables.extend(list, more)
  local count = #list
  for position = 1, #more do
    list[count + position] = more[position]
  end
  return list
end

---@alias Copying { copies: table<table, table>, numbers: table?, last_shared: integer?, [integer]: table }

local fill_copy

---@param value any
---@param copying Copying
---@param depth integer
---@param is_in_object boolean
---@return any
local function copy_of(value, copying, depth, is_in_object)
  if type(value) ~= "table" then return value end
  if copying.copies[value] then return copying.copies[value] end
  is_in_object = is_in_object or debug.getmetatable(value) ~= nil
  local number = is_in_object and copying.numbers and copying.numbers[value]
  if is_in_object and not (number and number > copying.last_shared) then return value end
  local copy = {}
  copying.copies[value] = copy
  if depth < DEEPEST then
    fill_copy(value, copying, depth + 1, is_in_object)
  else
    table.insert(copying, { value, is_in_object })
  end
  return copy
end

---@param map table
---@param copying Copying
---@param depth integer
---@param is_in_object boolean
function fill_copy(map, copying, depth, is_in_object)
  local copy, has_order = copying.copies[map], false
  for key, item in next, map do
    copy[key] = copy_of(item, copying, depth, is_in_object)
    has_order = has_order or type(key) ~= "string" and type(key) ~= "number"
  end
  -- Keys that are objects go in the order that they were added.
  local keys = {}
  for position = 1, has_order and key_order.keys(map, keys) or 0 do
    local key = keys[position]
    local item = copy[key]
    copy[key] = nil
    copy[key] = item
  end
  if is_in_object then debug.setmetatable(copy, debug.getmetatable(map)) end
end

--- Copies nested tables too. One with a metatable is an object. It is shared, and so is what it holds,
--- unless `numbers` has one above `last_shared` for it.
---@generic T
---@param value T
---@param numbers table<any, integer>?
---@param last_shared integer?
---@return T
function tables.copy(value, numbers, last_shared)
  if type(value) ~= "table" then return value end
  local copying = { copies = {}, numbers = numbers, last_shared = last_shared }
  local copy = copy_of(value, copying, 0, false)
  while copying[1] do
    local waiting = table.remove(copying)
    fill_copy(waiting[1], copying, 0, waiting[2])
  end
  return copy
end

--- Compares nested tables by content.
---@param first any
---@param second any
---@return boolean
function tables.equal(first, second)
  local waiting, count, assumed = { first, second }, 2, {}
  while count > 0 do
    local a, b = waiting[count - 1], waiting[count]
    count = count - 2
    if type(a) ~= "table" or type(b) ~= "table" then
      if not (rawequal(a, b) or a ~= a and b ~= b) then return false end
    elseif not (rawequal(a, b) or assumed[a] and assumed[a][b]) then
      local others = assumed[a] or {}
      assumed[a], others[b] = others, true
      for key, item in next, a do
        waiting[count + 1], waiting[count + 2], count = item, rawget(b, key), count + 2
      end
      for key in next, b do
        if type(rawget(a, key)) == "nil" then return false end
      end
    end
  end
  return true
end

---@param value any
---@return boolean
function tables.is_list(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for _ in pairs(value) do
    count = count + 1
    if rawget(value, count) == nil then return false end
  end
  return true
end

return tables
