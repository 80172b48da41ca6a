-- Decides what each of a map's objects spawns, and checks that against the game's definitions.
local check = require("util.check")
local sections = require("defs.sections")
local tables = require("util.tables")
local text = require("util.text")
local traits = require("defs.traits")

--- What one object spawns.
---@class MapRole
---@field object MapObject
---@field overrides table<string, any>
---@field links table<string, integer> fields that hold another object's entity, by that one's id

local map_roles = {}

--- What a property can set on any entity. One that is true holds an entity.
---@type table<string, Type|true>
local FIELDS = { target = true, owner = true }
for _, field in ipairs(tables.extend(tables.extend({}, traits.fields), traits.live)) do
  FIELDS[field.name] = field.type
end
FIELDS.move, FIELDS.weapon = traits.move, sections.entity.by_name.weapon.type
local OF_FACTORIES = {}
for _, name in ipairs({ "count", "budget" }) do
  OF_FACTORIES[name] = sections.factory.by_name[name].type
end

--- Gathers the vars of an entity, or of everything that a factory may spawn.
---@param defs Definitions
---@param name string
---@param vars table<string, any>
---@param seen table<string, boolean>
---@return table<string, any> vars
local function gather_vars(defs, name, vars, seen)
  if seen[name] then return vars end
  seen[name] = true
  if defs.kinds[name] then return tables.assign(vars, defs.kinds[name].profiles[1].values.vars) end
  for choice in pairs(defs.factory[name] and defs.factory[name].entity or {}) do
    gather_vars(defs, choice, vars, seen)
  end
  return vars
end

---@param role MapRole
---@param name string
---@param field Type|true|nil none for a var
---@param defs Definitions
local function add_property(role, name, field, defs)
  local value = role.object.properties[name]
  if role.object.is_link[name] and (not field or field == true) then
    role.links[name] = value
  elseif field == true then
    check.fail("%s must be a property of type object", name)
  else
    if field then field.parse(value, name, defs.names) end
    role.overrides[name] = value
  end
end

---@param object MapObject
---@param defs Definitions
---@return MapRole
local function cast(object, defs)
  local role, kind = { object = object, overrides = {}, links = {} }, defs.kinds[object.class]
  if object.angle ~= 0 then role.overrides.angle = object.angle end
  if object.opacity ~= 1 then role.overrides.opacity = object.opacity end
  if kind and kind.profiles[1].values.width and object.width * object.height > 0 then
    role.overrides.width, role.overrides.height = object.width, object.height
  end
  local vars = gather_vars(defs, object.class, {}, {})
  for name in tables.sorted_pairs(object.properties) do
    local field = FIELDS[name] or not kind and OF_FACTORIES[name] or nil
    if vars[name] ~= nil or field then
      add_property(role, name, vars[name] == nil and field or nil, defs)
    elseif object.is_link[name] ~= nil then
      local hint = text.suggestion(name, tables.assign(vars, FIELDS))
      hint = hint ~= "" and hint or "; declare it in vars"
      check.fail("%s has no field %s%s", text.describe(object.class), text.describe(name), hint)
    end
  end
  return role
end

--- What a definition with an error of its own lacks is no news.
---@param defs Definitions
---@param name string
---@return boolean
local function is_whole(defs, name)
  return not (defs.resolved.entity[name] or defs.resolved.factory[name]).is_partial
end

--- A class that names nothing is an error if it looks misspelt, and otherwise just a note.
---@param map Map
---@param defs Definitions
---@param problems string[]
---@return MapRole[] roles
---@return string[] notes
function map_roles.cast(map, defs, problems)
  local roles, notes, spawnable, hints = {}, {}, defs.names["entity or factory"], {}
  for _, object in ipairs(map.objects) do
    local class = object.class
    if class and spawnable[class] and is_whole(defs, class) then
      local succeeded, result = pcall(cast, object, defs)
      table.insert(
        succeeded and roles or problems,
        succeeded and result or object.where .. ": " .. result
      )
    elseif class and not spawnable[class] and object.has_own_class and not hints[class] then
      hints[class] = text.suggestion(class, spawnable)
      local message = ("%s: there is no entity or factory %s"):format(
        object.where,
        text.describe(class)
      )
      if hints[class] ~= "" then
        table.insert(problems, message .. hints[class])
      else
        table.insert(notes, message .. ", so objects of that class spawn nothing")
      end
    end
  end
  return roles, notes
end

return map_roles
