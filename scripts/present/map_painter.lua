-- Draws the part of the map that is on the screen.
local C = require("native")
local cells = require("tiled.cells")
local fitting = require("tiled.fitting")
local part = require("world.part")
local shapes = require("tiled.shapes")
local tilesets = require("tiled.tilesets")

local MOST_REPEATS = 65536

--- What the screen shows of a layer, and how far parallax has moved the layer.
---@alias LayerView { left: number, top: number, right: number, bottom: number, x: number, y: number }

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

---@param session Session
return part(function(session)
  local graphics = require("present.graphics")(session)
  local map_building = require("kit.map_building")(session)
  local players = require("player.players")(session)

  local map_painter = {}

  local canvas, gallery = graphics.canvas, graphics.gallery

  ---@param tile MapTile
  ---@return MapTile
  local function current_frame(tile)
    local frames = tile.frames
    if not frames then return tile end
    local time = graphics.crowd.clock % frames[#frames].ends
    for _, frame in ipairs(frames) do
      if time < frame.ends then return frame.tile end
    end
    return tile
  end

  --- A tileset is cut by the real size of its image, as Tiled does. A tile past its end is blank.
  ---@param tile MapTile
  ---@param is_turned boolean
  ---@return integer region
  local function region_of(tile, is_turned)
    local sprite, left, top = graphics.sprites[tile.sprite], tile.left, tile.top
    if not left then
      local tileset = tile.tileset
      local columns, rows = tilesets.grid(tileset, gallery.sprites.items[sprite].image)
      if tile.id >= columns * rows then return C.REGION_BLANK end
      left = tileset.margin + tile.id % columns * (tile.width + tileset.spacing)
      top = tileset.margin + math.floor(tile.id / columns) * (tile.height + tileset.spacing)
    end
    return C.gallery_cell(gallery, canvas, sprite, left, top, tile.width, tile.height, is_turned)
  end

  --- The atlas region of a tile, and the scales that flip it and give it its size.
  ---@param fit TileFit
  ---@return integer region
  ---@return number across
  ---@return number down
  local function look_of(fit)
    local flips_across, flips_down, is_turned = cells.flips(fit.gid)
    local across, down = fitting.scales(fit)
    return region_of(fit.tile, is_turned),
      flips_across and -across or across,
      flips_down and -down or down
  end

  --- A sprite is stretched over the cell. With no sprite there is no region, and only a colour.
  ---@param map Map
  ---@param own TileName
  ---@return table|false look
  local function own_look(map, own)
    local width, height = map.tile_width, map.tile_height
    if not own.sprite then return own.color ~= nil and { color = own.color } end
    local number = session.defs.numbers.sprite[own.sprite] and graphics.sprites[own.sprite]
    local sprite = number and gallery.sprites.items[number]
    if not sprite or sprite.frames.count == 0 then return false end
    local frame = sprite.frames.items[((own.frame or 1) - 1) % sprite.frames.count]
    local region = own.frame and C.sprite_frame_region(sprite, own.frame - 1)
      or C.sprite_region_at(sprite, C.TAG_IDLE, graphics.crowd.clock)
    local x, y = frame.pivot_x / frame.width - 0.5, frame.pivot_y / frame.height - 0.5
    local across, down = own.flip_x and -1 or 1, own.flip_y and -1 or 1
    local look = { region = region, color = own.color }
    if own.flip_diagonal then
      -- A quarter turn, and a flip to make it a mirror image.
      look.angle, look.x, look.y =
        math.pi / 2, (0.5 + y * across) * width, (0.5 + x * down) * height
      look.across, look.down = down * height / frame.width, -across * width / frame.height
    else
      look.x, look.y = (0.5 + x * across) * width, (0.5 + y * down) * height
      look.across, look.down = across * width / frame.width, down * height / frame.height
    end
    return look
  end

  ---@param map Map
  ---@param gid integer
  ---@return table|false look with its centre, from the top left of its cell
  local function cell_look(map, gid)
    if not map.tiles[gid] then return false end
    if map.tiles[gid].own then return own_look(map, map.tiles[gid].own) end
    local fit = fitting.in_cell(map, gid, current_frame(map.tiles[gid]))
    local region, across, down = look_of(fit)
    return { region = region, x = fit.x, y = fit.y, across = across, down = down }
  end

  ---@param map Level
  ---@param layer TileLayer
  ---@param view LayerView
  local function draw_tiles(map, layer, view)
    local grid, width, height, looks = map.extent, map.tile_width, map.tile_height, {}
    local left, right = view.left - layer.x - map.overhang, view.right - layer.x + map.overhang
    local top, bottom = view.top - layer.y - map.overhang, view.bottom - layer.y + map.overhang
    local from, to, step = span(left, right, width, grid.left, grid.columns, map.leftwards)
    local first_row, last_row, row_step =
      span(top, bottom, height, grid.top, grid.rows, map.upwards)
    local tint, opacity = layer.tint, layer.opacity
    for row = first_row, last_row, row_step do
      for column = from, to, step do
        local gid = layer:at(column, row)
        if looks[gid] == nil then looks[gid] = cell_look(map, gid) end
        local look = looks[gid]
        local x, y = view.x + layer.x + column * width, view.y + layer.y + row * height
        if look and look.region then
          local across, down, angle, rgb =
            look.across, look.down, look.angle or 0, look.color or tint
          C.canvas_region(
            canvas,
            look.region,
            x + look.x,
            y + look.y,
            across,
            down,
            angle,
            rgb,
            opacity
          )
        elseif look then
          C.canvas_rectangle(canvas, x, y, width, height, look.color, opacity)
        end
      end
    end
  end

  --- An object that spawned something is drawn as that instead.
  ---@param layer MapLayer
  ---@param view LayerView
  local function draw_objects(layer, view)
    for _, object in ipairs(layer.objects) do
      local fit = fitting.on_object(object, current_frame(object.tile))
      fitting.carry(fit, object)
      local box = shapes.box(fit)
      local is_seen = box.x < view.right
        and box.x + box.width > view.left
        and box.y < view.bottom
        and box.y + box.height > view.top
      if is_seen and not layer.stamp.objects[object.id] then
        local region, across, down = look_of(fit)
        local x, y, opacity = view.x + fit.x, view.y + fit.y, layer.opacity * object.opacity
        C.canvas_region(canvas, region, x, y, across, down, fit.angle, layer.tint, opacity)
      end
    end
  end

  ---@param layer MapLayer
  ---@param view LayerView
  local function draw_image(layer, view)
    local sprite = graphics.sprites[layer.sprite]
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
      local x, y =
        view.x + layer.x + (column + 0.5) * width, view.y + layer.y + (row + 0.5) * height
      C.canvas_region(canvas, region, x, y, 1, 1, 0, layer.tint, layer.opacity)
    end
  end

  ---@param map Level
  ---@param layer MapLayer
  ---@return LayerView
  local function view_of(map, layer)
    local left, top, right, bottom = players.first:bounds()
    local x = ((left + right) / 2 - map.parallax_origin_x) * (1 - layer.parallax_x)
    local y = ((top + bottom) / 2 - map.parallax_origin_y) * (1 - layer.parallax_y)
    if layer.stamp then
      local across, down = map:offset(layer.stamp)
      x, y = x + across, y + down
    end
    return { left = left - x, top = top - y, right = right - x, bottom = bottom - y, x = x, y = y }
  end

  --- Draws the layers that are under the entities, or those above them.
  ---@param above boolean
  function map_painter.draw(above)
    local map = map_building.level()
    if not map then return end
    if map.background and not above then C.canvas_cover(canvas, map.background, 1) end
    for _, layer in ipairs(map.layers) do
      if layer.above == above and layer.opacity > 0 then
        local view = view_of(map, layer)
        if not layer.stamp then
          draw_tiles(map, layer --[[@as TileLayer]], view)
        end
        if layer.objects then draw_objects(layer, view) end
        if layer.sprite then draw_image(layer, view) end
      end
    end
  end

  return map_painter
end)
