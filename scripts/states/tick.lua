-- One tick of the game.
local C = require("native")
local controls = require("present.controls")
local events = require("kit.events")
local lay_out_menu = require("states.menu_layout")
local sim = require("world.sim")
local stack = require("states.stack")
local steps = require("kit.steps")
local updates = require("kit.updates")

local W = sim.world

---@param frame InputFrame
return function(frame)
  controls.apply(frame)
  local top = stack.top()
  lay_out_menu(top)
  local succeeded = stack.call(top, "update")
  stack.apply_changes()
  succeeded = succeeded and (stack.top() ~= top or stack.call(top, "ui", top.menus))
  stack.apply_changes()
  local simulates = succeeded
    and stack.definition(top).simulates
    and stack.definition(stack.top()).simulates
  if simulates then
    updates.run()
    steps.wake_all()
    C.world_step(W)
  end
  events.drain()
  if simulates then W.tick = W.tick + 1 end
  stack.apply_changes(true)
  events.settle()
end
