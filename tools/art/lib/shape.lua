-- Shapes are point tests, so they combine freely. Point lists are strings: "x,y x,y ...".

---@alias Shape fun(x: number, y: number): boolean
local shape = {}

---@param text string
---@return number[][]
function shape.points(text)
  local points = {}
  for x, y in text:gmatch("(%S+),(%S+)") do
    points[#points + 1] = { tonumber(x), tonumber(y) }
  end
  return points
end

---@return Shape
function shape.box(left, top, width, height)
  return function(x, y) return x >= left and x < left + width and y >= top and y < top + height end
end

---@param radiusY? number
---@return Shape
function shape.oval(centreX, centreY, radiusX, radiusY)
  radiusY = radiusY or radiusX
  return function(x, y) return ((x - centreX) / radiusX) ^ 2 + ((y - centreY) / radiusY) ^ 2 <= 1 end
end

---@return Shape
function shape.ring(centreX, centreY, outer, inner)
  return shape.minus(shape.oval(centreX, centreY, outer), shape.oval(centreX, centreY, inner))
end

---@param text string
---@return Shape
function shape.polygon(text)
  local points = shape.points(text)
  return function(x, y)
    local inside, a = false, points[#points]
    for _, b in ipairs(points) do
      if (a[2] > y) ~= (b[2] > y) and x < a[1] + (y - a[2]) * (b[1] - a[1]) / (b[2] - a[2]) then
        inside = not inside
      end
      a = b
    end
    return inside
  end
end

---A thick path whose radius tapers from `first` to `last`.
---@param text string
---@param first number
---@param last? number
---@return Shape
function shape.stroke(text, first, last)
  local points = shape.points(text)
  local taper = ((last or first) - first) / (#points - 1)
  return function(x, y)
    for i = 1, #points - 1 do
      local px, py = x - points[i][1], y - points[i][2]
      local dx, dy = points[i + 1][1] - points[i][1], points[i + 1][2] - points[i][2]
      local along = math.max(0, math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy)))
      if (px - dx * along) ^ 2 + (py - dy * along) ^ 2 <= (first + taper * (i - 1 + along)) ^ 2 then
        return true
      end
    end
    return false
  end
end

---@param spikes integer
---@param turn? number Radians
---@return Shape
function shape.star(centreX, centreY, spikes, outer, inner, turn)
  local corners = {}
  for i = 1, 2 * spikes do
    local angle, radius = i * math.pi / spikes + (turn or 0), i % 2 == 0 and outer or inner
    corners[i] = ("%.3f,%.3f"):format(
      centreX + radius * math.sin(angle),
      centreY - radius * math.cos(angle)
    )
  end
  return shape.polygon(table.concat(corners, " "))
end

---@param ... Shape
---@return Shape
function shape.union(...)
  local parts = { ... }
  return function(x, y)
    for _, part in ipairs(parts) do
      if part(x, y) then return true end
    end
    return false
  end
end

---@param whole Shape
---@param cut Shape
---@return Shape
function shape.minus(whole, cut)
  return function(x, y) return whole(x, y) and not cut(x, y) end
end

---Adds the reflection across x = 0.
---@param half Shape
---@return Shape
function shape.symmetric(half)
  return function(x, y) return half(x, y) or half(-x, y) end
end

---Turns clockwise about the origin, then moves.
---@param source Shape
---@param degrees number
---@return Shape
function shape.placed(source, degrees, atX, atY)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return function(x, y)
    x, y = x - (atX or 0), y - (atY or 0)
    return source(x * cos + y * sin, y * cos - x * sin)
  end
end

return shape
