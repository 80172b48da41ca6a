-- The Tiled map that the world is built from. Cells count from (0, 0), as they do in Tiled.
local C = require("native")
local cells = require("tiled.cells")
local check = require("util.check")
local part = require("world.part")
local tables = require("util.tables")
local walls = require("tiled.walls")

---@class Tile
---@field id integer Its number in its tileset, from 0.
---@field tileset string The name of that.
---@field layer string The name of the layer that it is on.
---@field class string? As set in the tileset.
---@field solid boolean Whether it has a wall.
---@field properties table<string, any> Its custom properties.

---@class Marker
---@field name string As set in Tiled.
---@field class string? As set in Tiled.
---@field layer string The name of the layer that it is on.
---@field x number Its centre.
---@field y number Its centre.
---@field width number Its size, before it is turned.
---@field height number Its size, before it is turned.
---@field angle number In radians.
---@field points { x: number, y: number }[]? The corners of a polygon or line, in the world.
---@field text string? What a text object says.
---@field properties table<string, any> Its custom properties.
---@field entity Entity? What it spawned, while that is alive.

local FAR = C.FAR
local OF_MARKERS = "name class layer x y width height angle points text properties"

---@param column any
---@param row any
---@return integer
---@return integer
local function check_cell(column, row)
  return check.integer(column, "the column", -FAR, FAR), check.integer(row, "the row", -FAR, FAR)
end

---@param session Session
return part(function(session)
  local map_entities = require("kit.map_entities")(session)

  local map = {}

  ---@return Map
  local function loaded()
    session:check_loaded()
    local stage = map_entities.stage()
    if not stage then error("no map is loaded; call map.load first", 0) end
    return stage.map
  end

  --- Builds the world from a file in maps/. A map that was loaded goes, with all that it spawned.
  ---@param name string
  function map.load(name)
    session:check_thawed()
    map_entities.load(name)
  end

  --- Takes the loaded map out of the world, with all that it spawned.
  function map.unload()
    session:check_thawed()
    map_entities.unload()
  end

  --- Gives the name of the loaded map, or nil if there is none.
  ---@return string?
  function map.name()
    session:check_loaded()
    return map_entities.stage() and session.map.name or nil
  end

  --- Gives its size in cells.
  ---@return integer columns
  ---@return integer rows
  function map.size() return loaded().area.columns, loaded().area.rows end

  --- Gives the size of a cell in pixels.
  ---@return integer width
  ---@return integer height
  function map.tile_size() return loaded().tile_width, loaded().tile_height end

  --- Gives its edges in the world. Only an infinite map's top left may be other than (0, 0).
  ---@return number left
  ---@return number top
  ---@return number right
  ---@return number bottom
  function map.bounds()
    local area, width, height = loaded().area, map.tile_size()
    local left, top = area.left * width, area.top * height
    return left, top, left + area.columns * width, top + area.rows * height
  end

  --- Gives the map's own custom properties.
  ---@return table<string, any>
  function map.properties() return tables.copy(loaded().properties) end

  --- Finds the cell that a point of the world is in.
  ---@param x number
  ---@param y number
  ---@return integer column
  ---@return integer row
  function map.cell(x, y)
    local width, height = map.tile_size()
    return math.floor(check.number(x, "x") / width), math.floor(check.number(y, "y") / height)
  end

  --- Finds the middle of a cell in the world.
  ---@param column integer
  ---@param row integer
  ---@return number x
  ---@return number y
  function map.center(column, row)
    local width, height = map.tile_size()
    column, row = check_cell(column, row)
    return (column + 0.5) * width, (row + 0.5) * height
  end

  ---@param name any a tile layer's, or nil for all
  ---@param locate fun(layer: MapLayer): integer, integer
  ---@return Tile?
  local function top_tile(name, locate)
    local current, names = loaded(), {}
    for position = #current.layers, 1, -1 do
      local layer = current.layers[position]
      names[layer.name] = layer.grid or names[layer.name]
      local is_wanted = layer.grid and (name == nil or name == layer.name)
      local tile = is_wanted and current.tiles[cells.at(layer.grid, locate(layer))]
      if tile then
        return {
          id = tile.id,
          tileset = tile.tileset.name,
          layer = layer.name,
          class = tile.class,
          solid = walls.is_solid(layer, tile),
          properties = tables.copy(tile.properties),
        }
      end
    end
    if name ~= nil then check.known(names, name, "tile layer") end
  end

  --- Gives the topmost tile in a cell, or the one on a named layer, or nil if there is none.
  ---@param column integer
  ---@param row integer
  ---@param layer string?
  ---@return Tile?
  function map.tile(column, row, layer)
    column, row = check_cell(column, row)
    return top_tile(layer, function() return column, row end)
  end

  --- The same for a point of the world, allowing for each layer's offset.
  ---@param x number
  ---@param y number
  ---@param layer string?
  ---@return Tile?
  function map.tile_at(x, y, layer)
    x, y = check.number(x, "x"), check.number(y, "y")
    return top_tile(layer, function(found) return map.cell(x - found.x, y - found.y) end)
  end

  --- Lists the map's objects: all of them, or those with this name or class.
  ---@param name string?
  ---@return Marker[]
  function map.objects(name)
    if name ~= nil then check.type(name, "an object's name or class", "string") end
    local markers = {}
    for _, object in ipairs(loaded().objects) do
      if not name or object.name == name or object.class == name then
        local placement = map_entities.placement(object)
        local entity = placement and placement.entities[1]
        local marker = { entity = entity and entity.alive and entity or nil }
        for field in OF_MARKERS:gmatch("%S+") do
          marker[field] = tables.copy(object[field])
        end
        table.insert(markers, marker)
      end
    end
    return markers
  end

  return map
end)
