-- Which control has the focus, and what the player does to it in one tick.
local tick_input = require("present.tick_input")

---@class WidgetMemory plain data that a state keeps between ticks
---@field focus integer?
---@field boxes number[]? x, y, width and height of each control, as last laid out
---@field held integer? ticks for which a direction has been held
---@field dragging boolean? the pointer went down on the focused control, and is still down
---@field binding integer? the control that is waiting for a key
---@field waited integer? for how many ticks

local focus = {}

local REPEAT_DELAY, REPEAT_INTERVAL = 24, 6
local DIRECTIONS = { { "up", 0, -1 }, { "down", 0, 1 }, { "left", -1, 0 }, { "right", 1, 0 } }

---@param boxes number[]
---@param control integer
---@return number x
---@return number y
---@return number width
---@return number height
function focus.box(boxes, control)
  local last = 4 * control
  return boxes[last - 3], boxes[last - 2], boxes[last - 1], boxes[last]
end

---@param boxes number[]
---@return integer?
local function under_pointer(boxes)
  local pointer_x, pointer_y = tick_input.pointer()
  for control = #boxes / 4, 1, -1 do
    local x, y, width, height = focus.box(boxes, control)
    if pointer_x >= x and pointer_x < x + width and pointer_y >= y and pointer_y < y + height then
      return control
    end
  end
end

--- The direction that is pressed, or held long enough to repeat.
---@param memory WidgetMemory
---@return integer dx
---@return integer dy
local function direction(memory)
  local held
  for _, way in ipairs(DIRECTIONS) do
    if tick_input.pressed(way[1]) then
      memory.held = 0
      return way[2], way[3]
    end
    held = held or tick_input.is_down(way[1]) and way
  end
  memory.held = held and memory.held and memory.held + 1 or nil
  local late = (memory.held or 0) - REPEAT_DELAY
  if late >= 0 and late % REPEAT_INTERVAL == 0 then return held[2], held[3] end
  return 0, 0
end

--- The nearest control in a direction. Past the last one, it comes round to the furthest behind.
---@param boxes number[]
---@param from integer
---@param dx integer
---@param dy integer
---@return integer
local function neighbour(boxes, from, dx, dy)
  local x, y, width, height = focus.box(boxes, from)
  local best, least = from, math.huge
  for control = 1, #boxes / 4 do
    local other_x, other_y, other_width, other_height = focus.box(boxes, control)
    local off_x = other_x + other_width / 2 - x - width / 2
    local off_y = other_y + other_height / 2 - y - height / 2
    local same_row = math.abs(off_y) < (height + other_height) / 2
    if control ~= from and same_row == (dx ~= 0) then
      local ahead = off_x * dx + off_y * dy
      local cost = ahead + (ahead > 0 and 0 or 1e6) + math.abs(off_x * dy) / 16
      if cost < least then
        best, least = control, cost
      end
    end
  end
  return best
end

---@return boolean
local function has_pointer_moved()
  local now, before = tick_input.now, tick_input.before
  return now.x ~= before.x or now.y ~= before.y
end

--- Whether this tick's input would be lost on a layout that is out of date.
---@param memory WidgetMemory
---@return boolean
function focus.needs_layout(memory)
  for _, way in ipairs(DIRECTIONS) do
    if tick_input.pressed(way[1]) then return true end
  end
  return tick_input.pressed("confirm")
    or tick_input.pressed("click")
    or not memory.boxes and has_pointer_moved()
end

--- Moves the focus among the controls that were there when the tick began.
---@param memory WidgetMemory
---@param slides boolean the focused control takes left and right for itself
---@return boolean activated
---@return integer nudge -1, 0 or 1, for a control that slides
function focus.update(memory, slides)
  local boxes = memory.boxes
  if not boxes or #boxes == 0 or memory.binding then return false, 0 end
  memory.focus = math.min(memory.focus or 1, #boxes / 4)
  memory.dragging = memory.dragging and tick_input.is_down("click") or nil
  local clicked = tick_input.pressed("click")
  if not memory.dragging and (clicked or has_pointer_moved()) then
    local pointed = under_pointer(boxes)
    memory.focus, memory.dragging = pointed or memory.focus, clicked and pointed ~= nil or nil
    if memory.dragging then return true, 0 end
  end
  local dx, dy = direction(memory)
  if slides and dx ~= 0 then return false, dx end
  if dx ~= 0 or dy ~= 0 then memory.focus = neighbour(boxes, memory.focus, dx, dy) end
  return tick_input.pressed("confirm"), 0
end

return focus
