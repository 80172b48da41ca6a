-- How one definition's value for a field combines with what came before it.
local check = require("util.check")
local tables = require("util.tables")
local types = require("defs.types")

---@class Operator
---@field action "set"|"remove"|"append"|"scale"|"replace"
---@field value any

local operators = {}

local Operator = { __metatable = "inherit" }

---@param action string
---@param value any
---@return Operator
function operators.make(action, value)
  return setmetatable({ action = action, value = value }, Operator)
end

---@param value any
---@return Operator
function operators.of(value)
  return getmetatable(value) == "inherit" and value or { action = "set", value = value }
end

--- Checks what a definition wrote for a field.
---@param field_type Type
---@param written any
---@param what string
---@param names Names
---@return Operator
function operators.parse(field_type, written, what, names)
  local operator = operators.of(written)
  local action, merge = operator.action, field_type.merge
  if action == "scale" and merge ~= "number" and merge ~= "any" then
    check.fail("%s is not a number, so inherit.scale cannot change it", what)
  end
  if action == "append" and merge == "hooks" then
    return { action = action, value = types.list(field_type).parse(operator.value, what, names) }
  end
  if action == "append" and merge ~= "list" and merge ~= "any" then
    check.fail("%s is not a list, so inherit.append cannot change it", what)
  end
  if action == "remove" or action == "scale" then return operator end
  if merge ~= "map" then
    return { action = action, value = field_type.parse(operator.value, what, names) }
  end
  local entries = {}
  for key, entry in tables.sorted_pairs(field_type.parse(operator.value, what, names)) do
    entries[key] = operators.parse(field_type.entry, entry, what .. "." .. key, names)
  end
  return { action = action, value = entries }
end

---@param field_type Type
---@param before any
---@param operator Operator from operators.parse
---@param what string
---@param default any
---@return any value which shares no table with the operator
function operators.apply(field_type, before, operator, what, default)
  local action, value = operator.action, operator.value
  if action == "remove" then return nil end
  if action == "scale" then
    if before == nil then before = default end
    if type(before) ~= "number" then
      check.fail("%s has no number for inherit.scale to multiply", what)
    end
    return field_type.parse(before * value, what .. " after inherit.scale", {})
  end
  if action == "append" then
    if before ~= nil and not tables.is_list(before) or not tables.is_list(value) then
      check.fail("%s is not a list, so inherit.append cannot change it", what)
    end
    return tables.extend(before or {}, tables.copy(value))
  end
  if action == "replace" then before = nil end
  if field_type.merge == "hooks" then return tables.extend(before or {}, { value }) end
  if field_type.merge ~= "map" then return tables.copy(value) end
  local merged = before or {}
  for key, entry in tables.sorted_pairs(value) do
    merged[key] = operators.apply(field_type.entry, merged[key], entry, what .. "." .. key)
  end
  return merged
end

--- The operators that take an argument, which they check.
---@type table<string, fun(value: any): any>
operators.with_argument = {
  append = function(items)
    return operators.make("append", check.type(items, "the argument of inherit.append", "table"))
  end,
  scale = function(factor)
    return operators.make("scale", check.number(factor, "the argument of inherit.scale"))
  end,
  replace = function(value) return operators.make("replace", value) end,
}

return operators
