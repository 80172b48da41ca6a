-- Lets a game's `bot` play, through the same actions as a person.
local C = require("native")
local bindings = require("player.bindings")
local check = require("util.check")
local clear = require("table.clear")
local faults = require("world.faults")
local ffi = require("ffi")
local frames = require("player.frames")
local guard = require("lang.guard")
local sim = require("world.sim")

local bot = {}

---@param seed integer
---@return fun(frame: InputFrame): InputFrame play lays the bot's actions over a frame
function bot.create(seed)
  local stream, actions, memory = ffi.new("uint64_t[1]", C.random_mix(seed + 2)), {}, {}
  local task = guard.task(sim.defs.game.where, "the bot")
  local function decide(frame)
    clear(actions)
    local x, y = sim.defs.game.bot(actions, memory)
    for action, value in pairs(actions) do
      check.known(bindings.actions, action, "action")
      if type(value) ~= "boolean" then check.number(value, "the value of " .. action) end
    end
    return frames.with(
      frame,
      actions,
      x and check.number(x, "the pointer's x"),
      y and check.number(y, "the pointer's y")
    )
  end
  return function(frame)
    if not sim.defs.game.bot or faults.is_pausing then return frame end
    local fault, played =
      sim.freeze("by the bot, which can only set actions", stream, sim.run, task, decide, frame)
    if not fault then return played end
    faults.is_pausing = true
    faults.report(fault, "in the bot; the game is paused until the fix")
    return frame
  end
end

return bot
