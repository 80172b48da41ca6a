-- Drops the entries of a game's weak tables that nothing else in its state holds. The collector leaves
-- those tables alone, since its timing differs from run to run.
local cells = require("lang.cells")
local holders = require("history.holders")
local order = require("lang.order")

---@param map any
---@return boolean has_weak_keys
---@return boolean has_weak_values
local function weakness(map)
  local metatable = type(map) == "table" and debug.getmetatable(map)
  local mode = metatable and rawget(metatable, "__mode")
  if type(mode) ~= "string" then return false, false end
  return mode:find("k") ~= nil, mode:find("v") ~= nil
end

---@param statics Statics
---@param roots { value: any }[] the state that no static holds
---@param is_gone fun(value: any): boolean whether it is an entity that has left the world
return function(statics, roots, is_gone)
  local is_held, waiting, weak_tables = {}, {}, {}
  --- By a weak key that is not known to be held, the values that it would keep.
  local dependants = {}
  local function is_loose(value)
    if not order.is_object(value) then return is_gone(value) end
    return not (is_held[value] or statics.numbers[value])
  end
  local function hold(value)
    if not (order.is_object(value) and is_loose(value)) then return end
    is_held[value], waiting[#waiting + 1] = true, value
  end
  local function open(holder)
    local has_weak_keys, has_weak_values = weakness(holder)
    if has_weak_keys or has_weak_values then table.insert(weak_tables, holder) end
    holders.each_held(statics, holder, function(value, key, is_entry)
      if not (is_entry and has_weak_keys) then hold(key) end
      if is_entry and has_weak_values then return end
      if not (is_entry and has_weak_keys and is_loose(key)) then return hold(value) end
      dependants[key] = dependants[key] or {}
      table.insert(dependants[key], value)
    end)
  end
  for _, root in ipairs(roots) do
    hold(root.value)
  end
  for _, number in ipairs(statics.variables) do
    hold(cells.get(statics.objects[number]))
  end
  for _, number in ipairs(statics:changed_tables()) do
    open(statics.objects[number])
  end
  while waiting[1] do
    local holder = table.remove(waiting)
    open(holder)
    for _, value in ipairs(dependants[holder] or {}) do
      hold(value)
    end
  end
  for _, map in ipairs(weak_tables) do
    local has_weak_keys, has_weak_values = weakness(map)
    for key, value in next, map do
      if has_weak_keys and is_loose(key) or has_weak_values and is_loose(value) then
        rawset(map, key, nil)
      end
    end
  end
end
