-- Names statics in plain data, and finds what has those names after an edit or in another process.
local cells = require("lang.cells")
local likeness = require("history.likeness")
local tables = require("util.tables")

--- One step of a path. Each comes after those that it refers to, by their positions.
---@class Name
---@field edge Edge
---@field key any for the edge "under", the position of a name
---@field from integer?
---@field is_function boolean?
---@field instance integer? for code, a function that is a closure of it
---@field item string[]? the likenesses of a row that a later name is in, under the row's edge
---@field member string[]?
---@field inner string[]?

local names = {}

local IS_IN_ROW = { item = true, member = true, inner = true }
local LONGEST_TITLE = 12
--- In a longer list, an item's mark goes by its place.
local LONGEST_RANKED = 1000

---@param statics Statics
---@param number integer
---@return integer? parent
---@return integer? other
local function needs(statics, number)
  local parent, edge = statics.parents[number], statics.edges[number]
  local code = edge == "inner" and statics:code_of(statics.objects[number])
  return parent > 0 and parent or nil,
    code and code.instance or edge == "under" and statics.keys[number] or nil
end

--- Gives `results` a value for a static, after those that its name needs. Paths can be of any length.
---@param statics Statics
---@param number integer
---@param results table<integer, any>
---@param make fun(number: integer, parent: any, other: any): any
local function work_out(statics, number, results, make)
  local waiting = { number }
  while waiting[1] do
    local top = waiting[#waiting]
    local parent, other = needs(statics, top)
    local missing = parent and not results[parent] and parent
      or other and not results[other] and other
    if missing then
      table.insert(waiting, missing)
    else
      results[table.remove(waiting)] = results[top] or make(top, results[parent], results[other])
    end
  end
end

--- Each of these statics' names is at the position that `positions` has in the same place.
---@param statics Statics
---@param numbers integer[]
---@return Name[] list
---@return integer[] positions
function names.of(statics, numbers)
  local list, known, positions = {}, {}, {}
  local function make(number, from, other)
    local edge = statics.edges[number]
    local name = { edge = edge, key = statics.keys[number], from = from }
    name[edge == "under" and "key" or "instance"] = other
    name.is_function = type(statics.objects[number]) == "function"
        and not statics.is_variable[number]
      or nil
    if IS_IN_ROW[edge] then
      list[from][edge] = likeness.of_row(statics, statics.parents[number], edge)
    end
    table.insert(list, name)
    return #list
  end
  for position, number in ipairs(numbers) do
    work_out(statics, number, known, make)
    positions[position] = known[number]
  end
  return list, positions
end

---@param statics Statics
---@param holder integer
---@param name Name
---@param key any
---@return any object
local function child_of(statics, holder, name, key)
  local object = statics.objects[holder]
  if name.edge == "value" then return statics.values[holder] end
  if name.edge == "upvalue" then
    local index = statics:code_of(object) and tables.positions(cells.names(object))[key]
    return index and debug.upvalueid(object, index)
  end
  local content, metatable = statics:content(holder)
  if name.edge == "metatable" then return metatable end
  return content[key]
end

--- The static that has each name now, or false.
---@param statics Statics
---@param list Name[]
---@return (integer|false)[]
function names.find(statics, list)
  local found, rows = {}, {}
  local function in_row(name, holder)
    local row = rows[name.edge .. name.from]
    if not row then
      local now = likeness.of_row(statics, holder, name.edge)
      row = {
        values = likeness.row_of(statics, holder, name.edge),
        places = likeness.align(list[name.from][name.edge], now, name.edge == "inner"),
      }
      rows[name.edge .. name.from] = row
    end
    return row.values[row.places[name.key]]
  end
  for position, name in ipairs(list) do
    local holder, code = found[name.from], statics:code_of(statics.objects[found[name.instance]])
    local number = code and code.number
    if not name.from then
      number = statics.roots[name.edge .. " " .. name.key]
    elseif holder and not number and IS_IN_ROW[name.edge] then
      number = statics.numbers[in_row(name, holder)]
    elseif holder and not number then
      local key = name.key
      if name.edge == "under" then key = statics.objects[found[key]] end
      number = statics.numbers[child_of(statics, holder, name, key)]
    end
    found[position] = number or false
  end
  return found
end

--- A key as it would be written after its table.
---@param key any
---@return string
function names.of_key(key)
  if type(key) == "string" and key:find("^[%a_][%w_]*$") then return "." .. key end
  if type(key) == "string" then return ('["%s"]'):format(key:sub(1, 40)) end
  local is_plain = type(key) == "number" or type(key) == "boolean"
  return is_plain and ("[%s]"):format(key) or "[…]"
end

--- A name in words, such as "game.lua: ITEMS.sword".
---@param list Name[]
---@param position integer
---@param depth integer?
---@return string
function names.title(list, position, depth)
  local name = list[position]
  local edge, key = name.edge, name.key
  depth = (depth or 0) + 1
  if depth > LONGEST_TITLE then return "…" end
  if name.instance then return names.title(list, name.instance, depth) end
  if edge == "local" then return (key:gsub(":([^:]*)$", ": %1")) end
  if edge == "module" then return ("what %s returned"):format(key) end
  if not name.from then return edge == "globals" and "_G" or tostring(key) end
  if list[name.from].edge == "globals" then return "the global " .. tostring(key) end
  local holder = names.title(list, name.from, depth)
  if edge == "value" then return holder end
  if edge == "upvalue" then return ("%s's local %s"):format(holder, key) end
  if edge == "metatable" then return holder .. "'s metatable" end
  if edge == "inner" then return ("%s's inner function %s"):format(holder, key) end
  if edge == "member" then return holder .. "[a key]" end
  return holder .. names.of_key(edge == "under" and {} or key)
end

---@param statics Statics
---@param number integer
---@return string
function names.title_of(statics, number)
  local list, known = {}, {}
  work_out(statics, number, known, function(each, from, other)
    local edge = statics.edges[each]
    local instance = edge == "inner" and other or nil
    table.insert(list, { edge = edge, key = statics.keys[each], from = from, instance = instance })
    return #list
  end)
  return names.title(list, known[number])
end

--- An item's content, and how many before it have the same. Reordering its list changes neither.
---@param statics Statics
---@param number integer
---@return string
local function rank_of(statics, number)
  local parent, place = statics.parents[number], statics.keys[number]
  if statics:size(parent) > LONGEST_RANKED then return tostring(place) end
  local row, rank = likeness.of_row(statics, parent, "item"), 0
  for before = 1, place - 1 do
    if row[before] == row[place] then rank = rank + 1 end
  end
  return row[place] .. rank
end

---@type table<Statics, table<integer, string>>
local marks = setmetatable({}, { __mode = "k!" })

--- Bytes that stand for these statics' names in a hash.
---@param statics Statics
---@param numbers integer[]
---@return string
function names.marks(statics, numbers)
  marks[statics] = marks[statics] or {}
  local known, row = marks[statics], {}
  local function make(number, from, other)
    local edge = statics.edges[number]
    local key = edge == "item" and rank_of(statics, number) or tostring(statics.keys[number])
    return likeness.mark(other and edge .. other or (from or "") .. edge .. key)
  end
  for position, number in ipairs(numbers) do
    if not known[number] then work_out(statics, number, known, make) end
    row[position] = known[number]
  end
  return table.concat(row)
end

return names
