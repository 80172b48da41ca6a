-- What play has changed in the variables and tables that a game's files made as they loaded.
local cells = require("lang.cells")
local clear = require("table.clear")
local likeness = require("history.likeness")
local names = require("history.names")
local order = require("lang.order")

--- How one static differs from what it was.
---@class Change
---@field holder any the table, or the variable's cell
---@field number integer the holder's, among the statics that it was captured under
---@field value any a variable's
---@field set table?
---@field removed table<any, boolean>? a key that is also in `set` has moved to the end
---@field list any[]? the whole list, where its items are of no use apart
---@field metatable table|false|nil

local file_data = {}

--- Only a list up to this long is kept whole.
local LONGEST_WHOLE = 1000

---@param a any
---@param b any
---@return boolean
local function is_same(a, b)
  if rawequal(a, b) then return type(a) ~= "number" or 1 / a == 1 / b end
  return type(a) == "number" and type(b) == "number" and a ~= a and b ~= b
end

--- Whether items were added, taken or moved. Those would not mix with an edit to the list.
---@param now table
---@param was table
---@param length integer
---@param old_length integer
---@return boolean
local function is_rearranged(now, was, length, old_length)
  if length ~= old_length then return true end
  local arrived = {}
  for position = 1, length do
    local item = rawget(now, position)
    if not is_same(item, was[position]) and item == item then arrived[item] = true end
  end
  for position = 1, length do
    if arrived[was[position]] and not is_same(rawget(now, position), was[position]) then
      return true
    end
  end
  return false
end

--- Keys that are objects have an order, so one that is out of its old place is added again.
---@param change Change
---@param now table
---@param was table
local function compare_members(change, now, was)
  local ranks, count, reached = {}, 0, 0
  for key in order.pairs(was) do
    count = count + 1
    if order.is_object(key) then ranks[key] = count end
  end
  for key, value in order.pairs(now) do
    if order.is_object(key) then
      reached = (ranks[key] or 0) > reached and ranks[key] or math.huge
      if reached == math.huge and ranks[key] then change.removed[key] = true end
      if reached == math.huge or not is_same(value, was[key]) then change.set[key] = value end
    end
  end
end

---@param statics Statics
---@param number integer
---@return Change?
local function table_change(statics, number)
  local now, was, metatable = statics.objects[number], statics:content(number)
  local change, has_members = { holder = now, number = number, set = {}, removed = {} }, false
  local length, old_length = statics.list_length(now), statics.list_length(was)
  if old_length <= LONGEST_WHOLE and is_rearranged(now, was, length, old_length) then
    change.list = {}
    for position = 1, length do
      change.list[position] = rawget(now, position)
    end
  end
  local in_list = change.list or {}
  for key, value in next, now do
    if order.is_object(key) then
      has_members = true
    elseif type(in_list[key]) == "nil" then
      local is_listed = change.list and type(key) == "number" and key <= old_length
      if is_listed or not is_same(value, was[key]) then change.set[key] = value end
    end
  end
  local has_lost_members = false
  for key in next, was do
    if type(rawget(now, key)) == "nil" then
      has_lost_members = has_lost_members or order.is_object(key)
      if not order.is_object(key) then change.removed[key] = true end
    end
  end
  for key in order.pairs(has_lost_members and was or {}) do
    if type(rawget(now, key)) == "nil" then change.removed[key] = true end
  end
  for position = 1, change.list and old_length or 0 do
    change.removed[position] = nil
  end
  if has_members then compare_members(change, now, was) end
  if not rawequal(debug.getmetatable(now), metatable) then
    change.metatable = debug.getmetatable(now) or false
  end
  local has_keys = type(next(change.set)) ~= "nil" or type(next(change.removed)) ~= "nil"
  return (has_keys or change.list or change.metatable ~= nil) and change or nil
end

---@param statics Statics
---@return Change[]
function file_data.capture(statics)
  local changes = {}
  for _, number in ipairs(statics.variables) do
    local cell = statics.objects[number]
    local value = cells.get(cell)
    if not is_same(value, statics.values[number]) then
      table.insert(changes, { holder = cell, number = number, value = value })
    end
  end
  for _, number in ipairs(statics:changed_tables()) do
    changes[#changes + 1] = table_change(statics, number)
  end
  return changes
end

--- Puts everything back as the files left it.
---@param statics Statics
function file_data.reset(statics)
  for _, number in ipairs(statics.variables) do
    local cell, value = statics.objects[number], statics.values[number]
    if not is_same(cells.get(cell), value) then cells.set(cell, value) end
  end
  for _, number in ipairs(statics:changed_tables()) do
    local map, content, metatable = statics.objects[number], statics:content(number)
    clear(map)
    for key, value in order.pairs(content) do
      rawset(map, key, value)
    end
    debug.setmetatable(map, metatable)
  end
end

--- Says whether an edit has changed what a change started from, and notes which way that went.
---@alias Judge fun(suffix: string, start_of: fun(statics: Statics, number: integer): string): boolean

---@param statics Statics
---@param number integer
---@return string
local function start_of_list(statics, number)
  local content, starts = statics:content(number), {}
  for position = 1, statics.list_length(content) do
    starts[position] = likeness.of_start(statics, number, content[position])
  end
  return table.concat(starts, "\0")
end

---@param change Change
---@param statics Statics
---@param number integer
---@param is_kept Judge
local function apply_to_table(change, statics, number, is_kept)
  local map = change.holder
  local function is_key_kept(key)
    return is_kept(names.of_key(key), function(each, holder)
      if order.is_object(key) then return "" end
      return likeness.of_start(each, holder, each:content(holder)[key])
    end)
  end
  if change.list and is_kept("", start_of_list) then
    for position = 1, math.max(#change.list, statics.list_length(map)) do
      rawset(map, position, change.list[position])
    end
  end
  for key in order.pairs(change.removed) do
    if is_key_kept(key) then rawset(map, key, nil) end
  end
  for key, value in order.pairs(change.set) do
    if is_key_kept(key) then rawset(map, key, value) end
  end
  local is_protected = statics.edges[number] == "globals"
  if change.metatable ~= nil and not is_protected then
    debug.setmetatable(map, type(change.metatable) == "table" and change.metatable or nil)
  end
end

---@param statics Statics
---@param number integer
---@return string
local function start_of_variable(statics, number)
  return likeness.of_start(statics, number, statics.values[number])
end

--- What a reload kept of play's changes, and what it did not, as sets of titles.
---@alias Outcome { kept: table<string, boolean>, reset: table<string, boolean> }

--- Call `reset` first. With `before`, a change is dropped if an edit has changed its starting value.
---@param statics Statics
---@param changes Change[]
---@param before Statics? those that the changes were captured under, if these are others
---@return Outcome
function file_data.apply(statics, changes, before)
  local outcome = { kept = {}, reset = {} }
  for _, change in ipairs(changes) do
    local number = statics.numbers[change.holder]
    local title = number and before and names.title_of(statics, number)
    local function is_kept(suffix, start_of)
      if not before then return true end
      local is_same_start = start_of(before, change.number) == start_of(statics, number)
      outcome[is_same_start and "kept" or "reset"][title .. (suffix:match("^%..*") or "")] = true
      return is_same_start
    end
    if statics.is_variable[number] and not change.set then
      if is_kept("", start_of_variable) then cells.set(change.holder, change.value) end
    elseif number and change.set and statics:is_recorded(number) then
      apply_to_table(change, statics, number, is_kept)
    end
  end
  return outcome
end

return file_data
