-- Turns a layer's solid tiles into few boxes: runs along each row, then equal runs downwards.
local cells = require("maps.cells")
local properties = require("maps.properties")
local tilesets = require("maps.tilesets")

local walls = {}

walls.MOST = 20000

---@param layer MapLayer
---@param tile MapTile
---@return boolean
function walls.is_solid(layer, tile)
  if tile.properties.solid == false then return false end
  return layer.solid or properties.is_on(tile.properties, "solid") or tile.boxes[1] ~= nil
end

--- What is solid in a cell, from its top left: the tile's collision shapes, or else all of it.
---@param map Map
---@param layer MapLayer
---@param gid integer
---@return MapBox[]
local function boxes_of(map, layer, gid)
  local tile, boxes = map.tiles[gid], {}
  if not tile or not walls.is_solid(layer, tile) then return boxes end
  if not tile.boxes[1] then
    return { { x = 0, y = 0, width = map.tile_width, height = map.tile_height } }
  end
  local across, down, is_turned = cells.flips(gid)
  local left, top, width, height = tilesets.place(tile, is_turned, map.tile_width, map.tile_height)
  local scale_x = (is_turned and height or width) / math.max(tile.width, 1)
  local scale_y = (is_turned and width or height) / math.max(tile.height, 1)
  for position, box in ipairs(tile.boxes) do
    local x, y, wide, tall =
      box.x * scale_x, box.y * scale_y, box.width * scale_x, box.height * scale_y
    if is_turned then
      x, y, wide, tall = y, x, tall, wide
    end
    x, y = across and width - x - wide or x, down and height - y - tall or y
    boxes[position] = { x = left + x, y = top + y, width = wide, height = tall }
  end
  return boxes
end

---@param map Map
---@param layer MapLayer
---@param row integer
---@param known table<integer, MapBox[]> by gid
---@return MapBox[] runs
local function runs_in_row(map, layer, row, known)
  local grid, runs, last = layer.grid, {}, nil
  for column = grid.left, grid.left + grid.columns - 1 do
    local gid = cells.at(grid, column, row)
    known[gid] = known[gid] or boxes_of(map, layer, gid)
    for _, box in ipairs(known[gid]) do
      local x, y = column * map.tile_width + box.x, row * map.tile_height + box.y
      if last and last.x + last.width == x and last.y == y and last.height == box.height then
        last.width = last.width + box.width
      else
        last = { x = x, y = y, width = box.width, height = box.height }
        runs[#runs + 1] = last
      end
    end
    if #runs > walls.MOST then break end
  end
  return runs
end

--- Adds to `map.walls`, and stops once that is past the limit.
---@param map Map
---@param layer MapLayer with a grid
function walls.add_tiles(map, layer)
  local known, by_bottom_edge = {}, {}
  local function edge(box, y) return ("%a %a %a"):format(box.x, box.width, y) end
  for row = layer.grid.top, layer.grid.top + layer.grid.rows - 1 do
    for _, run in ipairs(runs_in_row(map, layer, row, known)) do
      local top_edge = edge(run, run.y)
      local wall = by_bottom_edge[top_edge]
      if wall then
        wall.height, by_bottom_edge[top_edge] = wall.height + run.height, nil
      else
        wall = { x = layer.x + run.x, y = layer.y + run.y, width = run.width, height = run.height }
        table.insert(map.walls, wall)
      end
      by_bottom_edge[edge(run, run.y + run.height)] = wall
    end
    if #map.walls > walls.MOST then return end
  end
end

return walls
