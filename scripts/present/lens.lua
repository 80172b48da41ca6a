-- The camera, and how the world and the screen map onto the canvas.
local graphics = require("present.graphics")
local mode = require("present.mode")
local settings = require("present.settings")
local tick_input = require("present.tick_input")

local lens = { camera = { x = 0, y = 0, zoom = 1 } }

local camera, previous, shown = lens.camera, { x = 0, y = 0, zoom = 1 }, { x = 0, y = 0, zoom = 1 }
local shake = { strength = 0, seconds = 1, left = 0 }

--- Call as each tick starts: frames show the way from here to where that tick leaves it.
function lens.settle()
  previous.x, previous.y, previous.zoom = camera.x, camera.y, camera.zoom
end

---@param x number
---@param y number
---@param zoom number
function lens.reset(x, y, zoom)
  camera.x, camera.y, camera.zoom = x, y, zoom
  lens.settle()
end

---@return number
local function shake_now() return shake.strength * (shake.left / shake.seconds) ^ 2 end

--- A weaker shake never cuts a stronger one short.
---@param strength number
---@param seconds number
function lens.shake(strength, seconds)
  if strength < shake_now() or seconds == 0 then return end
  shake.strength, shake.seconds, shake.left = strength, seconds, seconds
end

function lens.steady() shake.left = 0 end

---@param alpha number
---@param seconds number
function lens.begin_frame(alpha, seconds)
  shake.left = math.max(shake.left - seconds, 0)
  local reach = settings.values.shake and shake_now() or 0
  shown.zoom = previous.zoom + (camera.zoom - previous.zoom) * alpha
  shown.x = previous.x
    + (camera.x - previous.x) * alpha
    + reach * math.sin(shake.left * 91) / shown.zoom
  shown.y = previous.y
    + (camera.y - previous.y) * alpha
    + reach * math.cos(shake.left * 73) / shown.zoom
end

--- While drawing, this is the camera as it is shown, between two ticks.
---@return number x
---@return number y
---@return number zoom
function lens.view()
  local view = mode.drawing and shown or camera
  return view.x, view.y, view.zoom
end

---@param space "world"|"screen"
function lens.use_space(space)
  local canvas, width, height = graphics.canvas, tick_input.screen_size()
  local zoom, x, y = math.min(canvas.width / width, canvas.height / height), width / 2, height / 2
  if space == "world" then
    zoom, x, y = zoom * shown.zoom, shown.x, shown.y
  end
  -- A whole-pixel origin keeps still things from shimmering as the camera moves.
  canvas.zoom = zoom
  canvas.origin_x = math.floor(canvas.width / 2 - x * zoom + 0.5)
  canvas.origin_y = math.floor(canvas.height / 2 - y * zoom + 0.5)
end

return lens
