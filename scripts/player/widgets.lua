-- Runs a `ui` callback. In a tick, the controls only learn what the player chose, so no text, font or
-- layout can change the game. With a surface, the widgets are handed over to be laid out.
local check = require("util.check")
local clear = require("table.clear")
local part = require("world.part")

---@class Node
---@field kind string which of the skin's painters draws it
---@field width any left to the layout if not given
---@field height any
---@field flow "row"|"column"|nil
---@field stretches boolean? it is as wide as its column
---@field control integer? its place among those that take the focus
---@field [any] any what its painter needs, and its children by position

--- What a state keeps about its menu. It is in snapshots, but not in the hash.
---@class Menu
---@field focus integer?
---@field count integer? of controls, in the last tick
---@field held integer? ticks for which a direction has been held
---@field dragging boolean? the pointer went down on the focused control, and is still down
---@field binding integer? the control that is waiting for a key
---@field waited integer? for how many ticks

---@class Surface
---@field show fun(root: Node) takes one column of widgets
---@field dim fun(opacity: number)

local MAX_NODES, MAX_DEPTH, GAP = 4096, 32, 10

---@param session Session
return part(function(session)
  local cues = require("world.cues")(session)
  local players = require("player.players")(session)
  local theme = require("player.theme")(session)

  local widgets = {}

  ---@type Menu?
  widgets.menu = nil
  --- What the player did in this tick. There is none while the widgets are being shown.
  ---@type MenuChoice?
  widgets.choice = nil

  local nodes, node_count = {}, 0 ---@type Node[], integer
  local open, depth = {}, 0 ---@type Node[], integer
  local control_count, running = 0, false
  ---@type Surface?
  local surface = nil

  ---@param kind string
  ---@param width number?
  ---@param height number?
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

  ---@param opacity number
  function widgets.dim(opacity)
    if surface then surface.dim(opacity) end
  end

  ---@param sound string?
  local function play(sound)
    if sound and check.known(session.defs.assets.sound, sound, "sound") then
      cues.send("sound", sound, 1)
    end
  end

  --- Lets a node take the focus.
  ---@param node Node
  ---@return boolean is_chosen
  ---@return MenuChoice? choice if the player did anything to it in this tick
  function widgets.control(node)
    local menu, choice = widgets.menu, widgets.choice
    if not menu then check.fail("a %s can only be used in a state's ui callback", node.kind) end
    ---@cast menu -nil
    control_count = control_count + 1
    node.control, node.focused = control_count, control_count == (menu.focus or 1)
    if not choice or choice.control ~= control_count then return false end
    local is_chosen = choice.is_chosen == true and not node.disabled
    if is_chosen or choice.nudge then play(is_chosen and theme.select_sound or theme.move_sound) end
    return is_chosen, choice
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

  function widgets.finish() depth = depth - 1 end

  ---@param across number the share of the screen, and of the column, that lies left of the anchor
  ---@param down number
  ---@param x number
  ---@param y number
  local function begin_root(across, down, x, y)
    depth = 0
    local root = widgets.begin("group", "column")
    root.align, root.down, root.shift_x, root.shift_y = across, down, x, y
  end

  --- Ends the current column, and starts another at an anchor.
  ---@param across number
  ---@param down number
  ---@param x number
  ---@param y number
  function widgets.anchor(across, down, x, y)
    if not running or depth ~= 1 then
      check.fail(
        "ui.at can only be used in a ui or draw callback, outside any panel, row or column"
      )
    end
    if surface then surface.show(open[1]) end
    begin_root(across, down, x, y)
  end

  ---@param menu Menu? nil for a callback that has no controls
  ---@param callback fun(self: table)
  ---@param self table
  ---@param shown_on Surface? nil in a tick
  function widgets.run(menu, callback, self, shown_on)
    local acting = not shown_on and menu
    local choice = acting and players.first.now.menu or nil
    widgets.menu, widgets.choice, surface = menu, choice, shown_on
    node_count, control_count, running = 0, 0, true
    if acting and choice then
      if choice.control ~= (acting.focus or 1) and not choice.is_chosen then
        play(theme.move_sound)
      end
      acting.focus = choice.control
    end
    begin_root(0.5, 0.5, 0, 0)
    callback(self)
    if surface then surface.show(open[1]) end
    running, surface = false, nil
    if not acting then return end
    acting.count = control_count
    if control_count > 0 and (acting.focus or 1) > control_count then
      acting.focus = control_count
    end
  end

  return widgets
end)
