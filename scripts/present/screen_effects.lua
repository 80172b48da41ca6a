-- Effects on the whole screen: the flash, and the pause that makes a hit land.
local C = require("native")
local part = require("world.part")

---@param session Session
return part(function(session)
  local graphics = require("present.graphics")(session)
  local settings = require("player.settings")(session)

  local screen_effects = {}

  local hit_stop = 0
  local flash = { color = 0, opacity = 0, seconds = 1, left = 0 }

  ---@param color integer
  ---@param seconds number
  ---@param opacity number
  function screen_effects.flash(color, seconds, opacity)
    flash.color, flash.opacity, flash.seconds, flash.left = color, opacity, seconds, seconds
  end

  ---@param seconds number
  function screen_effects.advance(seconds) flash.left = math.max(flash.left - seconds, 0) end

  function screen_effects.draw()
    if flash.left > 0 and settings.values.flashes then
      C.canvas_cover(graphics.canvas, flash.color, flash.opacity * flash.left / flash.seconds)
    end
  end

  ---@param seconds number
  function screen_effects.hit_stop(seconds) hit_stop = math.max(hit_stop, seconds) end

  ---@return number seconds for which the game is to stand still
  function screen_effects.take_hit_stop()
    local seconds = hit_stop
    hit_stop = 0
    return seconds
  end

  function screen_effects.reset()
    hit_stop, flash.left = 0, 0
  end

  return screen_effects
end)
