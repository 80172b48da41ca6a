-- Tiled's custom properties, as plain Lua values.
local json = require("util.json")

local properties = {}

local LARGEST, DEEPEST = 1e300, 32

--- JSON gives a class's members bare, without their types.
---@param property MapNode
---@param value any
---@param depth integer
---@return any
local function plain(property, value, depth)
  if type(value) ~= "table" then return value end
  if depth > DEEPEST then property:fail("its value is nested more than %d deep", DEEPEST) end
  local members = {}
  for name, member in pairs(value) do
    if member ~= json.null then members[name] = plain(property, member, depth + 1) end
  end
  return members
end

---@param property MapNode
---@return number
local function number(property) return property:number("value", nil, -LARGEST, LARGEST) end

---@type table<string, fun(property: MapNode): any>
local READERS = {
  int = number,
  float = number,
  object = function(property) return property:integer("value", 0, 0, 2 ^ 31) end,
  bool = function(property) return property:boolean("value") end,
  color = function(property) return (property:color("value")) end,
  class = function(property)
    local members = property:get("value")
    return type(members) == "table" and plain(property, members, 0) or (properties.read(property))
  end,
}

---@param node MapNode
---@return table<string, any> values
---@return table<string, boolean> is_link whether each value is the id of an object
function properties.read(node)
  local values, is_link = {}, {}
  for _, property in ipairs(node:children("properties")) do
    local name, kind = property:string("name"), property:string("type", "string")
    if READERS[kind] then
      values[name] = READERS[kind](property)
    else
      values[name] = property:string("value", "")
    end
    is_link[name] = kind == "object"
  end
  return values, is_link
end

--- A new property is a string until its type is chosen, so the word counts too.
---@param values table<string, any>
---@param name string
---@return boolean
function properties.is_on(values, name) return values[name] == true or values[name] == "true" end

return properties
