-- What play has changed in the variables and tables that a game's files made as they loaded.
local cells = require("lang.cells")
local clear = require("table.clear")
local gmatch = require("lang.gmatch")
local likeness = require("history.likeness")
local names = require("history.names")
local order = require("lang.order")

--- How one static differs from what it was.
---@class Change
---@field holder any the table, the variable's cell, or an iterator
---@field number integer the holder's, among the statics that it was captured under
---@field value any a variable's
---@field place integer? an iterator's
---@field set table?
---@field removed table<any, boolean>? a key that is also in `set` has moved to the end
---@field list any[]? the whole list, where its items are of no use apart
---@field appended any[]? what follows the list that it started with, if that is untouched
---@field parent table? with `key`, where a set or list was that play added to
---@field key any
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
    if order.is_object(key) then
      ranks[key], change.removed[key] = count, type(rawget(now, key)) == "nil" or nil
    end
  end
  for key, value in order.pairs(now) do
    if order.is_object(key) then
      reached = (ranks[key] or 0) > reached and ranks[key] or math.huge
      if reached == math.huge and ranks[key] then change.removed[key] = true end
      if reached == math.huge or not is_same(value, was[key]) then change.set[key] = value end
    end
  end
end

---@param list table
---@param first integer
---@param last integer
---@return any[]
local function slice(list, first, last)
  local items = {}
  for position = first, last do
    items[position - first + 1] = rawget(list, position)
  end
  return items
end

--- Notes a change to the list part as a whole, if it is one that should be.
---@param change Change
---@param now table
---@param was table
---@param length integer
---@param old_length integer
---@return integer covered the places up to this need no more said
local function compare_lists(change, now, was, length, old_length)
  local untouched = 0
  while untouched < old_length and is_same(rawget(now, untouched + 1), was[untouched + 1]) do
    untouched = untouched + 1
  end
  if untouched == old_length then
    change.appended = length > old_length and slice(now, old_length + 1, length) or nil
    return length
  end
  if old_length > LONGEST_WHOLE or not is_rearranged(now, was, length, old_length) then return 0 end
  change.list = slice(now, 1, length)
  for position = length + 1, old_length do
    change.set[position] = rawget(now, position)
  end
  return math.max(length, old_length)
end

---@param statics Statics
---@param number integer
---@return Change?
local function table_change(statics, number)
  local now, was, metatable = statics.objects[number], statics:content(number)
  local change, has_members = { holder = now, number = number, set = {}, removed = {} }, false
  local covered =
    compare_lists(change, now, was, statics.list_length(now), statics.list_length(was))
  local function is_plain(key)
    has_members = has_members or order.is_object(key)
    return not (
      order.is_object(key)
      or type(key) == "number" and key >= 1 and key <= covered and key % 1 == 0
    )
  end
  for key, value in next, now do
    if is_plain(key) and not is_same(value, was[key]) then change.set[key] = value end
  end
  for key in next, was do
    if is_plain(key) and type(rawget(now, key)) == "nil" then change.removed[key] = true end
  end
  if has_members then compare_members(change, now, was) end
  if not rawequal(debug.getmetatable(now), metatable) then
    change.metatable = debug.getmetatable(now) or false
  end
  if (change.appended or has_members) and statics.edges[number] == "key" then
    change.parent, change.key = statics.objects[statics.parents[number]], statics.keys[number]
  end
  local has_keys = type(next(change.set)) ~= "nil" or type(next(change.removed)) ~= "nil"
  return (has_keys or change.list or change.appended or change.metatable ~= nil) and change or nil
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
  for _, number in ipairs(statics.iterators) do
    local iterator = statics.objects[number]
    local place = gmatch.read(iterator)
    if place ~= statics.values[number] then
      table.insert(changes, { holder = iterator, number = number, place = place })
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
  for _, number in ipairs(statics.iterators) do
    gmatch.move(statics.objects[number], statics.values[number])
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
    -- An item that is an object follows its own edits, wherever play has put it.
    local item = content[position]
    starts[position] = order.is_object(item) and "" or likeness.of_start(statics, number, item)
  end
  return #starts .. table.concat(starts, "\0")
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
  if change.appended and is_kept("", function() return "" end) then
    local length = statics.list_length(map)
    for position, item in ipairs(change.appended) do
      rawset(map, length + position, item)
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

--- A library makes a set or a list when something is first added to it. If the files no longer add
--- anything, it is made again for what play added.
---@param change Change
local function make_again(change)
  local container = change.appended or {}
  for key, value in order.pairs(change.set) do
    if order.is_object(key) then container[key] = value end
  end
  if type(next(container)) ~= "nil" and type(rawget(change.parent, change.key)) == "nil" then
    rawset(change.parent, change.key, container)
  end
end

---@param statics Statics
---@param number integer
---@return string
local function start_of_variable(statics, number)
  return likeness.of_start(statics, number, statics.values[number])
end

--- A title down to its first key.
---@param title string
---@return string
local function shortened(title)
  title = title:gsub("^_G%.", "the global ")
  return title:match("^.-: [%w_]+%.[%w_]+") or title:match("^[^[]*")
end

--- Sets of titles: what a reload kept of play's changes, what it did not, and whose steps it restarted.
---@alias Outcome table<"kept"|"reset"|"restarted", table<string, boolean>>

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
      outcome[is_same_start and "kept" or "reset"][shortened(title .. suffix)] = true
      return is_same_start
    end
    if change.place then
      if number and gmatch.read(change.holder) then gmatch.move(change.holder, change.place) end
    elseif statics.is_variable[number] and not change.set then
      if is_kept("", start_of_variable) then cells.set(change.holder, change.value) end
    elseif number and change.set and statics:is_recorded(number) then
      apply_to_table(change, statics, number, is_kept)
    elseif change.parent and statics:is_recorded(statics.numbers[change.parent]) then
      make_again(change)
    end
  end
  return outcome
end

return file_data
