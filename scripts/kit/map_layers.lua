-- One tile layer of the map in play. A cell shows its fill, then each stamp over it in turn, then what
-- a script set there. Only the last is state: a chunk is worked out when it is first needed.
local chunks = require("kit.map_chunks")
local ffi = require("ffi")

--- A stamp's tiles, where they lie.
---@class TilePatch
---@field grids table<TileLayer, CellGrid>
---@field clears CellGrid[] wherever one of these has a tile, what was on any layer goes
---@field gids table<integer, integer> the level's, by the stamped map's

---@class TileLayer: MapLayer
---@field key string what a save knows it by
---@field level Level
---@field fill integer a gid
---@field saved table<integer, string> by chunk, for each cell a place in the palette or 0
---@field unsaved table<integer, any> the same as arrays, for chunks that have changed since
---@field gids table<integer, any> by chunk
---@field cell_walls table<integer, MapWall[]> by gid
---@field is_stale table<integer, boolean> by chunk, whether its walls are out of date
local TileLayer = {}
TileLayer.__index = TileLayer

TileLayer.CLEARED, TileLayer.SAVED_BYTES = 0xffff, 2 * chunks.CELLS

local Gids, Edits = ffi.typeof("uint32_t[$]", chunks.CELLS), ffi.typeof("uint16_t[$]", chunks.CELLS)
local NONE = {}

---@param look MapLayer which this takes over
---@param key string
---@param level Level
---@return TileLayer
function TileLayer.new(look, key, level)
  local layer = setmetatable(look, TileLayer) --[[@as TileLayer]]
  layer.key, layer.level, layer.fill, layer.grid = key, level, 0, nil
  layer.saved, layer.unsaved = level.record.edits[key] or {}, {}
  layer.gids, layer.cell_walls, layer.is_stale = {}, {}, {}
  return layer
end

--- Zeroes the cells of a chunk where a grid has a tile.
---@param values any
---@param key integer
---@param grid CellGrid
local function clear_under(values, key, grid)
  chunks.each_row(key, grid, function(to, from, count)
    for index = 0, count - 1 do
      if grid.gids[from + index] ~= 0 then values[to + index] = 0 end
    end
  end)
end

---@param gids any
---@param key integer
---@param patch TilePatch
function TileLayer:apply(gids, key, patch)
  for _, grid in ipairs(patch.clears) do
    clear_under(gids, key, grid)
  end
  local grid, renumbered = patch.grids[self], patch.gids
  if not grid then return end
  chunks.each_row(key, grid, function(to, from, count)
    for index = 0, count - 1 do
      gids[to + index] = renumbered[grid.gids[from + index]] or gids[to + index]
    end
  end)
end

---@param key integer
---@return any gids
function TileLayer:compose(key)
  local gids, level, fill = Gids(), self.level, self.fill
  if fill ~= 0 then
    chunks.each_row(key, level.area, function(to, _, count)
      for index = to, to + count - 1 do
        gids[index] = fill
      end
    end)
  end
  for _, patch in ipairs(level.patches[key] or NONE) do
    self:apply(gids, key, patch)
  end
  local edits = self.unsaved[key]
    or self.saved[key] and ffi.cast("const uint16_t *", self.saved[key])
  for index = 0, edits and chunks.CELLS - 1 or -1 do
    if edits[index] ~= 0 then gids[index] = level.palette_gids[edits[index]] or 0 end
  end
  self.gids[key] = gids
  return gids
end

---@param key integer
---@return any gids
function TileLayer:chunk(key) return self.gids[key] or self:compose(key) end

---@param column integer
---@param row integer
---@return integer gid 0 if there is no tile
function TileLayer:at(column, row)
  local extent = self.level.extent
  local across, down = column - extent.left, row - extent.top
  if across < 0 or down < 0 or across >= extent.columns or down >= extent.rows then return 0 end
  local key, index = chunks.find(column, row)
  return self:chunk(key)[index]
end

---@param key integer
---@return any edits
function TileLayer:open(key)
  local edits = Edits()
  if self.saved[key] then ffi.copy(edits, self.saved[key], TileLayer.SAVED_BYTES) end
  self.unsaved[key] = edits
  return edits
end

---@param key integer
function TileLayer:mark_stale(key)
  if self.is_stale[key] then return end
  local stale = self.level.stale
  self.is_stale[key], stale[#stale + 1], stale[#stale + 2] = true, self, key
end

---@param gid integer
---@return MapWall[] walls from the cell's top left; the same table for gids that fill it alike
function TileLayer:walls_of(gid) return self.cell_walls[gid] or self.level:find_walls(self, gid) end

---@param column integer in the map
---@param row integer
---@param entry integer a place in the palette, or CLEARED
function TileLayer:set(column, row, entry)
  local key, index = chunks.find(column, row)
  local gids, edits = self:chunk(key), self.unsaved[key] or self:open(key)
  local before, gid = gids[index], self.level.palette_gids[entry] or 0
  gids[index], edits[index] = gid, entry
  if self:walls_of(before) ~= self:walls_of(gid) then self:mark_stale(key) end
end

--- Lets a new stamp show in a chunk, over what scripts have set.
---@param key integer
---@param patch TilePatch
function TileLayer:give_way(key, patch)
  local grids = patch.clears[1] and patch.clears or { patch.grids[self] }
  if not grids[1] then return end
  local edits = self.unsaved[key] or self.saved[key] and self:open(key)
  for _, grid in ipairs(edits and grids or NONE) do
    clear_under(edits, key, grid)
  end
  self.gids[key] = nil
  self:mark_stale(key)
end

--- Brings the level's record up to date.
function TileLayer:save()
  if not next(self.unsaved) then return end
  for key, edits in pairs(self.unsaved) do
    self.saved[key] = ffi.string(edits, TileLayer.SAVED_BYTES)
  end
  self.unsaved, self.level.record.edits[self.key] = {}, self.saved
end

return TileLayer
