-- The input of this tick and the one before: all that scripts can learn of the player.
local clear = require("table.clear")
local graphics = require("present.graphics")
local tables = require("util.tables")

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

local tick_input = { now = { actions = {} }, before = { actions = {} } }

local PRESS_LEVEL, LARGEST = 0.5, 1e6

---@param value any
---@param least number
---@param most number
---@return number?
local function within(value, least, most)
  return type(value) == "number" and value >= least and value <= most and value ~= 0 and value
    or nil
end

--- Keeps only what is well formed of `frame`.
---@param frame any
function tick_input.advance(frame)
  local now = tick_input.before
  tick_input.now, tick_input.before = now, tick_input.now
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
end

---@return InputFrame
function tick_input.capture() return tables.copy(tick_input.now) end

---@param frame any
function tick_input.restore(frame)
  tick_input.advance(frame)
  tick_input.advance(frame)
end

---@param action string
---@return boolean
function tick_input.is_down(action) return (tick_input.now.actions[action] or 0) >= PRESS_LEVEL end

---@param action string
---@return boolean
function tick_input.was_down(action) return (tick_input.before.actions[action] or 0) >= PRESS_LEVEL end

---@param action string
---@return boolean
function tick_input.pressed(action)
  return tick_input.is_down(action) and not tick_input.was_down(action)
end

---@return number x
---@return number y
function tick_input.pointer() return tick_input.now.x or 0, tick_input.now.y or 0 end

---@return number width
---@return number height
function tick_input.screen_size()
  return tick_input.now.width or graphics.game.width, tick_input.now.height or graphics.game.height
end

return tick_input
