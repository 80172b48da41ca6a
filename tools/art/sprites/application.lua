-- The application icon: a crown over the two armies, drawn at half size.
local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local crown = require("lib.crown")
local noise = require("lib.noise")
local soldiers = require("sprites.soldiers")

local function roundedSquare(half, corner)
  return function(x, y)
    local dx, dy =
      math.max(0, math.abs(x) - half + corner), math.max(0, math.abs(y) - half + corner)
    return dx * dx + dy * dy <= corner * corner
  end
end

local scene = Canvas.centred(64):each(function(x, y)
  local glow = 1 - math.sqrt(x * x + (y - 22) ^ 2) / 58
  return colour.pick("kKKPPXrOo", glow + noise.dither(x, y) * 0.07)
end)
for file = 1, 0, -1 do
  local offset, y = 9 + file * 12, 24 - file
  scene:draw(soldiers.hoplite[1][1], -offset, y)
  scene:draw(soldiers.legionary[1][1]:mirrored(), offset + 1, y)
end
scene:draw(crown():outlined(), 0, -11)

local inside = roundedSquare(29, 9)
local icon = Canvas.centred(62):solid(roundedSquare(31, 11), "Ggy")
icon:each(function(x, y) return inside(x + 0.5, y + 0.5) and scene:get(x, y) end)

return { throng = icon:outlined():scaled(2) }
