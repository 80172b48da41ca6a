local palette = require("palette")
local floor = math.floor

---@alias Colour string|integer A palette key or 0xAARRGGBB.
local colour = {}

---@param value Colour
---@return integer
function colour.resolve(value)
  if type(value) == "number" then return value end
  return palette[value] or error("no palette key '" .. tostring(value) .. "'")
end

---@param value Colour
---@return integer red, integer green, integer blue, integer alpha
function colour.split(value)
  local n = colour.resolve(value)
  return floor(n / 0x10000) % 256, floor(n / 0x100) % 256, n % 256, floor(n / 0x1000000)
end

local function join(r, g, b, a)
  if a < 0.5 then return 0 end
  return ((floor(a + 0.5) * 256 + floor(r + 0.5)) * 256 + floor(g + 0.5)) * 256 + floor(b + 0.5)
end

---@param value Colour
---@param opacity number 0 to 1
---@return integer
function colour.fade(value, opacity)
  local r, g, b, a = colour.split(value)
  return join(r, g, b, a * opacity)
end

---@param from Colour
---@param to Colour
---@param share number 0 gives `from`, 1 gives `to`
---@return integer
function colour.mix(from, to, share)
  local r, g, b, a = colour.split(from)
  local r2, g2, b2 = colour.split(to)
  return join(r + (r2 - r) * share, g + (g2 - g) * share, b + (b2 - b) * share, a)
end

---@param top Colour
---@param under Colour
---@return integer
function colour.over(top, under)
  top = colour.resolve(top)
  if top >= 0xff000000 or under == 0 then return top end
  local r, g, b, a = colour.split(top)
  local r2, g2, b2, a2 = colour.split(under)
  local alpha = a + a2 * (1 - a / 255)
  local share = a / alpha
  return join(r2 + (r - r2) * share, g2 + (g - g2) * share, b2 + (b - b2) * share, alpha)
end

---Picks from a string of palette keys, clamping at both ends.
---@param ramp string
---@param level number 0 to 1
---@return string
function colour.pick(ramp, level)
  local index = math.max(1, math.min(#ramp, floor(level * #ramp) + 1))
  return ramp:sub(index, index)
end

return colour
