local colour = require("lib.colour")
local floor = math.floor

---An image with an anchor. Every method takes coordinates relative to the anchor, which is also
---the exported pivot. Painting methods return the canvas; the others return a new one.
---@class Canvas
---@field width integer
---@field height integer
---@field left integer
---@field top integer
---@field pixels integer[]
local Canvas = {}
Canvas.__index = Canvas

---@param width integer
---@param height integer
---@param anchorX? integer
---@param anchorY? integer
---@return Canvas
function Canvas.new(width, height, anchorX, anchorY)
  local pixels = {}
  for i = 1, width * height do
    pixels[i] = 0
  end
  local left, top = 0 - (anchorX or 0), 0 - (anchorY or 0)
  return setmetatable(
    { width = width, height = height, left = left, top = top, pixels = pixels },
    Canvas
  )
end

---@param width integer
---@param height? integer
---@return Canvas
function Canvas.centred(width, height)
  height = height or width
  return Canvas.new(width, height, floor(width / 2), floor(height / 2))
end

---@param margin? integer
---@return Canvas
function Canvas:blank(margin)
  margin = margin or 0
  return Canvas.new(
    self.width + 2 * margin,
    self.height + 2 * margin,
    margin - self.left,
    margin - self.top
  )
end

---@return integer?
function Canvas:index(x, y)
  x, y = floor(x) - self.left, floor(y) - self.top
  if x >= 0 and y >= 0 and x < self.width and y < self.height then return y * self.width + x + 1 end
end

---@return integer
function Canvas:get(x, y) return self.pixels[self:index(x, y)] or 0 end

---@param value Colour
---@return Canvas
function Canvas:dot(x, y, value)
  local index = self:index(x, y)
  if index and value ~= 0 and value ~= "." then
    self.pixels[index] = colour.over(value, self.pixels[index])
  end
  return self
end

---Calls `painter` for every pixel, and paints the colour it returns, if any.
---@param painter fun(x: integer, y: integer, current: integer): Colour|false|nil
---@return Canvas
function Canvas:each(painter)
  for y = self.top, self.top + self.height - 1 do
    for x = self.left, self.left + self.width - 1 do
      local value = painter(x, y, self:get(x, y))
      if value then self:dot(x, y, value) end
    end
  end
  return self
end

---@param value Colour
---@return Canvas
function Canvas:rect(left, top, width, height, value)
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      self:dot(x, y, value)
    end
  end
  return self
end

---@param value Colour
---@return Canvas
function Canvas:line(x0, y0, x1, y1, value)
  local steps = math.max(1, math.ceil(math.max(math.abs(x1 - x0), math.abs(y1 - y0))))
  for i = 0, steps do
    self:dot(x0 + (x1 - x0) * i / steps + 0.5, y0 + (y1 - y0) * i / steps + 0.5, value)
  end
  return self
end

---@param shape Shape
---@param value Colour
---@return Canvas
function Canvas:fill(shape, value)
  return self:each(function(x, y) return shape(x + 0.5, y + 0.5) and value end)
end

---Like `fill`, but only over what is already painted.
---@param shape Shape
---@param value Colour
---@return Canvas
function Canvas:stain(shape, value)
  return self:each(
    function(x, y, current) return current ~= 0 and shape(x + 0.5, y + 0.5) and value end
  )
end

---Fills a shape as a cel-shaded body lit from the upper left.
---@param shape Shape
---@param ramp string Shadow, body and highlight keys, then optionally a key that parts it from earlier paint.
---@param depth? integer Width of the shadow
---@return Canvas
function Canvas:solid(shape, ramp, depth)
  depth = depth or 1
  local shine = math.ceil(depth / 2)
  return self:each(function(x, y, current)
    x, y = x + 0.5, y + 0.5
    if not shape(x, y) then
      if #ramp < 4 or current == 0 then return nil end
      return (shape(x - 1, y) or shape(x + 1, y) or shape(x, y - 1) or shape(x, y + 1))
        and ramp:sub(4, 4)
    end
    if not shape(x, y - shine) then return ramp:sub(3, 3) end
    if not shape(x, y + depth) or not shape(x + depth, y + depth - 1) then return ramp:sub(1, 1) end
    return shape(x - shine, y - shine + 1) and ramp:sub(2, 2) or ramp:sub(3, 3)
  end)
end

---Draws `source` with its anchor at the given point.
---@param source Canvas
---@return Canvas
function Canvas:draw(source, atX, atY)
  source:each(function(x, y, value) self:dot(x + (atX or 0), y + (atY or 0), value) end)
  return self
end

---@param value? Colour
---@return Canvas
function Canvas:outlined(value)
  value = colour.resolve(value or "k")
  -- Edges that already have the outline's colour are left, or outlined parts would get two.
  local function opaque(x, y) return self:get(x, y) >= 0xff000000 and self:get(x, y) ~= value end
  local result = self:blank(1):each(
    function(x, y)
      return (opaque(x - 1, y) or opaque(x + 1, y) or opaque(x, y - 1) or opaque(x, y + 1))
        and value
    end
  )
  return result:draw(self)
end

---@param change fun(value: integer, x: integer, y: integer): Colour?
---@return Canvas
function Canvas:mapped(change)
  return self:blank():each(function(x, y)
    local value = self:get(x, y)
    return value ~= 0 and change(value, x, y)
  end)
end

---Replaces each key of `from` with the key at the same place in `to`.
---@param from string
---@param to string
---@return Canvas
function Canvas:recoloured(from, to)
  local swaps = {}
  for i = 1, #from do
    swaps[colour.resolve(from:sub(i, i))] = to:sub(i, i)
  end
  return self:mapped(function(value) return swaps[value] or value end)
end

---@return Canvas
function Canvas:mirrored()
  local result = Canvas.new(self.width, self.height, self.width + self.left, -self.top)
  return result:each(function(x, y) return self:get(-1 - x, y) end)
end

---Turns clockwise about the anchor pixel.
---@param degrees number
---@return Canvas
function Canvas:rotated(degrees)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return Canvas.centred(2 * (self.width + self.height)):each(
    function(x, y) return self:get(x * cos + y * sin + 0.501, y * cos - x * sin + 0.501) end
  )
end

---@param width integer
---@param height integer
---@param anchorX? integer
---@param anchorY? integer
---@return Canvas
function Canvas:cropped(width, height, anchorX, anchorY)
  return Canvas.new(width, height, anchorX, anchorY):draw(self)
end

---@param factor number
---@return Canvas
function Canvas:scaled(factor)
  local function grow(n) return math.ceil(n * factor) end
  local result = Canvas.new(grow(self.width), grow(self.height), grow(-self.left), grow(-self.top))
  return result:each(function(x, y) return self:get((x + 0.5) / factor, (y + 0.5) / factor) end)
end

return Canvas
