-- A game's sounds and music, and the device that plays them.
local C = require("native")
local loading = require("files.loading")
local part = require("world.part")

---@param session Session
return part(function(session)
  local settings = require("player.settings")(session)

  local jukebox = {}

  ---@type Shelf?, Shelf?
  local sounds, tracks

  ---@type "heard"|"silent"|false
  local wanted = false

  --- The device opens when there is first something to load, since opening and closing one is slow.
  ---@param audible boolean
  function jukebox.open(audible) wanted = audible and "heard" or "silent" end

  function jukebox.close()
    if sounds then C.audio_close() end
    sounds, tracks, wanted = nil, nil, false
  end

  ---@param assets table
  ---@param changed table<string, any>
  ---@param problems string[]
  function jukebox.load(assets, changed, problems)
    if wanted and (next(assets.sound or {}) or next(assets.music or {})) then
      if C.audio_open(wanted == "heard") then
        sounds, tracks = loading.shelf(C.audio_load_sound), loading.shelf(C.audio_load_music)
      end
      wanted = false
    end
    if not (sounds and tracks) then return end
    loading.stock(sounds, assets.sound, changed, problems)
    loading.stock(tracks, assets.music, changed, problems)
  end

  ---@param name string
  ---@param volume number
  ---@param pan number
  function jukebox.play(name, volume, pan)
    local number = sounds and sounds.numbers[name]
    if number then
      C.audio_play(number, volume * settings.values.master * settings.values.sounds, pan)
    end
  end

  --- Called for each frame.
  function jukebox.update()
    if not tracks then return end
    C.audio_play_music(tracks.numbers[session.music] or 0, session.music_fade)
    C.audio_update(settings.values.master * settings.values.music)
  end

  return jukebox
end)
