-- Each field of a definition as words: its value, and what gave it.
local Resolver = require("defs.resolver")
local sections = require("defs.sections")
local tables = require("util.tables")
local text = require("util.text")

---@class Origin
---@field name string
---@field value string
---@field from string

local origins = {}

---@param value any
---@param depth integer?
---@return string
function origins.show(value, depth)
  if getmetatable(value) == "inherit" and value.value ~= nil then
    return ("%s(%s)"):format(text.describe(value), origins.show(value.value, depth))
  end
  if type(value) ~= "table" or getmetatable(value) then return text.describe(value) end
  if (depth or 0) > 2 then return "{...}" end
  local items = {}
  for key, item in pairs(value) do
    table.insert(
      items,
      (tables.is_list(value) and "" or tostring(key) .. " = ")
        .. origins.show(item, (depth or 0) + 1)
    )
  end
  if not tables.is_list(value) then table.sort(items) end
  return #items == 0 and "{}"
    or "{ "
      .. table.concat(items, ", ", 1, math.min(#items, 12))
      .. (#items > 12 and ", ... }" or " }")
end

---@param resolved Resolved
---@param name string
---@param value any
---@return Origin
local function origin(resolved, name, value)
  local givers = {}
  for position, giver in ipairs(resolved.origins[name] or {}) do
    givers[position] = ("%s, %s"):format(Resolver.title(giver), giver.where)
  end
  local shown = origins.show(value)
  if name:find("^on_") and value then
    shown = #value == 1 and "a function" or #value .. " functions"
  end
  if name == "behaviour" and value then shown = #value .. " steps or phases" end
  if name == "color" and value then shown = ("0x%06x"):format(value) end
  return {
    name = name,
    value = shown,
    from = givers[1] and table.concat(givers, "; then ") or "default",
  }
end

--- The fields that something set, and then those left at a default.
---@param resolved Resolved
---@return Origin[] given
---@return Origin[] defaults
function origins.list(resolved)
  local given, defaults = {}, {}
  for _, field in ipairs(sections[resolved.section].fields) do
    local value = resolved.values[field.name]
    if value == nil then value = field.default end
    if field.type.merge == "map" then
      for key, entry in tables.sorted_pairs(value or {}) do
        table.insert(given, origin(resolved, field.name .. "." .. key, entry))
      end
    elseif resolved.origins[field.name] or value ~= nil then
      table.insert(
        resolved.origins[field.name] and given or defaults,
        origin(resolved, field.name, value)
      )
    end
  end
  return given, defaults
end

return origins
