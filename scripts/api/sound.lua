-- Sound effects, from the game's sounds/ folder.
local check = require("util.check")
local part = require("world.part")

---@param session Session
return part(function(session)
  local cues = require("world.cues")(session)

  local sound = {}

  --- Plays a sound. With a place in the world, it comes from that side and is fainter far from the camera.
  ---@param name string
  ---@param x? number
  ---@param y? number
  ---@param volume? number from 0 to 1
  function sound.play(name, x, y, volume)
    session:check_loaded()
    check.known(session.defs.assets.sound, name, "sound")
    volume = check.number(volume or 1, "a sound's volume", 0, 1)
    if x == nil and y == nil then return cues.send("sound", name, volume) end
    cues.send("sound", name, volume, check.number(x, "a sound's x"), check.number(y, "a sound's y"))
  end

  return sound
end)
