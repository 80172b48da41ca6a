-- Sizes and places a tree of widgets. It uses no font, so it is the same whether or not it is drawn.
local lettering = require("present.lettering")

---@class Node
---@field kind string which of the skin's painters draws it
---@field width number
---@field height number
---@field x number
---@field y number
---@field flow "row"|"column"|nil
---@field stretches boolean? it is as wide as its column
---@field control integer? its place among those that take the focus
---@field [any] any what its painter needs, and its children by position

local layout = {}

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
function layout.text_size(text, size, wrap)
  local width, lines = estimate(text, size), 1
  if text:find("\n", 1, true) or wrap then
    width, lines = 0, 0
    for line in (text .. "\n"):gmatch("(.-)\n") do
      local length = estimate(line, size)
      width, lines =
        math.max(width, length), lines + math.max(math.ceil(length / (wrap or math.huge)), 1)
    end
  end
  return wrap or width, math.ceil(lines * size * lettering.LINE_SPACING)
end

--- Sizes a container around its children, which already have their sizes.
---@param node Node
function layout.fit(node)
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

---@param node Node
---@param x number
---@param y number
function layout.place(node, x, y)
  node.x, node.y = math.floor(x), math.floor(y)
  if not node.flow then return end
  local inner_width, inner_height = node.width - 2 * node.padding, node.height - 2 * node.padding
  x, y = x + node.padding, y + node.padding
  for _, child in ipairs(node) do
    if node.flow == "row" then
      layout.place(child, x, y + (inner_height - child.height) / 2)
      x = x + child.width + node.gap
    else
      if child.stretches then child.width = inner_width end
      layout.place(child, x + (inner_width - child.width) * node.align, y)
      y = y + child.height + node.gap
    end
  end
end

--- The stretch of a slider that its knob travels along.
---@param x number of the slider
---@param width number
---@return number left
---@return number length
function layout.track(x, width) return x + width * 0.5, width * 0.5 - 24 end

return layout
