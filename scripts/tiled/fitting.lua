-- Where a tile's picture and its collision shapes lie, in a cell or on an object.
local cells = require("tiled.cells")
local figures = require("tiled.figures")
local maths = require("lang.maths")

--- A tile's picture, about its centre. Its size is as it lies after any diagonal flip.
---@class TileFit: MapShape
---@field tile MapTile
---@field gid integer which says how it is flipped

local fitting = {}

--- Sizes a tile to a rectangle, as its tileset says. The place is from the rectangle's centre.
---@param tile MapTile
---@param gid integer
---@param room_width number
---@param room_height number
---@return TileFit
local function fit_into(tile, gid, room_width, room_height)
  local tileset, width, height = tile.tileset, room_width, room_height
  local own_width, own_height = math.max(tile.width, 1), math.max(tile.height, 1)
  if tileset.keeps_aspect then
    local scale = math.min(width / own_width, height / own_height)
    width, height = own_width * scale, own_height * scale
  end
  local x, y = tileset.offset_x * width / own_width, tileset.offset_y * height / own_height
  if select(3, cells.flips(gid)) then
    -- The rectangle turns too, and keeps its bottom left corner.
    local shift = (room_height - room_width) / 2
    x, y, width, height = x + shift, y + shift, height, width
  end
  return { tile = tile, gid = gid, x = x, y = y, width = width, height = height, angle = 0 }
end

--- A tile stands on its cell's bottom left corner. The place is from the cell's top left.
---@param map Map
---@param gid integer one of `map.tiles`
---@param frame MapTile? what it shows, if it is animated
---@return TileFit
function fitting.in_cell(map, gid, frame)
  local tile = map.tiles[gid]
  local width, height = tile.width, tile.height
  if tile.tileset.fills_cell then
    width, height = map.tile_width, map.tile_height
  end
  local fit = fit_into(frame or tile, gid, width, height)
  fit.x, fit.y = fit.x + width / 2, fit.y + map.tile_height - height / 2
  return fit
end

--- How far a tile's picture reaches outside its cell.
---@param map Map
---@param gid integer one of `map.tiles`
---@return number
function fitting.overhang(map, gid)
  local fit = fitting.in_cell(map, gid)
  local across = math.abs(fit.x - map.tile_width / 2) + (fit.width - map.tile_width) / 2
  local down = math.abs(fit.y - map.tile_height / 2) + (fit.height - map.tile_height) / 2
  return math.max(across, down)
end

--- Moves a shape that is placed from an object's centre into the world.
---@param shape MapShape
---@param object MapObject
function fitting.carry(shape, object)
  local cos, sin, x, y = maths.cos(object.angle), maths.sin(object.angle), shape.x, shape.y
  shape.x, shape.y = object.x + x * cos - y * sin, object.y + x * sin + y * cos
  shape.angle = object.angle
end

--- The place is from the object's centre, before it is turned.
---@param object MapObject with a tile
---@param frame MapTile? what it shows, if it is animated
---@return TileFit
function fitting.on_object(object, frame)
  return fit_into(frame or object.tile --[[@as MapTile]], object.gid, object.width, object.height)
end

--- How much the picture is stretched, as it lies.
---@param fit TileFit
---@return number across
---@return number down
function fitting.scales(fit)
  local width, height = math.max(fit.tile.width, 1), math.max(fit.tile.height, 1)
  if select(3, cells.flips(fit.gid)) then return fit.width / height, fit.height / width end
  return fit.width / width, fit.height / height
end

--- The tile's collision shapes, stretched, flipped and turned as its picture is.
---@param fit TileFit
---@return MapWall[]
function fitting.walls(fit)
  local across, down, is_turned = cells.flips(fit.gid)
  local scale_x, scale_y = fitting.scales(fit)
  local cos, sin = maths.cos(fit.angle), maths.sin(fit.angle)
  return figures.walls(fit.tile.figures, function(x, y)
    if is_turned then
      x, y = y, x
    end
    x, y = x * scale_x - fit.width / 2, y * scale_y - fit.height / 2
    x, y = across and -x or x, down and -y or y
    return fit.x + x * cos - y * sin, fit.y + x * sin + y * cos
  end)
end

return fitting
