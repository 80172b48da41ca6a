-- Reads one Tiled map into a flat list of layers, with its objects and walls.
local automapping = require("tiled.automapping")
local cells = require("tiled.cells")
local objects = require("tiled.objects")
local properties = require("tiled.properties")
local text = require("util.text")
local tilesets = require("tiled.tilesets")
local walls = require("tiled.walls")

--- A layer, with all that it takes from the groups round it.
---@class MapLayer
---@field name string
---@field x number
---@field y number
---@field parallax_x number
---@field parallax_y number
---@field opacity number 0 if it is hidden
---@field tint integer
---@field solid boolean
---@field above boolean whether it is drawn over the entities
---@field grid CellGrid a tile layer's
---@field objects MapObject[]? an object layer's that show a tile, in the order to draw them
---@field sprite string? an image layer's
---@field repeats_x boolean?
---@field repeats_y boolean?
---@field stamp Stamp? in play, the one that an object or image layer came with

---@class Map
---@field area CellGrid
---@field tile_width integer
---@field tile_height integer
---@field parallax_origin_x number
---@field parallax_origin_y number
---@field leftwards boolean the order in which tiles are drawn
---@field upwards boolean
---@field background integer?
---@field properties table<string, any>
---@field layers MapLayer[] from the bottom
---@field tiles table<integer, MapTile> by each gid that a tile layer uses
---@field tilesets Tileset[]
---@field is_infinite boolean
---@field objects MapObject[]
---@field walls MapWall[] those of its objects

---@class MapReading
---@field map Map
---@field documents MapDocuments
---@field find_tile TileFinder
---@field cells_left integer
---@field ids table<integer, boolean>

local reader = {}

local MOST_LAYERS, MOST_OBJECTS, MOST_TILESETS, DEEPEST_GROUP = cells.MOST_LAYERS, 20000, 1000, 32
local TOP = { x = 0, y = 0, parallax_x = 1, parallax_y = 1, opacity = 1, tint = 0xffffff }

---@param first integer
---@param second integer
---@return integer
local function multiply_colors(first, second)
  local product = 0
  for shift = 0, 16, 8 do
    local a, b = bit.band(bit.rshift(first, shift), 255), bit.band(bit.rshift(second, shift), 255)
    product = product + bit.lshift(math.floor(a * b / 255 + 0.5), shift)
  end
  return product
end

---@param node MapNode
---@param group MapLayer
---@return MapLayer
local function inherit(node, group)
  local own, tint, alpha = properties.read(node), node:color("tintcolor")
  local opacity = node:boolean("visible", true) and node:number("opacity", 1, 0, 1) or 0
  return {
    name = node:string("name", ""),
    x = group.x + node:number("offsetx", 0),
    y = group.y + node:number("offsety", 0),
    parallax_x = group.parallax_x * node:number("parallaxx", 1, -100, 100),
    parallax_y = group.parallax_y * node:number("parallaxy", 1, -100, 100),
    opacity = group.opacity * opacity * alpha,
    tint = multiply_colors(group.tint, tint or 0xffffff),
    solid = group.solid or properties.is_on(own, "solid"),
    above = group.above or properties.is_on(own, "above"),
  }
end

---@type table<string, fun(reading: MapReading, node: MapNode, layer: MapLayer)>
local READERS = {}

function READERS.tilelayer(reading, node, layer)
  local map, grid = reading.map, cells.read(node, reading.map.is_infinite, reading.cells_left)
  layer.grid, reading.cells_left = grid, reading.cells_left - grid.columns * grid.rows
  for index = 0, grid.columns * grid.rows - 1 do
    local gid = grid.gids[index]
    if bit.band(gid, cells.NUMBER) ~= 0 and not map.tiles[gid] then
      map.tiles[gid] = reading.find_tile(gid, node)
    end
  end
end

function READERS.objectgroup(reading, node, layer)
  local map, depth = reading.map, {}
  layer.objects = {}
  local is_by_height = node:get("draworder") ~= "index"
  for position, object_node in ipairs(node:children("objects")) do
    if #map.objects == MOST_OBJECTS then
      object_node:fail("the map has more than %d objects", MOST_OBJECTS)
    end
    local object = objects.read(object_node, layer, reading.find_tile, reading.documents)
    -- Old maps have no ids, and a hand-made copy repeats one.
    if object.id == 0 or reading.ids[object.id] then object.id = -#map.objects - 1 end
    reading.ids[object.id] = true
    table.insert(map.objects, object)
    if object.tile and object.visible then table.insert(layer.objects, object) end
    depth[object] = { is_by_height and object_node:number("y", 0) or 0, position }
    walls.add_object(map, layer, object, object_node)
  end
  table.sort(layer.objects, function(a, b)
    local key = depth[a][1] == depth[b][1] and 2 or 1
    return depth[a][key] < depth[b][key]
  end)
end

function READERS.imagelayer(reading, node, layer)
  layer.sprite = node:string("image", "") ~= "" and reading.documents:image(node).sprite or nil
  layer.repeats_x, layer.repeats_y = node:boolean("repeatx", false), node:boolean("repeaty", false)
end

---@param reading MapReading
---@param parent MapNode
---@param group MapLayer
---@param depth integer
local function read_layers(reading, parent, group, depth)
  if depth > DEEPEST_GROUP then parent:fail("groups go more than %d deep", DEEPEST_GROUP) end
  local map = reading.map
  for _, node in ipairs(parent:children("layers")) do
    local kind, layer = node:string("type"), inherit(node, group)
    if kind == "group" then
      read_layers(reading, node, layer, depth + 1)
    elseif not READERS[kind] then
      node:fail("%s is not a type of layer", text.describe(kind))
    elseif #map.layers == MOST_LAYERS then
      node:fail("the map has more than %d layers", MOST_LAYERS)
    else
      READERS[kind](reading, node, layer)
      table.insert(map.layers, layer)
    end
    if #map.walls > walls.MOST then node:fail("the map needs more than %d walls", walls.MOST) end
  end
end

---@param root MapNode
---@param reading MapReading
---@return CellGrid
local function area_of(root, reading)
  if not reading.map.is_infinite then return cells.area(root, false) end
  local grids = {}
  for _, layer in ipairs(reading.map.layers) do
    grids[#grids + 1] = layer.grid
  end
  return cells.enclose(grids)
end

--- Raises an error that starts with the file and place.
---@param path string
---@param documents MapDocuments
---@return Map
function reader.read(path, documents)
  local root = documents:open(path, "map")
  documents.holds_rules = automapping.has_rule_layers(root)
  local orientation, order = root:string("orientation"), root:string("renderorder", "")
  if orientation ~= "orthogonal" then
    root:fail("the map is %s; only orthogonal maps are supported", text.describe(orientation))
  end
  ---@type any
  local map = { layers = {}, tiles = {}, objects = {}, walls = {} }
  map.tile_width = root:integer("tilewidth", nil, 1, tilesets.LONGEST_SIDE)
  map.tile_height = root:integer("tileheight", nil, 1, tilesets.LONGEST_SIDE)
  map.parallax_origin_x = root:number("parallaxoriginx", 0)
  map.parallax_origin_y = root:number("parallaxoriginy", 0)
  map.leftwards, map.upwards = order:find("^left") ~= nil, order:find("up$") ~= nil
  map.background, map.properties = root:color("backgroundcolor"), properties.read(root)
  local listed = root:children("tilesets")
  if #listed > MOST_TILESETS then root:fail("the map has more than %d tilesets", MOST_TILESETS) end
  local reading = { map = map, documents = documents, cells_left = cells.MOST, ids = {} }
  reading.find_tile, map.tilesets = tilesets.finder(listed, documents)
  map.is_infinite = root:boolean("infinite", false)
  read_layers(reading, root, TOP --[[@as MapLayer]], 0)
  map.area = area_of(root, reading)
  return map
end

return reader
