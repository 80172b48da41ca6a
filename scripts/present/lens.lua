-- The camera as it is shown, and how the world and the screen map onto the canvas.
local part = require("world.part")

---@param session Session
return part(function(session)
  local graphics = require("present.graphics")(session)
  local players = require("player.players")(session)
  local settings = require("player.settings")(session)

  local lens = {}

  local player = players.first
  local camera, previous, shown = player.camera, player.camera_before, { x = 0, y = 0, zoom = 1 }
  local shake = { strength = 0, seconds = 1, left = 0 }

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

  --- Until `end_frame`, scripts see the camera on its way between the last two ticks.
  ---@param alpha number
  ---@param seconds number
  function lens.begin_frame(alpha, seconds)
    player.view = shown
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

  function lens.end_frame() player.view = camera end

  ---@param space "world"|"screen"
  function lens.use_space(space)
    local canvas, width, height = graphics.canvas, player:screen_size()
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
end)
