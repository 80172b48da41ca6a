-- One tick of the game.
local C = require("native")
local order = require("lang.order")
local part = require("world.part")

---@param session Session
return part(function(session)
  local events = require("kit.events")(session)
  local players = require("player.players")(session)
  local stack = require("states.stack")(session)
  local phases = require("kit.phases")(session)
  local updates = require("kit.updates")(session)

  local W = session.world

  ---@param input Input
  return function(input)
    session:catch_up()
    order.forget_walks()
    players.advance(input)
    local top = stack.top()
    local succeeded = stack.call(top, "update")
    stack.apply_changes()
    succeeded = succeeded and (stack.top() ~= top or stack.call(top, "behaviour"))
    stack.apply_changes()
    succeeded = succeeded and (stack.top() ~= top or stack.call(top, "ui"))
    stack.apply_changes()
    local simulates = succeeded
      and stack.definition(top).simulates
      and stack.definition(stack.top()).simulates
    if simulates then
      updates.run()
      phases.wake_all()
      C.world_step(W)
    end
    events.drain()
    if simulates then C.world_end_tick(W) end
    stack.apply_changes(true)
    events.settle()
  end
end)
