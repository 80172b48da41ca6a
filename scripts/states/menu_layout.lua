-- Lays a state's menu out as the player sees it, before a tick acts on a press. The last tick's
-- layout will not do, since the menu may have appeared or changed since. It is done before `update`,
-- so that a press which opens a menu there does not also choose from it.
local ffi = require("ffi")
local focus = require("present.focus")
local guard = require("lang.guard")
local sim = require("world.sim")
local stack = require("states.stack")
local tick_input = require("present.tick_input")
local widgets = require("present.widgets")

---@param entry StackEntry
return function(entry)
  local state = stack.definition(entry)
  if not state.ui or not focus.needs_layout(entry.menus) then return end
  local task = guard.task(state.where, ('ui of state "%s"'):format(state.name))
  local seen, before = { focus = entry.menus.focus }, tick_input.before
  -- As when it is drawn, nothing is pressed or released, and the world cannot change.
  tick_input.before = tick_input.now
  local fault = sim.freeze(
    "while drawing",
    ffi.new("uint64_t[1]"),
    guard.run,
    task,
    widgets.run,
    seen,
    state.ui,
    entry.data
  )
  tick_input.before = before
  -- An error is left for the callback's real run to report.
  if not fault then
    entry.menus.boxes, entry.menus.slides = seen.boxes, seen.slides
  end
end
