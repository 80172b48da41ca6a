-- Sizes and places a tree of widgets. It uses no font, so it needs no window.
local C = require("native")

--- Where a control is on the screen.
---@alias Box { x: number, y: number, width: number, height: number, slides: boolean }

local layout = {}

local BUTTON_WIDTH = 300
local LETTER_WIDTH = 0.64 -- of the text's size: a little over the default font's average

--- The skin shrinks text that turns out wider than this.
---@param text string
---@param size number
---@return number
local function estimate(text, size)
  local letters = 0
  for index = 1, #text do
    local byte = text:byte(index)
    if byte < 0x80 or byte >= 0xc0 then letters = letters + (byte >= 0xe3 and 1.6 or 1) end
  end
  return math.ceil(letters * size * LETTER_WIDTH)
end

---@param text string
---@param size number
---@param wrap number?
---@return number width
---@return number height
local function text_size(text, size, wrap)
  local width, lines = estimate(text, size), 1
  if text:find("\n", 1, true) or wrap then
    width, lines = 0, 0
    for line in (text .. "\n"):gmatch("(.-)\n") do
      local length = estimate(line, size)
      width, lines =
        math.max(width, length), lines + math.max(math.ceil(length / (wrap or math.huge)), 1)
    end
  end
  return wrap or width, math.ceil(lines * size * C.text_line_spacing)
end

--- Sizes a container around its children, which already have their sizes.
---@param node Node
local function fit(node)
  local along, across = 0, 0
  for index, child in ipairs(node) do
    local length, breadth = child.height, child.width
    if node.flow == "row" then
      length, breadth = breadth, length
    end
    along, across = along + length + (index > 1 and node.gap or 0), math.max(across, breadth)
  end
  if node.flow == "row" then
    along, across = across, along
  end
  node.width, node.height =
    math.max(across + 2 * node.padding, node.width), along + 2 * node.padding
end

--- Gives a size to what has none, from the leaves up.
---@param node Node
local function measure(node)
  if node.flow then
    for _, child in ipairs(node) do
      measure(child)
    end
    fit(node)
  elseif node.kind == "label" and not node.width then
    node.width, node.height = text_size(node.text, node.size, node.wrap)
  elseif node.kind == "button" and not node.width then
    node.width = math.max(BUTTON_WIDTH, text_size(node.text, 20) + 36)
  elseif node.kind == "stat" then
    local size = node.size
    local left, right = text_size(node.text, size) + size, text_size(node.value, size) + size
    node.width, node.split =
      node.width or math.max(left + right, BUTTON_WIDTH), left / (left + right)
  end
end

---@param node Node
---@param x number
---@param y number
local function place(node, x, y)
  node.x, node.y = math.floor(x), math.floor(y)
  if not node.flow then return end
  local inner_width, inner_height = node.width - 2 * node.padding, node.height - 2 * node.padding
  x, y = x + node.padding, y + node.padding
  for _, child in ipairs(node) do
    if node.flow == "row" then
      place(child, x, y + (inner_height - child.height) / 2)
      x = x + child.width + node.gap
    else
      if child.stretches then child.width = inner_width end
      place(child, x + (inner_width - child.width) * node.align, y)
      y = y + child.height + node.gap
    end
  end
end

--- Gives every widget in a column its size and its place on the screen.
---@param root Node
---@param width number of the screen
---@param height number
function layout.arrange(root, width, height)
  measure(root)
  local x, y = (width - root.width) * root.align, (height - root.height) * root.down
  place(root, x + root.shift_x, y + root.shift_y)
end

---@param node Node that has been arranged
---@param boxes Box[] gets each control, by its number
function layout.collect_controls(node, boxes)
  if node.control then
    local slides = node.kind == "slider"
    boxes[node.control] =
      { x = node.x, y = node.y, width = node.width, height = node.height, slides = slides }
  end
  for _, child in ipairs(node) do
    layout.collect_controls(child, boxes)
  end
end

--- The stretch of a slider that its knob travels along.
---@param x number of the slider
---@param width number
---@return number left
---@return number length
function layout.track(x, width) return x + width * 0.5, width * 0.5 - 24 end

return layout
