-- Music, from the game's music/ folder.
local check = require("util.check")
local part = require("world.part")

---@param session Session
return part(function(session)
  local music = {}

  ---@param name string?
  ---@param fade any
  local function change(name, fade)
    session:check_not_showing("music")
    session.music_fade, session.music = check.number(fade or 0.5, "the music's fade", 0, 600), name
  end

  --- Fades out any other music, then fades this in and loops it. If it is playing, it plays on.
  ---@param name string
  ---@param fade? number seconds for each fade; 0.5 if not given
  function music.play(name, fade)
    session:check_loaded()
    change(check.known(session.defs.assets.music, name, "music") and name, fade)
  end

  --- Fades the music out.
  ---@param fade? number seconds; 0.5 if not given
  function music.stop(fade) change(nil, fade) end

  return music
end)
