-- Legs and wheels, shared by animals and machines.
local shape = require("lib.shape")
local limbs = {}

local GALLOP = { [0] = 0, 2, 0, -2, -1 }

---Draws a far and a near leg under each hip, down to the soles at y = 2.
---@param canvas Canvas
---@param hips integer[] x of the hind and fore hip
---@param top integer
---@param step integer 0 to 4
---@param keys string Far leg, near leg and foot
function limbs.legs(canvas, hips, top, step, keys)
  for side = 1, 2 do
    for pair, hip in ipairs(hips) do
      local x = hip + (side == 1 and 2 or 0)
      local swing = GALLOP[step == 0 and 0 or (step + side) % 4 + 1] * (pair == 1 and -1 or 1)
      local sole = math.abs(swing) == 2 and 1 or 2
      for width = 0, side - 1 do
        canvas:line(x - width, top, x - width + swing, sole, keys:sub(side, side))
        canvas:dot(x - width + swing, sole, keys:sub(3, 3))
      end
    end
  end
end

---Draws a spoked wheel that comes full circle in four steps.
---@param canvas Canvas
---@param step integer
---@param tyre string Ramp for the rim
function limbs.wheel(canvas, x, y, radius, step, tyre)
  canvas:solid(shape.oval(x, y, radius), tyre .. "k")
  canvas:fill(shape.oval(x, y, radius - 1.6), "M")
  local spoke = shape.stroke(("%f,0 %f,0"):format(2 - radius, radius - 2), 0.7)
  for turn = 0, 90, 90 do
    canvas:fill(shape.placed(spoke, turn + step * 22.5 + 45, x, y), "m")
  end
  canvas:solid(shape.oval(x, y, radius / 3.5), tyre)
end

return limbs
