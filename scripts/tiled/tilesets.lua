-- Reads tilesets, and finds the tile that a number in a map stands for.
local automapping = require("tiled.automapping")
local cells = require("tiled.cells")
local check = require("util.check")
local figures = require("tiled.figures")
local properties = require("tiled.properties")
local shapes = require("tiled.shapes")
local tables = require("util.tables")

---@class Tileset
---@field name string
---@field source string its file, and if that is a map then its name there too
---@field sprite string? its one image, unless it is a collection of images
---@field width integer of a tile
---@field height integer
---@field margin integer
---@field spacing integer
---@field count number how many tiles its one image has, or had when the tileset was saved
---@field offset_x number
---@field offset_y number
---@field anchor { x: number, y: number } of objects that show its tiles
---@field fills_cell boolean whether its tiles are stretched to the map's grid
---@field keeps_aspect boolean whether a tile keeps its shape, in the middle of a larger space
---@field tiles table<integer, MapTile> those that it describes, or that have been asked for

---@class MapTile
---@field id integer
---@field tileset Tileset
---@field sprite string
---@field left integer? in a collection, the part of its image that it shows
---@field top integer?
---@field width integer
---@field height integer
---@field class string?
---@field properties table<string, any>
---@field own TileName? for a tile that a script described, and that has only a class, properties and this
---@field figures MapFigure[] its collision shapes
---@field frames { tile: MapTile, ends: number }[]? its animation, in seconds

local tilesets = {}

tilesets.LONGEST_SIDE = 8192
local LONGEST_SIDE, NOTHING = tilesets.LONGEST_SIDE, {}
local KEEPS_ASPECT = { stretch = false, ["preserve-aspect-fit"] = true }

--- How many whole tiles an image holds.
---@param tileset Tileset
---@param image MapImage with a size, or the pixels of one
---@return integer columns
---@return integer rows
function tilesets.grid(tileset, image)
  local function along(side)
    local room = image[side] - tileset.margin + tileset.spacing
    return math.max(math.floor(room / (tileset[side] + tileset.spacing)), 0)
  end
  return along("width"), along("height")
end

---@param tileset Tileset
---@param id integer
---@return MapTile
local function add_tile(tileset, id)
  tileset.tiles[id] = {
    id = id,
    tileset = tileset,
    sprite = tileset.sprite,
    width = tileset.width,
    height = tileset.height,
    properties = NOTHING,
    figures = NOTHING,
  }
  return tileset.tiles[id]
end

---@param tileset Tileset
---@param id integer
---@return MapTile?
local function tile_of(tileset, id)
  return tileset.tiles[id] or tileset.sprite and id < tileset.count and add_tile(tileset, id) or nil
end
tilesets.tile = tile_of

---@param tileset Tileset
---@param node MapNode
---@param documents MapDocuments
---@return MapTile
local function describe_tile(tileset, node, documents)
  local tile = add_tile(tileset, node:integer("id", nil, 0, cells.NUMBER))
  if not tileset.sprite then
    local function length(key, default) return node:integer(key, default, 0, LONGEST_SIDE) end
    local image = documents:image(node)
    tile.sprite, tile.left, tile.top = image.sprite, length("x", 0), length("y", 0)
    tile.width = length("width", image.width or node:get("imagewidth", tile.width))
    tile.height = length("height", image.height or node:get("imageheight", tile.height))
  end
  tile.class, tile.properties, tile.figures = node:class(), properties.read(node), {}
  for _, object in ipairs(node:child("objectgroup"):children("objects")) do
    local shape = shapes.read(object, shapes.ANCHORS.topleft, 0, 0)
    tables.extend(tile.figures, figures.of(shape, object))
  end
  return tile
end

---@param tile MapTile
---@param node MapNode
local function animate(tile, node)
  local frames, seconds = {}, 0
  for position, frame in ipairs(node:children("animation")) do
    local id = frame:integer("tileid", nil, 0, cells.NUMBER)
    local shown = tile_of(tile.tileset, id) or frame:fail("the tileset has no tile %d", id)
    seconds = seconds + frame:number("duration", nil, 0) / 1000
    frames[position] = { tile = shown, ends = seconds }
  end
  tile.frames = seconds > 0 and frames or nil
end

--- The tiles that a tileset describes. Before Tiled 1.2, JSON kept them in objects, by id.
---@param node MapNode a tileset
---@return MapNode[]
local function tile_nodes(node)
  local tiles = node:get("tiles", NOTHING)
  if type(tiles) ~= "table" or tiles[1] ~= nil then return node:children("tiles") end
  local by_id, own = node:child("tiles"), node:child("tileproperties")
  local types, nodes = node:child("tilepropertytypes"), {}
  for _, id in ipairs(by_id:over(own):names()) do
    local apart = { id = id, properties = own:get(id), propertytypes = types:get(id) }
    table.insert(nodes, by_id:child(id):over(by_id:wrap(apart, id)))
  end
  return nodes
end

---@param node MapNode
---@param documents MapDocuments
---@return Tileset
local function read(node, documents)
  local offset, alignment = node:child("tileoffset"), node:get("objectalignment", "unspecified")
  local image = node:get("image") and documents:image(node) or nil
  local sprite = image and image.sprite
  local tileset = {
    name = node:string("name", ""),
    source = node.path,
    sprite = sprite,
    width = node:integer("tilewidth", nil, sprite and 1 or 0, LONGEST_SIDE),
    height = node:integer("tileheight", nil, sprite and 1 or 0, LONGEST_SIDE),
    margin = node:integer("margin", 0, 0, LONGEST_SIDE),
    spacing = node:integer("spacing", 0, 0, LONGEST_SIDE),
    count = node:integer("tilecount", 2 ^ 16, 0, 2 ^ 20),
    offset_x = offset:number("x", 0, -LONGEST_SIDE, LONGEST_SIDE),
    offset_y = offset:number("y", 0, -LONGEST_SIDE, LONGEST_SIDE),
    anchor = node:check(check.choice, shapes.ANCHORS, alignment, "objectalignment"),
    fills_cell = node:get("tilerendersize") == "grid",
    keeps_aspect = node:check(
      check.choice,
      KEEPS_ASPECT,
      node:get("fillmode", "stretch"),
      "fillmode"
    ),
    tiles = {},
  }
  if image and image.width then
    local columns, rows = tilesets.grid(tileset, image)
    tileset.count = math.max(tileset.count, columns * rows)
  else
    -- A damaged image has an error of its own.
    tileset.count = math.huge
  end
  local nodes, described = tile_nodes(node), {}
  for position, tile_node in ipairs(nodes) do
    described[position] = describe_tile(tileset, tile_node, documents)
  end
  for position, tile in ipairs(described) do
    animate(tile, nodes[position])
  end
  return tileset
end

--- Raises an error that starts with the file and place.
---@param path string
---@param documents MapDocuments
---@return Tileset
function tilesets.read_file(path, documents) return read(documents:open(path, "tileset"), documents) end

--- Finds a tile by its number, whatever its flips. It fails at `user` if there is none.
---@alias TileFinder fun(gid: integer, user: MapNode): MapTile

---@param nodes MapNode[] tilesets, or references to their files, each with its first number
---@param documents MapDocuments
---@return TileFinder
---@return Tileset[]
function tilesets.finder(nodes, documents)
  local ranges, listed, namesakes = {}, {}, {}
  for position, node in ipairs(nodes) do
    ranges[position] = { first = node:integer("firstgid", 1, 1, cells.NUMBER) }
    if not automapping.is_own_tileset(node) then
      local own = node:get("source") and documents:follow(node, "source", "tileset") or node
      own.tileset = own.tileset or read(own, documents)
      ranges[position].of, listed[#listed + 1] = own.tileset, own.tileset
      if own == node then
        local name = own.tileset.name
        namesakes[name] = (namesakes[name] or "") .. "#"
        own.tileset.source = node.path .. namesakes[name] .. name
      end
    end
  end
  local function find(gid, user)
    local number, found = bit.band(gid, cells.NUMBER), nil
    for _, range in ipairs(ranges) do
      if range.first <= number and (not found or range.first >= found.first) then found = range end
    end
    if found and not found.of then
      documents.holds_rules = true
      user:fail("it uses one of Tiled's automapping tiles")
    end
    return found and tile_of(found.of, number - found.first)
      or user:fail("it uses tile number %d, which is in none of the tilesets", number) --[[@as any]]
  end
  return find, listed
end

return tilesets
