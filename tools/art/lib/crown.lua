local Canvas = require("lib.canvas")
local shape = require("lib.shape")

local oval, polygon, symmetric = shape.oval, shape.polygon, shape.symmetric

---The large crown of the logo and the application icon: 54 by 36, centred.
---@return Canvas
return function()
  local canvas = Canvas.centred(56, 38):solid(oval(0, 2, 19, 11), "PPp", 3)
  canvas:solid(symmetric(polygon("0,-15 6,2 12,-10 16,3 24,-6 19,13 0,13")), "GgyK", 2)
  for _, pearl in ipairs(shape.points("0,-14 -12,-10 12,-10 -24,-6 24,-6")) do
    canvas:solid(oval(pearl[1], pearl[2], 2.1), "3wwK")
  end
  canvas
    :solid(shape.box(-20, 11, 40, 6), "GgyB", 2)
    :solid(polygon("0,-2 4.5,4 0,10 -4.5,4"), "RreB")
    :dot(-1, 2, "w")
  canvas:solid(symmetric(oval(12, 5, 2.2)), "TtcB")
  for x = -16, 16, 8 do
    canvas:rect(x - 1, 13, 2, 2, "P")
  end
  return canvas
end
