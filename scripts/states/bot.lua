-- Lets a game's `bot` play, through the same actions as a person.
local C = require("native")
local check = require("util.check")
local clear = require("table.clear")
local ffi = require("ffi")
local frames = require("player.frames")
local guard = require("lang.guard")
local part = require("world.part")

---@param session Session
return part(function(session)
  local bindings = require("player.bindings")(session)
  local faults = require("world.faults")(session)

  local bot = {}

  ---@param seed integer
  ---@return fun(frame: InputFrame): InputFrame play lays the bot's actions over a frame
  function bot.create(seed)
    local stream, actions, memory = ffi.new("uint64_t[1]", C.random_mix(seed + 2)), {}, {}
    local task = guard.task(session.defs.game.where, "the bot")
    local function decide(frame)
      clear(actions)
      local x, y = session.defs.game.bot(actions, memory)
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
      if not session.defs.game.bot or faults.is_pausing then return frame end
      local fault, played = session:freeze(
        "by the bot, which can only set actions",
        stream,
        session.run,
        session,
        task,
        decide,
        frame
      )
      if not fault then return played end
      faults.is_pausing = true
      faults.report(fault, "in the bot; the game is paused until the fix")
      return frame
    end
  end

  return bot
end)
