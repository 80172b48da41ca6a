-- Turns a player's frame into a tick's input, by adding what it does to the top state's menu. That
-- takes the menu's layout, which the tick itself never sees.
local Player = require("player.player")
local ffi = require("ffi")
local focus = require("present.focus")
local guard = require("lang.guard")
local layout = require("present.layout")
local part = require("world.part")
local tables = require("util.tables")

---@param session Session
return part(function(session)
  local players = require("player.players")(session)
  local stack = require("states.stack")(session)
  local widgets = require("player.widgets")(session)

  local navigator = {}

  --- The player as they will be in the coming tick.
  local upcoming = Player.new()
  ---@type Input
  local last = {}

  --- Runs `ui` as drawing does, since the menu may have appeared or changed since the last tick.
  ---@return Box[] controls none if it fails, which is left for the tick to report
  local function lay_out()
    local entry, boxes = stack.top(), {}
    local state = stack.definition(entry)
    local task = guard.task(state.where, ('ui of state "%s"'):format(state.name))
    local surface = {
      show = function(root)
        layout.arrange(root, upcoming:screen_size())
        layout.collect_controls(root, boxes)
      end,
      dim = function() end,
    }
    session.is_showing = true
  -- stylua: ignore
  local fault = session:freeze(session.DRAWING, ffi.new("uint64_t[1]"), session.run, session, task, widgets.run, entry.menus, state.ui, entry.data, surface)
    session.is_showing = false
    return fault and {} or boxes
  end

  --- Gives the same table for as long as the input is the same.
  ---@param frame InputFrame
  ---@return Input
  function navigator.input(frame)
    local entry = stack.top()
    if stack.definition(entry).ui then
      upcoming.game = players.first.game
      upcoming:advance(players.first.now)
      upcoming:advance(frame)
      local choice = focus.choose(upcoming, entry.menus, lay_out)
      frame = choice and tables.assign(tables.assign({}, frame), { menu = choice }) or frame
    end
    if frame ~= last[1] then last = { frame } end
    return last
  end

  return navigator
end)
