local frames = require("player.frames")
local new_table = require("table.new")
local options = require("app.options")
local part = require("world.part")

-- So that a screenshot has the particles and flashes of the moments before it.
local TICKS_DRAWN = 20

---@param session Session
return part(function(session)
  local bot = require("states.bot")(session)
  local launch = require("app.launch")(session)
  local recorder = require("history.recorder")(session)
  local scene = require("present.scene")(session)

  ---@param given Options
  ---@return integer status
  return function(given)
    if not given.ticks then options.refuse("run needs --ticks N, or it would never end") end
    local game, files = launch.open(given.words[1])
    local status = launch.start(game, files, given, math.huge)
    if status then return status end
    local play, milliseconds =
      given.bot and bot.create(given.seed or 1), new_table(math.min(given.ticks, 2 ^ 20), 0)
    local first_drawn = given.screenshot and math.max(given.ticks - TICKS_DRAWN, 0)
    local is_open = false
    for tick = 0, given.ticks - 1 do
      if tick == first_drawn then
        is_open = launch.open_screen({})
        if not is_open then return 1 end
      end
      if is_open then scene.draw(1, session.DT) end
      local frame = play and play(frames.NEUTRAL) or frames.NEUTRAL
      milliseconds[tick + 1] = launch.timed_tick(recorder.tick, frame)
      if session.wants_to_quit then break end
    end
    if given.screenshot then
      if not is_open and not launch.open_screen({}) then return 1 end
      scene.draw(1, session.DT, nil, given.screenshot)
    end
    return launch.finish(given, milliseconds)
  end
end)
