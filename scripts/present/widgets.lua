-- Runs a `ui` callback: it collects the widgets, then lays them out and either draws them or
-- notes where the controls are for the next tick.
local check = require("util.check")
local clear = require("table.clear")
local focus = require("present.focus")
local jukebox = require("present.jukebox")
local layout = require("present.layout")
local mode = require("present.mode")
local skin = require("present.skin")
local theme = require("present.theme")
local tick_input = require("present.tick_input")

local widgets = {
  memory = nil, ---@type WidgetMemory|table|nil
  nudge = 0,
}

local MAX_NODES, MAX_DEPTH, GAP = 4096, 32, 10

local nodes, node_count = {}, 0 ---@type Node[], integer
local open, depth = {}, 0 ---@type Node[], integer
local control_count, activated, running = 0, false, false

---@param kind string
---@param width number
---@param height number
---@return Node
function widgets.add(kind, width, height)
  if not running then check.fail("widgets can only be used in a state's ui or draw callback") end
  if node_count == MAX_NODES then check.fail("a callback has at most %d widgets", MAX_NODES) end
  node_count = node_count + 1
  local node = nodes[node_count] or {}
  nodes[node_count] = node
  clear(node)
  node.kind, node.width, node.height = kind, width, height
  local parent = open[depth]
  if parent then parent[#parent + 1] = node end
  return node
end

--- How the open container lines up its children.
---@return number
function widgets.align() return open[depth].align end

---@return "row"|"column"|nil
function widgets.flow() return running and open[depth].flow or nil end

---@param sound string?
local function play(sound)
  if sound and check.known(jukebox.sound_paths, sound, "sound") then jukebox.play(sound, 1, 0) end
end

--- Lets a node take the focus.
---@param node Node
---@return boolean activated in this tick; never while drawing
function widgets.control(node)
  local memory = widgets.memory
  if not memory then check.fail("a %s can only be used in a state's ui callback", node.kind) end
  ---@cast memory table
  control_count = control_count + 1
  node.control, node.focused = control_count, control_count == (memory.focus or 1)
  if not node.focused or mode.drawing then return false end
  memory.slides = node.kind == "slider" or nil
  local chosen = activated and not node.disabled
  if chosen or widgets.nudge ~= 0 then play(chosen and theme.select_sound or theme.move_sound) end
  return chosen
end

---@param kind string
---@param flow "row"|"column"
---@param gap number?
---@param padding number?
---@return Node
function widgets.begin(kind, flow, gap, padding)
  if depth == MAX_DEPTH then check.fail("widgets nest at most %d deep", MAX_DEPTH) end
  local node = widgets.add(kind, 0, 0)
  node.flow, node.gap, node.padding, node.align = flow, gap or GAP, padding or 0, 0.5
  depth = depth + 1
  open[depth] = node
  return node
end

function widgets.finish()
  layout.fit(open[depth])
  depth = depth - 1
end

---@param node Node
local function commit(node)
  if mode.drawing then
    skin.paint(node)
  elseif node.control then
    local boxes, last = widgets.memory.boxes, 4 * node.control
    boxes[last - 3], boxes[last - 2], boxes[last - 1], boxes[last] =
      node.x, node.y, node.width, node.height
  end
  for _, child in ipairs(node) do
    commit(child)
  end
end

---@param across number the share of the screen, and of the column, that lies left of the anchor
---@param down number
---@param x number
---@param y number
local function begin_root(across, down, x, y)
  local root = widgets.begin("group", "column")
  root.align, root.down, root.shift_x, root.shift_y = across, down, x, y
end

local function finish_root()
  local root, width, height = open[1], tick_input.screen_size()
  widgets.finish()
  local x, y = (width - root.width) * root.align, (height - root.height) * root.down
  layout.place(root, x + root.shift_x, y + root.shift_y)
  commit(root)
end

--- Ends the current column, and starts another at an anchor.
---@param across number
---@param down number
---@param x number
---@param y number
function widgets.anchor(across, down, x, y)
  if not running or depth ~= 1 then
    check.fail("ui.at can only be used in a ui or draw callback, outside any panel, row or column")
  end
  finish_root()
  begin_root(across, down, x, y)
end

---@param memory WidgetMemory|table|nil nil for a callback that has no controls
---@param callback fun(self: table)
---@param self table
function widgets.run(memory, callback, self)
  widgets.memory, widgets.nudge, activated = memory, 0, false
  node_count, depth, control_count, running = 0, 0, 0, true
  local is_logic = memory ~= nil and not mode.drawing
  if memory and is_logic then
    local before = memory.focus or 1
    activated, widgets.nudge = focus.update(memory, memory.slides)
    if (memory.focus or 1) ~= before and not activated then play(theme.move_sound) end
    memory.boxes = memory.boxes or {}
  end
  begin_root(0.5, 0.5, 0, 0)
  callback(self)
  while depth > 1 do
    widgets.finish()
  end
  finish_root()
  running = false
  if memory and is_logic then
    for index = #memory.boxes, 4 * control_count + 1, -1 do
      memory.boxes[index] = nil
    end
  end
end

return widgets
