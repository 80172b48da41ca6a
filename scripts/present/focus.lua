-- Works out what a player's input does to a menu.
local layout = require("present.layout")

local focus = {}

local REPEAT_DELAY, REPEAT_INTERVAL = 24, 6
local DIRECTIONS = { { "up", 0, -1 }, { "down", 0, 1 }, { "left", -1, 0 }, { "right", 1, 0 } }

---@param boxes Box[]
---@param x number
---@param y number
---@return integer?
local function control_at(boxes, x, y)
  for control = #boxes, 1, -1 do
    local box = boxes[control]
    if x >= box.x and x < box.x + box.width and y >= box.y and y < box.y + box.height then
      return control
    end
  end
end

--- The direction that is pressed, or held long enough to repeat.
---@param player Player
---@param menu Menu
---@return integer dx
---@return integer dy
local function direction(player, menu)
  local held
  for _, way in ipairs(DIRECTIONS) do
    if player:pressed(way[1]) then
      menu.held = 0
      return way[2], way[3]
    end
    held = held or player:is_down(way[1]) and way
  end
  menu.held = held and menu.held and menu.held + 1 or nil
  local late = (menu.held or 0) - REPEAT_DELAY
  if late >= 0 and late % REPEAT_INTERVAL == 0 then return held[2], held[3] end
  return 0, 0
end

--- The nearest control in a direction. Past the last one, it comes round to the furthest behind.
---@param boxes Box[]
---@param from integer
---@param dx integer
---@param dy integer
---@return integer
local function neighbour(boxes, from, dx, dy)
  local box, best, least = boxes[from], from, math.huge
  for control, other in ipairs(boxes) do
    local off_x = other.x + other.width / 2 - box.x - box.width / 2
    local off_y = other.y + other.height / 2 - box.y - box.height / 2
    local same_row = math.abs(off_y) < (box.height + other.height) / 2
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

--- A click on a slider's text does not start a drag.
---@param player Player
---@param menu Menu
---@param box Box
---@return number? share of the way along the slider
local function drag(player, menu, box)
  if not (menu.dragging and box.slides) then return nil end
  local left, length = layout.track(box.x, box.width)
  local share = (player:pointer() - left) / length
  menu.dragging = share > -0.1 or not player:pressed("click") or nil
  return menu.dragging and math.min(math.max(share, 0), 1) or nil
end

---@param player Player with the coming tick's input
---@param menu Menu
---@param lay_out fun(): Box[] called only if the input could matter
---@return MenuChoice?
function focus.choose(player, menu, lay_out)
  if menu.binding then return nil end
  menu.dragging = menu.dragging and player:is_down("click") or nil
  local dx, dy = direction(player, menu)
  local clicks, confirms = player:pressed("click"), player:pressed("confirm")
  local points = player.now.x ~= player.before.x or player.now.y ~= player.before.y
  local goes_on = menu.count ~= 0 and (points or menu.dragging or dx ~= 0 or dy ~= 0)
  local boxes = (clicks or confirms or menu.held == 0 or goes_on) and lay_out()
  if not boxes or not boxes[1] then return nil end
  local choice = { control = math.max(math.min(menu.focus or 1, #boxes), 1) }
  local pointed = (clicks or points) and not menu.dragging and control_at(boxes, player:pointer())
  choice.control = pointed or choice.control
  if clicks and pointed then
    choice.is_chosen, menu.dragging = true, true
  elseif dx ~= 0 and boxes[choice.control].slides then
    choice.nudge = dx
  else
    if dx ~= 0 or dy ~= 0 then choice.control = neighbour(boxes, choice.control, dx, dy) end
    choice.is_chosen = confirms or nil
  end
  choice.share = drag(player, menu, boxes[choice.control])
  local does_anything = choice.is_chosen or choice.nudge or choice.share
  return (does_anything or choice.control ~= (menu.focus or 1)) and choice or nil
end

return focus
