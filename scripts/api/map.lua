-- The map that the world is built from, loaded from Tiled or made in play. Cells count from (0, 0), as they do in Tiled.
local C = require("native")
local cells = require("tiled.cells")
local check = require("util.check")
local map_plan = require("kit.map_plan")
local part = require("world.part")
local tables = require("util.tables")
local text = require("util.text")
local walls = require("tiled.walls")

---@class Tile
---@field id integer? Its number in its tileset, from 0.
---@field tileset string? The name of that.
---@field source string? Where that is kept, which tells two tilesets of one name apart.
---@field name string? Its key in the `tiles` of `map.create`.
---@field layer string The name of the layer that it is on.
---@field class string? As set in the tileset. That of a tile with a `name` is its name, unless it has another.
---@field sprite string? As a script described it.
---@field frame integer? As a script described it.
---@field color integer? As a script described it.
---@field flip_x boolean? True if it is flipped across.
---@field flip_y boolean? True if it is flipped down.
---@field flip_diagonal boolean? True if its axes are swapped, which comes before the other flips.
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
local STAMP_OPTIONS = { over = true }
local OF_MARKERS = "name class layer x y width height angle points text properties"

---@param column any
---@param row any
---@return integer
---@return integer
local function check_cell(column, row)
  return check.integer(column, "the column", -FAR, FAR), check.integer(row, "the row", -FAR, FAR)
end

---@param area CellGrid
---@param column integer
---@param row integer
---@return boolean
local function is_inside(area, column, row)
  local across, down = column - area.left, row - area.top
  return across >= 0 and down >= 0 and across < area.columns and down < area.rows
end

---@param area CellGrid
---@return string
local function describe_area(area)
  local right, bottom = area.left + area.columns - 1, area.top + area.rows - 1
  return ("the map, whose cells are (%d, %d) to (%d, %d)"):format(
    area.left,
    area.top,
    right,
    bottom
  )
end

---@param level Level
---@param name any
---@return TileLayer[] layers with that name, or all for nil, from the bottom
local function layers_named(level, name)
  return name == nil and level.tile_layers or check.known(level.layers_by_name, name, "tile layer")
end

--- The topmost layer that has a tile in a cell, or else the lowest. A loop would not be compiled.
---@param layers TileLayer[]
---@param position integer the highest to look at
---@param column integer
---@param row integer
---@return TileLayer?
local function top_layer(layers, position, column, row)
  if position <= 1 or layers[position]:at(column, row) ~= 0 then return layers[position] end
  return top_layer(layers, position - 1, column, row)
end

---@param layer TileLayer
---@param gid integer
---@return Tile?
local function describe_tile(layer, gid)
  local tile = layer.level.tiles[gid]
  if not tile then return nil end
  local own, across, down, diagonally = tile.own or {}, cells.flips(gid)
  return {
    id = tile.id or own.id,
    tileset = tile.tileset.name,
    source = tile.tileset.source,
    name = own.name,
    layer = layer.name,
    class = tile.class,
    sprite = own.sprite,
    frame = own.frame,
    color = own.color,
    flip_x = across or nil,
    flip_y = down or nil,
    flip_diagonal = diagonally or nil,
    solid = walls.is_solid(layer, tile),
    properties = next(tile.properties) and tables.copy(tile.properties) or {},
  }
end

---@param object MapObject
---@param stamp Stamp
---@param x number where the stamp is
---@param y number
---@return Marker
local function describe_object(object, stamp, x, y)
  local placement = stamp.objects[object.id]
  local entity = placement and placement.entities[1]
  local marker = { entity = entity and entity.alive and entity or nil }
  for field in OF_MARKERS:gmatch("%S+") do
    marker[field] = tables.copy(object[field])
  end
  for _, point in ipairs(tables.extend({ marker }, marker.points or {})) do
    point.x, point.y = point.x + x, point.y + y
  end
  return marker
end

---@param session Session
return part(function(session)
  local building = require("kit.map_building")(session)

  local map = {}

  ---@return Level
  local function loaded()
    session:check_loaded()
    return building.level() or error("no map is loaded; call map.load or map.create first", 0)
  end

  --- Builds the world from a file in maps/. A map that was loaded goes, with all that it spawned.
  ---@param name string
  function map.load(name)
    session:check_thawed()
    check.known(session.defs.maps, name, "map")
    building.start(name)
  end

  --- Starts a blank map, in place of any other. `tiles` gives names to tiles, and `layers` lists names or
  --- tables of `name`, `fill`, `solid` and `above`, from the bottom.
  ---@param options { columns: integer, rows: integer, tile_size?: integer, tile_width?: integer, tile_height?: integer, tilesets?: string|string[], tiles?: table, layers?: string|table, fill?: integer|string|table, background?: integer|string, properties?: table, name?: string }
  function map.create(options)
    session:check_thawed()
    local plan = map_plan.of_options(options, session.defs)
    building.start(check.type(options.name or "(created)", "the map's name", "string"), plan)
  end

  --- Puts a tile in a cell: an id, a name or class, a table such as `map.tile` gives, or nil for none.
  --- With no layer it goes on the one that its table names, or else replaces the cell's topmost tile.
  ---@param column integer
  ---@param row integer
  ---@param tile? integer|string|table
  ---@param layer string?
  function map.set_tile(column, row, tile, layer)
    session:check_thawed()
    local level = loaded()
    column, row = check_cell(column, row)
    if not is_inside(level.area, column, row) then
      check.fail("the cell (%d, %d) is outside %s", column, row, describe_area(level.area))
    end
    local layers = layer == nil and type(tile) == "table" and level.layers_by_name[tile.layer]
      or layers_named(level, layer)
    local found = top_layer(layers, #layers, column, row) or error("the map has no tile layer", 0)
    building.set(found, column, row, tile and (level.entries[tile] or level:entry_of(tile)) or nil)
  end

  --- Copies a file in maps/ into the map, with its top left at a cell, and spawns its objects. Wherever it
  --- has a tile it replaces those of all layers, or with `over = true` only that of the same layer.
  ---@param name string
  ---@param column integer
  ---@param row integer
  ---@param options? { over?: boolean }
  function map.stamp(name, column, row, options)
    session:check_thawed()
    local level, source = loaded(), check.known(session.defs.maps, name, "map").map
    local over = check.options(options, STAMP_OPTIONS, "map.stamp").over
    column = check.integer(column, "the column", -cells.FARTHEST, cells.FARTHEST)
    row = check.integer(row, "the row", -cells.FARTHEST, cells.FARTHEST)
    if source.tile_width ~= level.tile_width or source.tile_height ~= level.tile_height then
      local words = "%s has tiles of %d by %d, and the map's are %d by %d"
      check.fail(words, text.describe(name), source.tile_width, source.tile_height, map.tile_size())
    end
    -- Tiled pads an infinite map, so its size says little.
    local size = source.is_infinite and { columns = 1, rows = 1 } or source.area
    local right, bottom = column + size.columns - 1, row + size.rows - 1
    if not (is_inside(level.area, column, row) and is_inside(level.area, right, bottom)) then
      local words = "%s would cover (%d, %d) to (%d, %d), which is not all in %s"
      check.fail(words, text.describe(name), column, row, right, bottom, describe_area(level.area))
    end
    building.stamp(name, column, row, over and true or false)
  end

  --- Takes the map out of the world, with all that it spawned.
  function map.unload()
    session:check_thawed()
    building.unload()
  end

  --- Gives the name of the map, or nil if there is none. One that was created with none is "(created)".
  ---@return string?
  function map.name()
    session:check_loaded()
    return building.level() and session.map.name or nil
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

  --- Gives the topmost tile in a cell, or the one on a named layer, or nil if there is none.
  ---@param column integer
  ---@param row integer
  ---@param layer string?
  ---@return Tile?
  function map.tile(column, row, layer)
    column, row = check_cell(column, row)
    local layers = layers_named(loaded(), layer)
    local found = top_layer(layers, #layers, column, row)
    return found and describe_tile(found, found:at(column, row))
  end

  --- The same for a point of the world, allowing for each layer's offset.
  ---@param x number
  ---@param y number
  ---@param layer string?
  ---@return Tile?
  function map.tile_at(x, y, layer)
    x, y = check.number(x, "x"), check.number(y, "y")
    local layers = layers_named(loaded(), layer)
    for position = #layers, 1, -1 do
      local found = layers[position]
      local tile = describe_tile(found, found:at(map.cell(x - found.x, y - found.y)))
      if tile then return tile end
    end
  end

  --- Lists the objects of the map and its stamps: all of them, or those with this name or class.
  ---@param name string?
  ---@return Marker[]
  function map.objects(name)
    if name ~= nil then check.type(name, "an object's name or class", "string") end
    local level, markers = loaded(), {}
    for _, stamp in ipairs(level.record.stamps) do
      local stage = not stamp.is_replaced and session.defs.maps[stamp.name]
      for _, object in ipairs(stage and stage.map.objects or {}) do
        if not name or object.name == name or object.class == name then
          table.insert(markers, describe_object(object, stamp, level:offset(stamp)))
        end
      end
    end
    return markers
  end

  return map
end)
