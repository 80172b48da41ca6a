local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local shape = require("lib.shape")

local cursor = Canvas.centred(15):fill(shape.ring(0.5, 0.5, 5.6, 4.5), "g"):dot(0, 0, "w")
for _, start in ipairs({ -7, 4 }) do
  cursor:rect(start, 0, 4, 1, "w"):rect(0, start, 1, 4, "w")
end

-- White, so that a tint can say what the marker points at.
local arrow = Canvas.centred(14):solid(shape.polygon("-7,-7 8,0 -7,7 -3,0"), "3ww")

local vignette = Canvas.centred(320, 180):each(function(x, y)
  local distance = (math.abs((x + 0.5) / 160) ^ 2.6 + math.abs((y + 0.5) / 90) ^ 2.6) ^ (1 / 2.6)
  local edge = math.max(0, math.min(1, (distance - 0.55) / 0.75))
  return colour.fade("k", 0.8 * edge * edge * (3 - 2 * edge))
end)

return {
  title = require("sprites.title"),
  logo = require("sprites.logo"),
  cursor = cursor:outlined(),
  arrow = arrow:outlined(),
  vignette = vignette,
}
