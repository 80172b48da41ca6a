-- The view of the world. It moves smoothly between ticks.
local check = require("util.check")
local graphics = require("present.graphics")
local lens = require("present.lens")
local tick_input = require("present.tick_input")

local camera = {}

--- Puts a point of the world in the middle of the screen.
---@param x number
---@param y number
function camera.move_to(x, y)
  graphics.require_tick("camera.move_to")
  lens.camera.x, lens.camera.y =
    check.number(x, "the camera's x"), check.number(y, "the camera's y")
end

--- Gives the point of the world that is in the middle of the screen.
---@return number x
---@return number y
function camera.position()
  local x, y = lens.view()
  return x, y
end

--- Sets how many units of the screen one pixel of the world covers.
---@param zoom number
function camera.set_zoom(zoom)
  graphics.require_tick("camera.set_zoom")
  lens.camera.zoom = check.number(zoom, "the zoom", 1e-3, 1e3)
end

--- Gives the zoom, which starts at 1.
---@return number zoom
function camera.zoom()
  local _, _, zoom = lens.view()
  return zoom
end

--- Finds the point of the world that is at a point of the screen.
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_world(x, y)
  local centre_x, centre_y, zoom = lens.view()
  local width, height = tick_input.screen_size()
  return centre_x + (check.number(x, "x") - width / 2) / zoom,
    centre_y + (check.number(y, "y") - height / 2) / zoom
end

--- Finds where a point of the world is on the screen.
---@param x number
---@param y number
---@return number x
---@return number y
function camera.to_screen(x, y)
  local centre_x, centre_y, zoom = lens.view()
  local width, height = tick_input.screen_size()
  return width / 2 + (check.number(x, "x") - centre_x) * zoom,
    height / 2 + (check.number(y, "y") - centre_y) * zoom
end

--- Gives the edges of the part of the world that is on the screen.
---@return number left
---@return number top
---@return number right
---@return number bottom
function camera.bounds()
  local left, top = camera.to_world(0, 0)
  return left, top, camera.to_world(tick_input.screen_size())
end

return camera
