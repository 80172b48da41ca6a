-- What the developer's tools draw on. Its scale and font are the same whatever the game's are.
local part = require("world.part")

local WIDTH, HEIGHT, SMALLEST_ZOOM, BUILT_IN_FONT = 1280, 720, 0.75, 0

---@param session Session
return part(function(session)
  local graphics = require("present.graphics")(session)

  local surface = {}

  --- Calls `paint` with the surface's size.
  ---@param paint fun(width: number, height: number)
  function surface.draw(paint)
    local canvas, font = graphics.canvas, graphics.font
    local zoom = math.max(math.min(canvas.width / WIDTH, canvas.height / HEIGHT), SMALLEST_ZOOM)
    canvas.zoom, canvas.origin_x, canvas.origin_y, graphics.font = zoom, 0, 0, BUILT_IN_FONT
    paint(canvas.width / zoom, canvas.height / zoom)
    graphics.font = font
  end

  return surface
end)
