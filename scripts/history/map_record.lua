-- Checks the map's record as a snapshot gives it back, since a damaged save can hold anything.
local Level = require("kit.map_level")
local TileLayer = require("kit.map_layers")
local cells = require("tiled.cells")
local check = require("util.check")
local chunks = require("kit.map_chunks")
local map_plan = require("kit.map_plan")
local map_tiles = require("kit.map_tiles")
local part = require("world.part")
local tables = require("util.tables")

---@param value any
---@return table
local function plain(value)
  assert(type(value) == "table" and not debug.getmetatable(value), "it is damaged")
  return value
end

---@param stored any
---@param convert fun(item: any): any
---@param most integer
---@return any[]
local function list_of(stored, convert, most)
  local list = {}
  for position, item in ipairs(plain(stored)) do
    list[check.integer(position, "a list's length", 1, most)] = convert(item)
  end
  return list
end

---@param stored any
---@param is_sound fun(content: string): boolean
---@return table<string, table<integer, string>>
local function by_layer_and_chunk(stored, is_sound)
  local layers = {}
  for layer, contents in pairs(plain(stored)) do
    layers[check.type(layer, "a layer", "string")] = tables.assign({}, plain(contents))
    for key, content in pairs(contents) do
      check.integer(key, "a chunk", 0, chunks.LAST_KEY)
      assert(type(content) == "string" and is_sound(content), "it is damaged")
    end
  end
  return layers
end

---@param session Session
return part(function(session)
  local handles = require("world.handles")(session)
  local map_walls = require("kit.map_walls")(session)

  local map_record = {}

  local function is_wall_set(content) return #content % map_walls.RECORD_BYTES == 0 end

  local function is_edits(content) return #content == TileLayer.SAVED_BYTES end

  ---@param stored any
  ---@return Entity[]
  local function entities_of(stored)
    return list_of(stored, function(item) return assert(handles.is(item)) and item end, math.huge)
  end

  ---@param stored any
  ---@return table<integer, MapPlacement>
  local function placements_of(stored)
    local placements = {}
    for id, placement in pairs(plain(stored)) do
      placements[check.integer(id, "an id", -2 ^ 31, 2 ^ 31)] = {
        class = check.type(plain(placement).class, "a class", "string"),
        fields = plain(placement.fields),
        links = plain(placement.links),
        entities = entities_of(placement.entities),
      }
    end
    return placements
  end

  ---@param stored any
  ---@return Stamp
  local function stamp_of(stored)
    assert(type(plain(stored).walls) == "string" and is_wall_set(stored.walls), "it is damaged")
    return {
      name = check.type(stored.name, "a name", "string"),
      column = check.integer(stored.column, "a column", -cells.FARTHEST, cells.FARTHEST),
      row = check.integer(stored.row, "a row", -cells.FARTHEST, cells.FARTHEST),
      over = stored.over == true,
      is_replaced = stored.is_replaced == true or nil,
      objects = placements_of(stored.objects),
      walls = stored.walls,
    }
  end

  --- Before 0.3 there was only the loaded map, with one list of its walls.
  ---@param stored table
  ---@return table
  local function upgraded(stored)
    local stamp = { name = stored.name, column = 0, row = 0, over = true, objects = stored.objects }
    stamp.walls = map_walls.set_of(entities_of(stored.walls))
    return { name = stored.name, stamps = { stamp }, palette = {}, edits = {}, walls = {} }
  end

  --- Raises an error if it makes no sense.
  ---@param stored any
  ---@return MapRecord|false
  function map_record.restore(stored)
    if not stored then return false end
    if plain(stored).stamps == nil then stored = upgraded(stored) end
    return {
      name = check.type(stored.name, "a name", "string"),
      plan = stored.plan and map_plan.checked(plain(stored.plan)) or nil,
      stamps = list_of(stored.stamps, stamp_of, Level.MOST_STAMPS),
      palette = list_of(stored.palette, map_tiles.checked, TileLayer.CLEARED - 1),
      edits = by_layer_and_chunk(stored.edits, is_edits),
      walls = by_layer_and_chunk(stored.walls, is_wall_set),
    }
  end

  return map_record
end)
