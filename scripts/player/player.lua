-- One player as the simulation knows them: their input in this tick and the last, and their camera.
local C = require("native")
local clear = require("table.clear")
local tables = require("util.tables")

--- What a player did to the top state's menu. Controls are numbered in the order that `ui` makes them.
---@class MenuChoice
---@field control integer the one that has the focus now
---@field is_chosen boolean?
---@field nudge integer? -1 or 1, for a slider
---@field share number? where a slider is dragged to

--- One player's input for one tick.
---@class InputFrame
---@field actions table<string, number>? from 0 to 1
---@field x number? the pointer
---@field y number?
---@field wheel number?
---@field width number? the screen, where it is not the game's own size
---@field height number?
---@field pad boolean? a gamepad was used last
---@field lost_focus boolean?
---@field captured string? a control that was pressed for rebinding
---@field menu MenuChoice?

---@alias Camera { x: number, y: number, zoom: number }

---@class Player
---@field now InputFrame
---@field before InputFrame
---@field camera Camera
---@field camera_before Camera as the tick began
---@field view Camera what scripts see: the camera, or while drawing its place between two ticks
---@field game { width: number, height: number }
local Player = {}
Player.__index = Player

local PRESS_LEVEL, LARGEST = 0.5, 1e6

---@return Player
function Player.new()
  local camera = { x = 0, y = 0, zoom = 1 }
  return setmetatable({
    now = { actions = {} },
    before = { actions = {} },
    camera = camera,
    camera_before = tables.copy(camera),
    view = camera,
    game = { width = 1280, height = 720 },
  }, Player)
end

---@param value any
---@param least number
---@param most number
---@return number?
local function within(value, least, most)
  return type(value) == "number" and value >= least and value <= most and value ~= 0 and value
    or nil
end

--- Keeps the sign of a zero, which a hash would show.
---@param value any
---@return number
local function coordinate(value) return within(value, -C.FAR, C.FAR) or value == 0 and value or 0 end

---@param menu any
---@return MenuChoice?
local function well_formed(menu)
  local control = type(menu) == "table" and within(menu.control, 1, LARGEST)
  if not control then return nil end
  return {
    control = math.floor(control),
    is_chosen = menu.is_chosen == true,
    nudge = within(menu.nudge, -1, 1),
    share = menu.share == 0 and 0 or within(menu.share, 0, 1),
  }
end

--- Starts a tick. Only what is well formed of `frame` is kept, since it may come from a file.
---@param frame any
function Player:advance(frame)
  local now, camera, settled = self.before, self.camera, self.camera_before
  self.now, self.before = now, self.now
  settled.x, settled.y, settled.zoom = camera.x, camera.y, camera.zoom
  frame = type(frame) == "table" and frame or {}
  clear(now.actions)
  if type(frame.actions) == "table" then
    for name, value in pairs(frame.actions) do
      if type(name) == "string" then now.actions[name] = within(value, 0, 1) end
    end
  end
  now.x, now.y = within(frame.x, -LARGEST, LARGEST), within(frame.y, -LARGEST, LARGEST)
  now.wheel = within(frame.wheel, -LARGEST, LARGEST)
  now.width, now.height = within(frame.width, 1, LARGEST), within(frame.height, 1, LARGEST)
  now.pad, now.lost_focus = frame.pad == true or nil, frame.lost_focus == true or nil
  now.captured = type(frame.captured) == "string" and frame.captured or nil
  now.menu = well_formed(frame.menu)
end

---@return table data plain, for a snapshot
function Player:capture()
  local data = tables.assign({ input = tables.copy(self.now) }, self.camera)
  data.input.menu = nil
  return data
end

---@param data table what `capture` gave, which a damaged save may have garbled
function Player:restore(data)
  local camera = self.camera
  camera.x, camera.y = coordinate(data.x), coordinate(data.y)
  camera.zoom = within(data.zoom, 1e-3, 1e3) or 1
  self:hold(data.input)
end

--- Makes this the input of the tick and of the last, so that nothing in it is newly pressed.
---@param frame any
function Player:hold(frame)
  self:advance(frame)
  self:advance(frame)
end

---@param action string
---@return boolean
function Player:is_down(action) return (self.now.actions[action] or 0) >= PRESS_LEVEL end

---@param action string
---@return boolean
function Player:was_down(action) return (self.before.actions[action] or 0) >= PRESS_LEVEL end

---@param action string
---@return boolean
function Player:pressed(action) return self:is_down(action) and not self:was_down(action) end

---@return number x
---@return number y
function Player:pointer() return self.now.x or 0, self.now.y or 0 end

---@return number width
---@return number height
function Player:screen_size()
  return self.now.width or self.game.width, self.now.height or self.game.height
end

--- The point of the world that is at a point of their screen.
---@param x number
---@param y number
---@return number x
---@return number y
function Player:to_world(x, y)
  local view, width, height = self.view, self:screen_size()
  return view.x + (x - width / 2) / view.zoom, view.y + (y - height / 2) / view.zoom
end

---@return number left
---@return number top
---@return number right
---@return number bottom
function Player:bounds()
  local left, top = self:to_world(0, 0)
  return left, top, self:to_world(self:screen_size())
end

return Player
