-- Keeps the world's entities in step with a map's objects.
local part = require("world.part")
local tables = require("util.tables")
local traits = require("defs.traits")

--- What one object spawned, and from what.
---@class MapPlacement
---@field class string
---@field fields table<string, any> its overrides, with x and y
---@field links table<string, integer>
---@field entities Entity[]

---@param entities Entity[]
local function remove(entities)
  for _, entity in ipairs(entities) do
    if entity.alive then entity:remove() end
  end
end

---@param role MapRole
---@param placed table<integer, MapPlacement>
---@param changed table<integer, boolean> by id
local function link(role, placed, changed)
  for name, id in tables.sorted_pairs(role.links) do
    local other = placed[id] and placed[id].entities[1]
    local is_due = changed[role.object.id] or changed[id]
    for _, entity in ipairs(is_due and placed[role.object.id].entities or {}) do
      if entity.alive then entity[name] = other and other.alive and other or nil end
    end
  end
end

---@param session Session
return part(function(session)
  local factories = require("kit.factories")(session)
  local handles = require("world.handles")(session)

  local map_entities = {}

  ---@param name string
  ---@param x number
  ---@param y number
  ---@param overrides table<string, any>
  ---@return Entity[]
  local function spawn(name, x, y, overrides)
    local spawned = factories.spawn(name, x, y, -1, overrides)
    return handles.is(spawned) and { spawned } or spawned or {}
  end

  ---@param entity Entity
  ---@param before table<string, any>
  ---@param after table<string, any>
  local function change_fields(entity, before, after)
    local vars = session.defs.kinds[entity.kind].var_names
    for name in tables.sorted_pairs(before) do
      local has_default = vars[name] or traits.by_name[name] or name == "move"
      if after[name] == nil and has_default then entity:reset(name) end
    end
    if before.angle and not after.angle then entity.angle = 0 end
    for name, value in tables.sorted_pairs(after) do
      if not tables.equal(before[name], value) then entity[name] = tables.copy(value) end
    end
  end

  --- An edited object changes its entity if that is alive, and otherwise spawns again.
  ---@param role MapRole
  ---@param placed table<integer, MapPlacement>
  ---@param x number
  ---@param y number
  ---@return boolean has_changed
  local function place_object(role, placed, x, y)
    local object, old = role.object, placed[role.object.id]
    local fields = tables.assign({ x = object.x, y = object.y }, tables.copy(role.overrides))
    fields.x, fields.y = fields.x + x, fields.y + y
    local is_same_class = old and old.class == object.class
    if
      is_same_class
      and tables.equal(old.fields, fields)
      and tables.equal(old.links, role.links)
    then
      return false
    end
    local entities = old and old.entities or {}
    if is_same_class and entities[1] and entities[1].alive and entities[1].kind == object.class then
      change_fields(entities[1], old.fields, fields)
    else
      remove(entities)
      local overrides = tables.copy(role.overrides)
      overrides.x, overrides.y = overrides.x and fields.x, overrides.y and fields.y
      entities = spawn(object.class, object.x + x, object.y + y, overrides)
    end
    placed[object.id] = {
      class = object.class,
      fields = fields,
      links = tables.copy(role.links),
      entities = entities,
    }
    return true
  end

  --- Spawns, changes and removes entities until they are those of the roles.
  ---@param placed table<integer, MapPlacement> by each object's id, which this keeps up to date
  ---@param roles MapRole[]
  ---@param x number added to each object's place
  ---@param y number
  function map_entities.match(placed, roles, x, y)
    local wanted, changed = {}, {}
    for _, role in ipairs(roles) do
      wanted[role.object.id] = true
    end
    for id, placement in tables.sorted_pairs(placed) do
      if not wanted[id] then
        remove(placement.entities)
        placed[id] = nil
      end
    end
    for _, role in ipairs(roles) do
      changed[role.object.id] = place_object(role, placed, x, y)
    end
    for _, role in ipairs(roles) do
      link(role, placed, changed)
    end
  end

  return map_entities
end)
