-- Checks the options of `map.create`, and makes of them plain data that a save can hold.
local cells = require("tiled.cells")
local check = require("util.check")
local map_tiles = require("kit.map_tiles")
local tables = require("util.tables")
local text = require("util.text")
local tilesets = require("tiled.tilesets")

---@class MapPlan
---@field columns integer
---@field rows integer
---@field tile_width integer
---@field tile_height integer
---@field background integer?
---@field properties table<string, any>
---@field tilesets { source: string, name: string }[]
---@field tiles table<string|integer, TileName>
---@field layers { name: string, solid: boolean, above: boolean, fill: TileName? }[]

local map_plan = {}

local OPTIONS = tables.positions({
  "name",
  "columns",
  "rows",
  "tile_size",
  "tile_width",
  "tile_height",
  "tilesets",
  "tiles",
  "layers",
  "fill",
  "background",
  "properties",
})
local OF_LAYERS = tables.positions({ "name", "solid", "above", "fill" })
local DEFAULT_TILE_SIZE = 16

---@param value any
---@param what string
---@return any[]
local function list_of(value, what)
  if type(value) == "string" then return { value } end
  if not tables.is_list(value) then check.refuse(value, what, "a list") end
  return value
end

---@param given any
---@param name_tile fun(tile: any): TileName
---@return table[]
local function layers_of(given, name_tile)
  local layers, seen = {}, {}
  for position, layer in ipairs(list_of(given, "layers")) do
    layer = type(layer) == "string" and { name = layer } or check.type(layer, "a layer", "table")
    local name = check.options(layer, OF_LAYERS, "a layer").name
    if seen[check.type(name, "a layer's name", "string")] then
      check.fail("two layers are named %s", text.describe(name))
    end
    seen[name] = true
    layers[position] = {
      name = name,
      solid = check.type(layer.solid or false, "a layer's solid", "boolean"),
      above = check.type(layer.above or false, "a layer's above", "boolean"),
      fill = layer.fill and name_tile(layer.fill) or nil,
    }
  end
  check.integer(#layers, "the number of layers", 1, cells.MOST_LAYERS)
  return layers
end

---@param given any
---@param name_tile fun(tile: any): TileName
---@return table<string|integer, TileName>
local function own_tiles(given, name_tile)
  local own, keys = {}, {}
  for key in next, check.type(given, "tiles", "table") do
    if type(key) ~= "string" then check.integer(key, "a key of tiles", 0, cells.NUMBER) end
    keys[#keys + 1] = key
  end
  -- So that the same mistake is the first on every run.
  table.sort(keys, function(a, b) return type(a) .. a < type(b) .. b end)
  for _, key in ipairs(keys) do
    own[key] = name_tile(given[key])
    if not own[key].source then own[key][type(key) == "string" and "name" or "id"] = key end
  end
  return own
end

--- All that options and saves have in common but tiles.
---@param given table
---@param width any of a tile
---@param height any
---@return any plan
local function outline_of(given, width, height)
  return {
    columns = check.integer(given.columns, "columns", 1, cells.FARTHEST),
    rows = check.integer(given.rows, "rows", 1, cells.FARTHEST),
    tile_width = check.integer(width, "a tile's width", 1, tilesets.LONGEST_SIDE),
    tile_height = check.integer(height, "a tile's height", 1, tilesets.LONGEST_SIDE),
    background = given.background and check.color(given.background, "background") or nil,
    properties = map_tiles.properties(given.properties or {}, "the map's properties"),
    tilesets = {},
  }
end

---@param options any
---@param defs Definitions
---@return MapPlan
function map_plan.of_options(options, defs)
  options = check.options(options, OPTIONS, "map.create")
  local stock = { defs = defs, tilesets = {}, own = {} }
  local function name_tile(tile) return map_tiles.name(stock, tile) end
  for _, name in ipairs(list_of(options.tilesets or {}, "tilesets")) do
    tables.extend(stock.tilesets, check.known(defs.tileset_names, name, "tileset"))
  end
  local first = stock.tilesets[1] or { width = DEFAULT_TILE_SIZE, height = DEFAULT_TILE_SIZE }
  local plan = outline_of(
    options,
    options.tile_width or options.tile_size or first.width,
    options.tile_height or options.tile_size or first.height
  )
  for position, tileset in ipairs(stock.tilesets) do
    plan.tilesets[position] = { source = tileset.source, name = tileset.name }
  end
  plan.tiles = own_tiles(options.tiles or {}, name_tile)
  stock.own = plan.tiles
  plan.layers = layers_of(options.layers or "ground", name_tile)
  if options.fill then plan.layers[1].fill = name_tile(options.fill) end
  -- A restore copies it in this way too, and a hash tells a shared table from a copy.
  return map_plan.checked(plan)
end

--- Copies a plan, and raises an error if it makes no sense.
---@param stored any
---@return MapPlan
function map_plan.checked(stored)
  local plan = outline_of(stored, stored.tile_width, stored.tile_height)
  for position, tileset in ipairs(stored.tilesets) do
    plan.tilesets[position] = {
      source = check.type(tileset.source, "a source", "string"),
      name = check.type(tileset.name, "a name", "string"),
    }
  end
  plan.tiles = own_tiles(stored.tiles, map_tiles.checked)
  plan.layers = layers_of(stored.layers, map_tiles.checked)
  if plan.columns * plan.rows * #plan.layers > cells.MOST then
    check.fail("the map's layers have more than %d cells in all", cells.MOST)
  end
  return plan
end

return map_plan
