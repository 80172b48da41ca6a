-- Finds the entry that made a check refuse a table, by checking each entry alone. So checks need
-- keep no trail while they pass.
local operators = require("defs.operators")
local tables = require("util.tables")

local DEEPEST = 10

--- An item that is checked alone has another position, so positions are left out.
---@param check fun(value: any)
---@param value any
---@return string?
local function complaint(check, value)
  local succeeded, problem = pcall(check, value)
  return not succeeded and tostring(problem):gsub("[.[]%d+", "") or nil
end

---@param value any
---@param check fun(value: any)
---@param wanted string?
---@param keys any[]
---@return any[] keys
local function narrow(value, check, wanted, keys)
  if getmetatable(value) == "inherit" then
    local function check_operand(operand) check(operators.make(value.action, operand)) end
    return narrow(value.value, check_operand, wanted, keys)
  end
  if type(value) ~= "table" or getmetatable(value) or #keys > DEEPEST then return keys end
  if complaint(check, {}) == wanted then return keys end
  local is_list = tables.is_list(value)
  for key, entry in (is_list and ipairs or pairs)(value) do
    local function check_entry(other) check({ [is_list and 1 or key] = other }) end
    if complaint(check_entry, entry) == wanted then
      return narrow(entry, check_entry, wanted, tables.extend(keys, { key }))
    end
  end
  return keys
end

---@param value any
---@param check fun(value: any) raises an error for `value`
---@param keys any[] that lead to `value`
---@return any[] keys with those added that lead on to what is wrong
return function(value, check, keys) return narrow(value, check, complaint(check, value), keys) end
