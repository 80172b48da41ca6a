-- Tiled's custom properties, as plain Lua values.
local properties = {}

local LARGEST, DEEPEST = 1e300, 32
local TYPES = { number = "float", boolean = "bool", string = "string" }

---@type table<string, fun(property: MapNode, depth: integer): any>
local READERS = {}

---@param property MapNode with a type and a value
---@param depth integer
---@return any
local function value_of(property, depth)
  if depth > DEEPEST then property:fail("its value is nested more than %d deep", DEEPEST) end
  return (READERS[property:string("type", "string")] or READERS.string)(property, depth + 1)
end

--- JSON gives a class's members bare, so their types are told from their looks.
---@param value any
---@return string
local function guess_type(value)
  if type(value) == "table" then return value[1] ~= nil and "list" or "class" end
  return tostring(value):find("^#" .. ("%x"):rep(8) .. "$") and "color" or TYPES[type(value)]
end

--- A node for each of the values in a JSON object, as if they were listed as properties.
---@param values MapNode
---@param types MapNode? their types, where the file has them
---@return MapNode[]
local function named(values, types)
  local nodes = {}
  for _, name in ipairs(values:names()) do
    local value = values:get(name)
    if value ~= nil then
      local kind = types and types:get(name) or guess_type(value)
      table.insert(nodes, values:wrap({ name = name, type = kind, value = value }, name))
    end
  end
  return nodes
end

--- Before Tiled 1.2, JSON kept properties in one object and their types in another.
---@param node MapNode
---@return MapNode[]
local function listed(node)
  local written = node:get("properties")
  if type(written) ~= "table" or written[1] ~= nil then return node:children("properties") end
  return named(node:child("properties"), node:child("propertytypes"))
end

---@param nodes MapNode[]
---@param depth integer
---@return table<string, any> values
---@return table<string, boolean> is_link
local function read_all(nodes, depth)
  local values, is_link = {}, {}
  for _, property in ipairs(nodes) do
    local name = property:string("name")
    values[name], is_link[name] = value_of(property, depth), property:get("type") == "object"
  end
  return values, is_link
end

function READERS.string(property) return property:string("value", "") end
function READERS.float(property) return property:number("value", nil, -LARGEST, LARGEST) end
READERS.int = READERS.float
function READERS.object(property) return property:integer("value", 0, 0, 2 ^ 31) end
function READERS.bool(property) return property:boolean("value") end
function READERS.color(property) return (property:color("value")) end

function READERS.class(property, depth)
  local is_bare = type(property:get("value")) == "table"
  return (read_all(is_bare and named(property:child("value")) or listed(property), depth))
end

function READERS.list(property, depth)
  local list = {}
  for position, item in ipairs(property:list("value")) do
    local is_typed = type(item) == "table" and item.value ~= nil
    local typed = is_typed and item or { type = guess_type(item), value = item }
    -- A colour that is not set would leave a hole.
    list[position] = value_of(property:wrap(typed, ("value[%d]"):format(position)), depth) or false
  end
  return list
end

---@param node MapNode
---@return table<string, any> values
---@return table<string, boolean> is_link whether each value is the id of an object
function properties.read(node) return read_all(listed(node), 0) end

--- A new property is a string until its type is chosen, so the word counts too.
---@param values table<string, any>
---@param name string
---@return boolean
function properties.is_on(values, name) return values[name] == true or values[name] == "true" end

return properties
