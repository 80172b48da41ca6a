-- Turns what was drawn in Tiled into walls: upright boxes, circles and convex quadrilaterals.
local maths = require("lang.maths")
local polygons = require("tiled.polygons")

--- A piece of a drawing that stays right when its points are stretched, flipped or turned. An ellipse's
--- are its centre and the ends of two axes.
---@class MapFigure
---@field form "quadrilateral"|"line"|"ellipse"
---@field points MapPoint[]

--- It fills its box, unless it is round or has corners.
---@class MapWall: MapBox
---@field is_round boolean?
---@field corners MapPoint[]? four, from the middle of its box
---@field object MapObject? the object on whose tile it was drawn

local figures = {}

--- In pixels.
local LINE_THICKNESS, CURVE_ERROR, LARGEST_CIRCLE, LEAST_AREA = 2, 0.4, 1e5, 1e-3
local MOST_QUARTER_STEPS = 256

--- Rounds off what turning leaves, so that pieces meet exactly and upright ones are seen to be.
---@param value number
---@return number
local function snap(value) return math.floor(value * 1024 + 0.5) / 1024 end

---@param radius number
---@return integer steps that a quarter of a curve needs
local function quarter_steps(radius)
  local steps = math.ceil(math.pi / 4 * math.sqrt(radius / (2 * CURVE_ERROR)))
  return math.min(math.max(steps, 2), MOST_QUARTER_STEPS)
end

---@type fun(a: MapPoint, b: MapPoint, c: MapPoint): number
local function turn(a, b, c) return (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x) end

---@param points MapPoint[] four
---@return boolean
local function is_convex(points)
  local least, most = math.huge, -math.huge
  for position = 1, 4 do
    local amount = turn(points[position], points[position % 4 + 1], points[(position + 1) % 4 + 1])
    least, most = math.min(least, amount), math.max(most, amount)
  end
  return least > LEAST_AREA or most < -LEAST_AREA
end

---@param points MapPoint[] four, the last of which may repeat the third
---@return MapWall
local function wall_round(points)
  local a, b, c, d = unpack(points)
  local left, top = math.min(a.x, b.x, c.x, d.x), math.min(a.y, b.y, c.y, d.y)
  local right, bottom = math.max(a.x, b.x, c.x, d.x), math.max(a.y, b.y, c.y, d.y)
  local wall, corners, is_box = { x = left, y = top }, {}, c ~= d
  for position, point in ipairs(points) do
    corners[position] = { x = point.x - (left + right) / 2, y = point.y - (top + bottom) / 2 }
    is_box = is_box
      and (point.x == left or point.x == right)
      and (point.y == top or point.y == bottom)
  end
  wall.width, wall.height, wall.corners = right - left, bottom - top, not is_box and corners or nil
  return wall
end

---@type table<string, fun(walls: MapWall[], points: MapPoint[])>
local ADD = {}

function ADD.quadrilateral(walls, points)
  local snapped = {}
  for position, point in ipairs(points) do
    snapped[position] = { x = snap(point.x), y = snap(point.y) }
  end
  if is_convex(snapped) then return table.insert(walls, wall_round(snapped)) end
  for position = 2, 3 do
    local a, b, c = snapped[1], snapped[position], snapped[position + 1]
    if math.abs(turn(a, b, c)) > LEAST_AREA then table.insert(walls, wall_round({ a, b, c, c })) end
  end
end

--- It reaches past its ends, so that a bend has no gap.
function ADD.line(walls, points)
  local from, to = points[1], points[2]
  local x, y = to.x - from.x, to.y - from.y
  local length = math.sqrt(x * x + y * y)
  if length == 0 then return end
  x, y = x / length * LINE_THICKNESS / 2, y / length * LINE_THICKNESS / 2
  ADD.quadrilateral(walls, {
    { x = from.x - x - y, y = from.y - y + x },
    { x = from.x - x + y, y = from.y - y - x },
    { x = to.x + x + y, y = to.y + y - x },
    { x = to.x + x - y, y = to.y + y + x },
  })
end

function ADD.ellipse(walls, points)
  local x, y = points[1].x, points[1].y
  local ax, ay, bx, by = points[2].x - x, points[2].y - y, points[3].x - x, points[3].y - y
  -- A stretch can leave the two axes askew. These are its longest and shortest radii.
  local squares, area = ax * ax + ay * ay + bx * bx + by * by, 2 * math.abs(ax * by - ay * bx)
  local sum, difference = math.sqrt(squares + area), math.sqrt(math.max(squares - area, 0))
  if difference < CURVE_ERROR and sum <= 2 * LARGEST_CIRCLE then
    local side = snap(sum)
    local circle = { x = snap(x) - side / 2, y = snap(y) - side / 2, width = side, height = side }
    circle.is_round = true
    return table.insert(walls, circle)
  end
  local steps = 2 * quarter_steps((sum + difference) / 2)
  local function at(step)
    local cos, sin = maths.cos(step * math.pi / steps), maths.sin(step * math.pi / steps)
    return { x = x + ax * cos + bx * sin, y = y + ay * cos + by * sin }
  end
  for step = 0, steps - 1 do
    ADD.quadrilateral(walls, { at(step), at(step + 1), at(-step - 1), at(-step) })
  end
end

---@param list MapFigure[]
---@param move (fun(x: number, y: number): number, number)? applied to each point first
---@return MapWall[]
function figures.walls(list, move)
  local walls = {}
  for _, figure in ipairs(list) do
    local points = {}
    for position, point in ipairs(figure.points) do
      local x, y = point.x, point.y
      if move then
        x, y = move(x, y)
      end
      points[position] = { x = x, y = y }
    end
    ADD[figure.form](walls, points)
  end
  return walls
end

---@param shape MapShape
---@return MapFigure[]? figures nil if it has too many corners
local function of_points(shape)
  local points, list = assert(shape.points), {}
  if shape.form == "polyline" then
    for position = 2, #points do
      list[position - 1] = { form = "line", points = { points[position - 1], points[position] } }
    end
    return list
  end
  local pieces = #points == 3 and { { points[1], points[2], points[3], points[3] } }
    or #points == 4 and is_convex(points) and { points }
    or polygons.cut(points)
  for position, piece in ipairs(pieces or {}) do
    list[position] = { form = "quadrilateral", points = piece }
  end
  return pieces and list
end

--- Raises an error at `node` if it is too intricate.
---@param shape MapShape
---@param node MapNode
---@return MapFigure[]
function figures.of(shape, node)
  if shape.points then
    local words = "a wall may have at most %d corners and crossings; cut it into several"
    return of_points(shape) or node:fail(words, polygons.MOST_CORNERS) --[[@as any]]
  end
  if shape.width * shape.height == 0 then return {} end
  local cos, sin = maths.cos(shape.angle), maths.sin(shape.angle)
  local function at(x, y)
    return { x = shape.x + x * cos - y * sin, y = shape.y + x * sin + y * cos }
  end
  local function box(x, y)
    return { form = "quadrilateral", points = { at(-x, -y), at(x, -y), at(x, y), at(-x, y) } }
  end
  local function ellipse(x, y, across, down)
    return { form = "ellipse", points = { at(x, y), at(x + across, y), at(x, y + down) } }
  end
  local across, down = shape.width / 2, shape.height / 2
  if shape.form == "ellipse" then return { ellipse(0, 0, across, down) } end
  if shape.form ~= "capsule" then return { box(across, down) } end
  local radius = math.min(across, down)
  local x, y = across - radius, down - radius
  local middle = x > 0 and box(x, down) or box(across, y)
  return { middle, ellipse(-x, -y, radius, radius), ellipse(x, y, radius, radius) }
end

return figures
