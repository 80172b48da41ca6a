-- Makes a map's walls. Solid tiles become few boxes: runs along each row, then equal runs downwards.
local cells = require("tiled.cells")
local fitting = require("tiled.fitting")
local properties = require("tiled.properties")
local shapes = require("tiled.shapes")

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
  local tile = map.tiles[gid]
  if not tile or not walls.is_solid(layer, tile) then return {} end
  if not tile.boxes[1] then
    return { { x = 0, y = 0, width = map.tile_width, height = map.tile_height } }
  end
  return fitting.boxes(fitting.in_cell(map, gid))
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

--- Adds to `map.walls` the shapes on an object's tile, or else all of it if it is solid.
---@param map Map
---@param layer MapLayer
---@param object MapObject
function walls.add_object(map, layer, object)
  if object.width * object.height == 0 or #map.walls > walls.MOST then return end
  if object.tile and object.tile.boxes[1] then
    if object.properties.solid == false then return end
    for _, box in ipairs(fitting.boxes(fitting.on_object(object))) do
      local x, y = box.x + box.width / 2, box.y + box.height / 2
      local shape = { x = x, y = y, width = box.width, height = box.height, angle = 0 }
      fitting.carry(shape, object)
      local wall = shapes.box(shape)
      wall.object = object
      table.insert(map.walls, wall)
    end
  elseif layer.solid or properties.is_on(object.properties, "solid") then
    if not object.has_own_class then table.insert(map.walls, shapes.box(object)) end
  end
end

--- The map's walls, less the shapes of objects that spawn something, which has a body of its own.
---@param map Map
---@param roles MapRole[]
---@return MapBox[]
function walls.standing(map, roles)
  local spawns, standing = {}, {}
  for _, role in ipairs(roles) do
    spawns[role.object] = true
  end
  for _, wall in ipairs(map.walls) do
    if not spawns[wall.object] then table.insert(standing, wall) end
  end
  return standing
end

return walls
