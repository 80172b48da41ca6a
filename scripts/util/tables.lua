local tables = {}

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

--- Copies nested tables too. One with a metatable is an object, and is shared.
---@generic T
---@param value T
---@param copies table?
---@return T
function tables.copy(value, copies)
  if type(value) ~= "table" or getmetatable(value) then return value end
  copies = copies or {}
  if copies[value] then return copies[value] end
  local copy = {}
  copies[value] = copy
  for key, item in pairs(value) do
    copy[key] = tables.copy(item, copies)
  end
  return copy
end

--- Compares nested tables by content.
---@param a any
---@param b any
---@param assumed table? pairs that are being compared already
---@return boolean
function tables.equal(a, b, assumed)
  if rawequal(a, b) then return true end
  if type(a) ~= "table" or type(b) ~= "table" then return a ~= a and b ~= b end
  assumed = assumed or {}
  if rawequal(assumed[a], b) then return true end
  assumed[a] = b
  for key, item in pairs(a) do
    if not tables.equal(item, rawget(b, key), assumed) then return false end
  end
  for key in pairs(b) do
    if type(rawget(a, key)) == "nil" then return false end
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
