-- Where Tiled's objects lie. Each turns about its own x and y.
local maths = require("lang.maths")

---@class MapBox
---@field x number its top left
---@field y number
---@field width number
---@field height number

---@class MapShape
---@field x number its centre
---@field y number
---@field width number before it is turned
---@field height number
---@field angle number
---@field form "polygon"|"polyline"|"ellipse"|"capsule"|nil none for a rectangle
---@field points MapPoint[]? of a polygon or a line

local shapes = {}

local FORMS = { "polygon", "polyline", "ellipse", "capsule" }

---@param node MapNode an object
---@param anchor { x: number, y: number } where on it, as shares of its size, its x and y are
---@param x number added to its own
---@param y number
---@param tile MapTile? which gives its size, if it has none
---@return MapShape
function shapes.read(node, anchor, x, y, tile)
  x, y = x + node:number("x", 0), y + node:number("y", 0)
  local angle = node:number("rotation", 0) / 180 * math.pi
  local cos, sin = maths.cos(angle), maths.sin(angle)
  local function place(across, down)
    return { x = x + across * cos - down * sin, y = y + across * sin + down * cos }
  end
  local width, height = node:number("width", 0, 0), node:number("height", 0, 0)
  if tile then
    width, height = width > 0 and width or tile.width, height > 0 and height or tile.height
  end
  local left, top, points = -anchor.x * width, -anchor.y * height, nil
  local right, bottom = left + width, top + height
  for position, point in ipairs(node:children(node:get("polygon") and "polygon" or "polyline")) do
    local across, down = point:number("x"), point:number("y")
    if position == 1 then
      left, top, right, bottom, points = across, down, across, down, {}
    end
    left, right = math.min(left, across), math.max(right, across)
    top, bottom = math.min(top, down), math.max(bottom, down)
    points[position] = place(across, down)
  end
  local shape = place((left + right) / 2, (top + bottom) / 2) --[[@as MapShape]]
  shape.width, shape.height, shape.angle, shape.points = right - left, bottom - top, angle, points
  for _, form in ipairs(FORMS) do
    shape.form = shape.form or node:get(form) and form or nil
  end
  return shape
end

--- The upright box round a shape.
---@param shape MapShape
---@return MapBox
function shapes.box(shape)
  local cos, sin = math.abs(maths.cos(shape.angle)), math.abs(maths.sin(shape.angle))
  local width, height =
    shape.width * cos + shape.height * sin, shape.width * sin + shape.height * cos
  return { x = shape.x - width / 2, y = shape.y - height / 2, width = width, height = height }
end

--- By Tiled's names for them.
shapes.ANCHORS = { center = { x = 0.5, y = 0.5 }, unspecified = { x = 0, y = 1 } }
for vertical, y in pairs({ top = 0, [""] = 0.5, bottom = 1 }) do
  for horizontal, x in pairs({ left = 0, [""] = 0.5, right = 1 }) do
    if vertical ~= horizontal then shapes.ANCHORS[vertical .. horizontal] = { x = x, y = y } end
  end
end

return shapes
