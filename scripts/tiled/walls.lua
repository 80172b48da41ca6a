-- Makes a map's walls. Solid tiles become few boxes: runs along each row, then equal runs downwards.
local figures = require("tiled.figures")
local fitting = require("tiled.fitting")
local properties = require("tiled.properties")
local tables = require("util.tables")

local walls = {}

walls.MOST, walls.LONGEST = 1000000, 1e7

---@param layer MapLayer
---@param tile MapTile
---@return boolean
function walls.is_solid(layer, tile)
  if tile.properties.solid == false then return false end
  return layer.solid or properties.is_on(tile.properties, "solid") or tile.figures[1] ~= nil
end

--- Joins a run to the wall that ends just above it, if they are alike.
---@param run MapWall?
---@param merged MapWall[]
---@param by_left table<number, MapWall> the last wall with each left edge
local function add_run(run, merged, by_left)
  if not run then return end
  local above = by_left[run.x]
  if above and above.width == run.width and above.y + above.height == run.y then
    above.height = above.height + run.height
  else
    merged[#merged + 1], by_left[run.x] = run, run
  end
end

--- The walls of a square of cells, from its top left.
---@param gids any row by row
---@param side integer
---@param width number of a cell
---@param height number
---@param layer { walls_of: fun(self: any, gid: integer): MapWall[] }
---@return MapWall[]
function walls.merge(gids, side, width, height, layer)
  local merged, by_left, run = {}, {}, nil
  for index = 0, side * side - 1 do
    local column, row = index % side, math.floor(index / side)
    for _, box in ipairs(layer:walls_of(gids[index])) do
      local x, y = column * width + box.x, row * height + box.y
      if box.corners or box.is_round then
        local wall = tables.assign({}, box)
        merged[#merged + 1], wall.x, wall.y = wall, x, y
      elseif run and run.x + run.width == x and run.y == y and run.height == box.height then
        run.width = run.width + box.width
      else
        add_run(run, merged, by_left)
        run = { x = x, y = y, width = box.width, height = box.height }
      end
    end
  end
  add_run(run, merged, by_left)
  return merged
end

--- Adds to `map.walls` the shapes on an object's tile, or else all of it if it is solid.
---@param map Map
---@param layer MapLayer
---@param object MapObject
---@param node MapNode the object's
function walls.add_object(map, layer, object, node)
  if #map.walls > walls.MOST then return end
  if object.tile and object.tile.figures[1] then
    if object.properties.solid == false then return end
    local fit = fitting.on_object(object)
    fitting.carry(fit, object)
    for _, wall in ipairs(fitting.walls(fit)) do
      map.walls[#map.walls + 1], wall.object = wall, object
    end
  elseif layer.solid or properties.is_on(object.properties, "solid") then
    if object.has_own_class then return end
    tables.extend(map.walls, figures.walls(figures.of(object, node)))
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
