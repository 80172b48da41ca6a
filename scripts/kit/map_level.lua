-- The map in play, as its record and today's files make it. It can be made again at any time.
local TileLayer = require("kit.map_layers")
local cells = require("tiled.cells")
local check = require("util.check")
local chunks = require("kit.map_chunks")
local fitting = require("tiled.fitting")
local map_tiles = require("kit.map_tiles")
local tables = require("util.tables")
local walls = require("tiled.walls")

--- All of a map's state. A loaded map is the first stamp on a map with no plan.
---@class MapRecord
---@field name string
---@field plan MapPlan?
---@field stamps Stamp[]
---@field palette TileName[] the tiles that scripts have set
---@field edits table<string, table<integer, string>> by layer and chunk, where they set them
---@field walls table<string, table<integer, string>> by layer and chunk, the entities

---@class Stamp
---@field name string a map's
---@field column integer
---@field row integer
---@field over boolean whether it leaves the tiles on other layers
---@field is_replaced boolean? by a later one, so that it only keeps its layers in order
---@field objects table<integer, MapPlacement> by id
---@field walls string the entities for its objects' walls

--- Its gids are its own. Its `layers` are TileLayers, and for objects and images copies with a `stamp`.
---@class Level: Map, TileStock
---@field record MapRecord
---@field overhang number how far a tile may reach outside its cell
---@field extent CellGrid round all of its tiles
---@field tile_layers TileLayer[] from the bottom
---@field layers_by_name table<string, TileLayer[]>
---@field patches table<integer, TilePatch[]> by chunk
---@field patch_of table<Stamp, TilePatch>
---@field stale (TileLayer|integer)[] each layer and chunk whose walls are out of date
---@field palette_gids integer[]
---@field entries table<any, integer> places in the palette, by the ids and names that scripts gave
---@field private entries_by_key table<string, integer>
---@field private numbers table<MapTile, integer>
---@field private tile_count integer
---@field private renumberings table<Map, table<integer, integer>>
---@field private whole_cell MapWall[]
local Level = {}
Level.__index = Level

Level.MOST_STAMPS = 65536

local PLAIN_LAYER = { x = 0, y = 0, parallax_x = 1, parallax_y = 1, opacity = 1, tint = 0xffffff }
local NO_WALLS = {}

---@param tile MapTile?
---@param flips integer
---@return integer gid
function Level:gid_of(tile, flips)
  if not tile then return 0 end
  if not self.numbers[tile] then
    self.tile_count = self.tile_count + 1
    self.numbers[tile] = self.tile_count
  end
  local gid = self.numbers[tile] + flips
  self.tiles[gid] = tile
  self.overhang = math.max(self.overhang, fitting.overhang(self, gid))
  return gid
end

---@param name TileName
---@return integer gid
function Level:gid_named(name) return self:gid_of(map_tiles.find(self, name), map_tiles.flips(name)) end

---@param entry integer
function Level:learn(entry)
  local name = self.record.palette[entry]
  self.entries_by_key[map_tiles.key(name)], self.palette_gids[entry] = entry, self:gid_named(name)
end

--- Adds it to the palette if it is new.
---@param given any a tile, as a script gives it
---@return integer entry
function Level:entry_of(given)
  local name, palette = map_tiles.name(self, given), self.record.palette
  local entry = self.entries_by_key[map_tiles.key(name)] or #palette + 1
  if entry == TileLayer.CLEARED then
    check.fail("scripts may set at most %d different tiles in a map", entry - 1)
  end
  if not palette[entry] then
    palette[entry] = tables.copy(name)
    self:learn(entry)
  end
  if type(given) ~= "table" then self.entries[given] = entry end
  return entry
end

---@param layer TileLayer
---@param gid integer
---@return MapWall[]
function Level:find_walls(layer, gid)
  local tile, found = self.tiles[gid], NO_WALLS
  if tile and walls.is_solid(layer, tile) then
    found = tile.figures[1] and fitting.walls(fitting.in_cell(self, gid)) or self.whole_cell
  end
  layer.cell_walls[gid] = found
  return found
end

---@param look table
---@return TileLayer
function Level:add_tile_layer(look)
  local namesakes = self.layers_by_name[look.name] or {}
  local layer = TileLayer.new(tables.assign({}, look), #namesakes + 1 .. " " .. look.name, self)
  self.layers_by_name[look.name], namesakes[#namesakes + 1] = namesakes, layer
  table.insert(self.tile_layers, layer)
  table.insert(self.layers, layer)
  return layer
end

--- A stamp's layer joins one of its name, unless that would move its tiles or change their walls.
---@param look MapLayer
---@param taken table<TileLayer, any>
---@return TileLayer
function Level:layer_like(look, taken)
  for _, layer in ipairs(self.layers_by_name[look.name] or {}) do
    local is_alike = layer.solid == look.solid and layer.above == look.above
    if is_alike and layer.x == look.x and layer.y == look.y and not taken[layer] then
      return layer
    end
  end
  return self:add_tile_layer(look)
end

---@param source Map
---@return table<integer, integer> gids the level's, by the map's
function Level:renumbering(source)
  if self.renumberings[source] then return self.renumberings[source] end
  local gids = {}
  for gid, tile in pairs(source.tiles) do
    gids[gid] = self:gid_of(tile, gid - gid % cells.FLIP_DIAGONAL)
  end
  tables.extend(self.tilesets, source.tilesets)
  self.renumberings[source] = gids
  return gids
end

--- Takes in one of the record's stamps.
---@param stamp Stamp
---@return integer[] keys of the chunks that it touches
function Level:add(stamp)
  local stage = self.defs.maps[stamp.name]
  if not stage then return {} end
  local patch, grids = { grids = {}, gids = self:renumbering(stage.map) }, {}
  for _, layer in ipairs(stage.map.layers) do
    if layer.grid then
      local grid = tables.assign({}, layer.grid)
      grid.left, grid.top = grid.left + stamp.column, grid.top + stamp.row
      patch.grids[self:layer_like(layer, patch.grids)], grids[#grids + 1] = grid, grid
    elseif not stamp.is_replaced and (layer.sprite or layer.objects and layer.objects[1]) then
      table.insert(self.layers, tables.assign({ stamp = stamp }, layer))
    end
  end
  if stamp.is_replaced then return {} end
  patch.clears, self.patch_of[stamp] = stamp.over and {} or grids, patch
  self.extent = cells.enclose({ self.extent, cells.enclose(grids) })
  local keys, seen = {}, {}
  for _, grid in ipairs(grids) do
    for _, key in ipairs(chunks.under(grid)) do
      if not seen[key] then
        seen[key], keys[#keys + 1], self.patches[key] = true, key, self.patches[key] or {}
        table.insert(self.patches[key], patch)
      end
    end
  end
  return keys
end

--- Where a stamp's objects and images lie, from where its map has them.
---@param stamp Stamp
---@return number x
---@return number y
function Level:offset(stamp) return stamp.column * self.tile_width, stamp.row * self.tile_height end

--- Has all the walls of tiles looked at again.
function Level:mark_all_stale()
  for _, layer in ipairs(self.tile_layers) do
    local keys = tables.assign({}, self.record.walls[layer.key])
    tables.assign(tables.assign(keys, layer.saved), layer.unsaved)
    for key, patches in pairs(self.patches) do
      for _, patch in ipairs(patches) do
        keys[key] = keys[key] or patch.grids[layer]
      end
    end
    tables.assign(keys, layer.fill ~= 0 and tables.positions(chunks.under(self.area)) or nil)
    for key in tables.sorted_pairs(keys) do
      layer:mark_stale(key)
    end
  end
end

---@param plan MapPlan
---@return table
local function blank_map(plan)
  local map = tables.assign({ parallax_origin_x = 0, parallax_origin_y = 0 }, plan)
  map.area = { left = 0, top = 0, columns = plan.columns, rows = plan.rows }
  return map
end

---@param plan MapPlan
function Level:lay_out(plan)
  for _, wanted in ipairs(plan.tilesets) do
    self.tilesets[#self.tilesets + 1] = map_tiles.tileset(self, wanted.source, wanted.name)
  end
  for _, wanted in ipairs(plan.layers) do
    local layer = self:add_tile_layer(tables.assign(tables.assign({}, PLAIN_LAYER), wanted))
    layer.fill = wanted.fill and self:gid_named(wanted.fill) or 0
  end
end

---@param record MapRecord
---@param defs Definitions
---@return Level? level nil if the file that it was loaded from has gone
function Level.new(record, defs)
  local plan, stage = record.plan, defs.maps[record.name]
  if not plan and not stage then return nil end
  local level = setmetatable(plan and blank_map(plan) or tables.assign({}, stage.map), Level)
  level.record, level.defs, level.own = record, defs, plan and plan.tiles or {}
  level.extent, level.overhang, level.tile_count = level.area, 0, 0
  level.layers, level.tile_layers, level.layers_by_name, level.tilesets = {}, {}, {}, {}
  level.tiles, level.numbers, level.renumberings = {}, {}, {}
  level.patches, level.patch_of, level.stale = {}, {}, {}
  level.palette_gids, level.entries, level.entries_by_key = {}, {}, {}
  level.whole_cell = { { x = 0, y = 0, width = level.tile_width, height = level.tile_height } }
  if plan then level:lay_out(plan) end
  for _, stamp in ipairs(record.stamps) do
    level:add(stamp)
  end
  for entry = 1, #record.palette do
    level:learn(entry)
  end
  return level
end

return Level
