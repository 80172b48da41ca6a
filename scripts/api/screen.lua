-- The space that `draw` and `ui` callbacks work in. Its top left is (0, 0).
local part = require("world.part")

---@param session Session
return part(function(session)
  local players = require("player.players")(session)

  local screen = {}

  --- Gives the screen's size: the game's `width` and `height`, with one grown to the window's shape.
  ---@return number width
  ---@return number height
  function screen.size() return players.first:screen_size() end

  --- Gives the milliseconds that recent ticks took. Only for callbacks that draw, so that no clock
  --- reaches the simulation.
  ---@return number
  function screen.tick_ms()
    session:check_drawing("screen.tick_ms")
    return session.tick_ms
  end

  return screen
end)
