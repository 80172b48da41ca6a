-- The view of the world. It moves smoothly between ticks.
local check = require("util.check")
local part = require("world.part")

---@param session Session
return part(function(session)
  local players = require("player.players")(session)

  local camera = {}

  local player = players.first

  --- Puts a point of the world in the middle of the screen.
  ---@param x number
  ---@param y number
  function camera.move_to(x, y)
    session:check_not_showing("camera.move_to")
    player.camera.x, player.camera.y =
      check.number(x, "the camera's x"), check.number(y, "the camera's y")
  end

  --- Gives the point of the world that is in the middle of the screen.
  ---@return number x
  ---@return number y
  function camera.position() return player.view.x, player.view.y end

  --- Sets how many units of the screen one pixel of the world covers.
  ---@param zoom number
  function camera.set_zoom(zoom)
    session:check_not_showing("camera.set_zoom")
    player.camera.zoom = check.number(zoom, "the zoom", 1e-3, 1e3)
  end

  --- Gives the zoom, which starts at 1.
  ---@return number zoom
  function camera.zoom() return player.view.zoom end

  --- Finds the point of the world that is at a point of the screen.
  ---@param x number
  ---@param y number
  ---@return number x
  ---@return number y
  function camera.to_world(x, y) return player:to_world(check.number(x, "x"), check.number(y, "y")) end

  --- Finds where a point of the world is on the screen.
  ---@param x number
  ---@param y number
  ---@return number x
  ---@return number y
  function camera.to_screen(x, y)
    local view, width, height = player.view, player:screen_size()
    return width / 2 + (check.number(x, "x") - view.x) * view.zoom,
      height / 2 + (check.number(y, "y") - view.y) * view.zoom
  end

  --- Gives the edges of the part of the world that is on the screen.
  ---@return number left
  ---@return number top
  ---@return number right
  ---@return number bottom
  function camera.bounds() return player:bounds() end

  return camera
end)
