-- Draws the part of the loaded map that is on the screen.
local C = require("native")
local camera = require("api.camera")
local cells = require("maps.cells")
local population = require("maps.population")
local shapes = require("maps.shapes")
local stage = require("present.stage")
local tilesets = require("maps.tilesets")

local painter = {}

local canvas, gallery = stage.canvas, stage.gallery
local MOST_REPEATS = 65536

--- What the screen shows of a layer, and how far parallax has moved the layer.
---@alias LayerView { left: number, top: number, right: number, bottom: number, x: number, y: number }

---@param tile MapTile
---@return MapTile
local function current_frame(tile)
  local frames = tile.frames
  if not frames then return tile end
  local time = stage.crowd.clock % frames[#frames].ends
  for _, frame in ipairs(frames) do
    if time < frame.ends then return frame.tile end
  end
  return tile
end

--- A tileset is cut by the real width of its image, as Tiled does.
---@param tile MapTile
---@param is_turned boolean
---@return integer region
local function region_of(tile, is_turned)
  local sprite, left, top = stage.sprites[tile.sprite], tile.left, tile.top
  if not left then
    local tileset, image_width = tile.tileset, gallery.sprites.items[sprite].image.width
    local margin, across, down =
      tileset.margin, tile.width + tileset.spacing, tile.height + tileset.spacing
    local columns = math.max(math.floor((image_width - margin + tileset.spacing) / across), 1)
    left = margin + tile.id % columns * across
    top = math.min(margin + math.floor(tile.id / columns) * down, tilesets.LONGEST_SIDE)
  end
  return C.gallery_cell(gallery, canvas, sprite, left, top, tile.width, tile.height, is_turned)
end

--- The atlas region of a tile, and the scales that flip it and give it a size.
---@param tile MapTile
---@param gid integer
---@param width number
---@param height number
---@return integer region
---@return number across
---@return number down
local function look_of(tile, gid, width, height)
  local across, down, is_turned = cells.flips(gid)
  width = width / math.max(is_turned and tile.height or tile.width, 1)
  height = height / math.max(is_turned and tile.width or tile.height, 1)
  return region_of(tile, is_turned), across and -width or width, down and -height or height
end

---@param map Map
---@param gid integer
---@return table|false look with its centre, from the top left of its cell
local function cell_look(map, gid)
  if not map.tiles[gid] then return false end
  local tile, is_turned = current_frame(map.tiles[gid]), select(3, cells.flips(gid))
  local x, y, width, height = tilesets.place(tile, is_turned, map.tile_width, map.tile_height)
  local region, across, down = look_of(tile, gid, width, height)
  return { region = region, x = x + width / 2, y = y + height / 2, across = across, down = down }
end

--- The cells along one axis that lie between two places, in the order to draw them.
---@return integer first
---@return integer last
---@return integer step
local function span(from, to, size, start, count, is_reversed)
  local first = math.max(math.floor(from / size), start)
  local last = math.min(math.floor(to / size), start + count - 1)
  if is_reversed then return last, first, -1 end
  return first, last, 1
end

---@param map Map
---@param layer MapLayer
---@param view LayerView
local function draw_tiles(map, layer, view)
  local grid, width, height, looks = layer.grid, map.tile_width, map.tile_height, {}
  local left, right = view.left - layer.x - map.overhang, view.right - layer.x + map.overhang
  local top, bottom = view.top - layer.y - map.overhang, view.bottom - layer.y + map.overhang
  local from, to, step = span(left, right, width, grid.left, grid.columns, map.leftwards)
  local first_row, last_row, row_step = span(top, bottom, height, grid.top, grid.rows, map.upwards)
  local tint, opacity = layer.tint, layer.opacity
  for row = first_row, last_row, row_step do
    for column = from, to, step do
      local gid = cells.at(grid, column, row)
      if looks[gid] == nil then looks[gid] = cell_look(map, gid) end
      local look = looks[gid]
      if look then
        local x = view.x + layer.x + column * width + look.x
        local y = view.y + layer.y + row * height + look.y
        C.canvas_region(canvas, look.region, x, y, look.across, look.down, 0, tint, opacity)
      end
    end
  end
end

--- An object that spawned something is drawn as that instead.
---@param layer MapLayer
---@param view LayerView
local function draw_objects(layer, view)
  for _, object in ipairs(layer.objects) do
    local box, tile = shapes.box(object), current_frame(object.tile)
    local shift_x = tile.tileset.offset_x * object.width / math.max(tile.width, 1)
    local shift_y = tile.tileset.offset_y * object.height / math.max(tile.height, 1)
    local left, top = box.x + shift_x, box.y + shift_y
    local is_seen = left < view.right
      and left + box.width > view.left
      and top < view.bottom
      and top + box.height > view.top
    if is_seen and not population.placement(object) then
      local region, across, down = look_of(tile, object.gid, object.width, object.height)
      local x, y = view.x + object.x + shift_x, view.y + object.y + shift_y
      C.canvas_region(canvas, region, x, y, across, down, object.angle, layer.tint, layer.opacity)
    end
  end
end

---@param layer MapLayer
---@param view LayerView
local function draw_image(layer, view)
  local sprite = stage.sprites[layer.sprite]
  local image = gallery.sprites.items[sprite].image
  local width, height = image.width, image.height
  if width == 0 then return end
  local function copies(from, to, size, repeats)
    if repeats then return math.floor(from / size), math.floor(to / size) end
    return 0, 0
  end
  local left, right = copies(view.left - layer.x, view.right - layer.x, width, layer.repeats_x)
  local top, bottom = copies(view.top - layer.y, view.bottom - layer.y, height, layer.repeats_y)
  local count = (right - left + 1) * (bottom - top + 1)
  if count > MOST_REPEATS then return end
  local region = C.gallery_cell(gallery, canvas, sprite, 0, 0, width, height, false)
  for index = 0, count - 1 do
    local column, row =
      left + index % (right - left + 1), top + math.floor(index / (right - left + 1))
    local x, y = view.x + layer.x + (column + 0.5) * width, view.y + layer.y + (row + 0.5) * height
    C.canvas_region(canvas, region, x, y, 1, 1, 0, layer.tint, layer.opacity)
  end
end

---@param map Map
---@param layer MapLayer
---@return LayerView
local function view_of(map, layer)
  local left, top, right, bottom = camera.bounds()
  local x = ((left + right) / 2 - map.parallax_origin_x) * (1 - layer.parallax_x)
  local y = ((top + bottom) / 2 - map.parallax_origin_y) * (1 - layer.parallax_y)
  return { left = left - x, top = top - y, right = right - x, bottom = bottom - y, x = x, y = y }
end

--- Draws the layers that are under the entities, or those above them.
---@param above boolean
function painter.draw(above)
  local loaded = population.stage()
  if not loaded then return end
  local map = loaded.map
  if map.background and not above then C.canvas_cover(canvas, map.background, 1) end
  for _, layer in ipairs(map.layers) do
    if layer.above == above and layer.opacity > 0 then
      local view = view_of(map, layer)
      if layer.grid then draw_tiles(map, layer, view) end
      if layer.objects then draw_objects(layer, view) end
      if layer.sprite then draw_image(layer, view) end
    end
  end
end

return painter
