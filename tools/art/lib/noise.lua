-- Randomness as a pure function of its inputs, so that a rebuild gives the same bytes.
local bit = require("bit")
local noise = {}

---@param x integer
---@param y integer
---@param seed? integer
---@return number value In [0, 1)
function noise.hash(x, y, seed)
  local n = bit.tobit(x * 374761393 + y * 668265263 + (seed or 0) * 1442695041)
  -- The product must stay below 2^51, beyond which bit.tobit is undefined.
  for _ = 1, 3 do
    n = bit.tobit(bit.bxor(n, bit.rshift(n, 15)) * 636413 + 12345)
  end
  return bit.rshift(n, 8) / 0x1000000
end

---Smooth value noise with one feature per unit.
---@param seed integer
---@param period? integer Repeat distance, for seamless tiles
---@return number value In [0, 1)
function noise.smooth(x, y, seed, period)
  period = period or 4096
  local cellX, cellY = math.floor(x), math.floor(y)
  local function corner(dx, dy)
    return noise.hash((cellX + dx) % period, (cellY + dy) % period, seed)
  end
  local function ease(a, b, t) return a + (b - a) * t * t * (3 - 2 * t) end
  local upper = ease(corner(0, 0), corner(1, 0), x - cellX)
  return ease(upper, ease(corner(0, 1), corner(1, 1), x - cellX), y - cellY)
end

local bayer = { 0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5 }

---@return number threshold An ordered-dither offset between -0.5 and 0.5
function noise.dither(x, y) return (bayer[y % 4 * 4 + x % 4 + 1] + 0.5) / 16 - 0.5 end

return noise
