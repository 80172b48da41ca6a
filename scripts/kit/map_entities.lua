-- Keeps the world's entities in step with the loaded map. `session.map` records what was spawned.
local C = require("native")
local check = require("util.check")
local guard = require("lang.guard")
local maps = require("defs.maps")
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
  local faults = require("world.faults")(session)
  local handles = require("world.handles")(session)

  local map_entities = {}

  ---@return Stage? stage the loaded one, unless its file has gone
  function map_entities.stage() return session.map and session.defs.maps[session.map.name] or nil end

  ---@param object MapObject of the loaded map
  ---@return MapPlacement?
  function map_entities.placement(object) return session.map.objects[object.id] end

  ---@param name string
  ---@param x number
  ---@param y number
  ---@param overrides table<string, any>
  ---@return Entity[]
  local function spawn(name, x, y, overrides)
    local spawned = factories.spawn(name, x, y, -1, tables.copy(overrides))
    return handles.is(spawned) and { spawned } or spawned or {}
  end

  ---@param boxes MapBox[]
  local function place_walls(boxes)
    local record = session.map --[[@as table]]
    local hash = C.hash_bytes("", 0, 0)
    for _, box in ipairs(boxes) do
      local written = ("%a %a %a %a"):format(box.x, box.y, box.width, box.height)
      hash = C.hash_bytes(written, #written, hash)
    end
    if record.layout == bit.tohex(hash) then return end
    remove(record.walls)
    record.walls, record.layout = {}, bit.tohex(hash)
    for _, box in ipairs(boxes) do
      local x, y, size =
        box.x + box.width / 2, box.y + box.height / 2, { width = box.width, height = box.height }
      tables.extend(record.walls, spawn(maps.WALL.name, x, y, size))
    end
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
  ---@return boolean has_changed
  local function place_object(role, placed)
    local object, old = role.object, placed[role.object.id]
    local fields = tables.assign({ x = object.x, y = object.y }, tables.copy(role.overrides))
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
      entities = spawn(object.class, object.x, object.y, role.overrides)
    end
    placed[object.id] = {
      class = object.class,
      fields = fields,
      links = tables.copy(role.links),
      entities = entities,
    }
    return true
  end

  ---@param roles MapRole[]
  local function place_objects(roles)
    local placed, wanted, changed = session.map.objects, {}, {}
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
      changed[role.object.id] = place_object(role, placed)
    end
    for _, role in ipairs(roles) do
      link(role, placed, changed)
    end
  end

  ---@param stage Stage?
  local function match(stage)
    place_walls(stage and stage.walls or {})
    place_objects(stage and stage.roles or {})
    for _, note in ipairs(stage and stage.notes or {}) do
      faults.warn(note)
    end
  end

  --- Takes out the loaded map, with all that it spawned.
  function map_entities.unload()
    if session.map then match(nil) end
    session.map = false
  end

  ---@param name any
  function map_entities.load(name)
    local stage = check.known(session.defs.maps, name, "map")
    map_entities.unload()
    session.map = { name = name, walls = {}, objects = {} }
    match(stage)
  end

  --- Catches up with the map's file. If that is as it was, nothing changes.
  function map_entities.follow()
    -- A damaged save can hold anything.
    if session.map and type(session.map.objects) ~= "table" then session.map = false end
    if not session.map then return end
    local stage, name = map_entities.stage(), tostring(session.map.name)
    if not stage then
      faults.warn(('the map "%s" is gone, so it has left the world'):format(name))
    end
    local fault = session:run(guard.task("maps/" .. name, "loading the map", 8), match, stage)
    if fault then faults.report(fault) end
  end

  return map_entities
end)
