-- A game's sounds and music, and the device that plays them.
local C = require("native")
local loading = require("present.loading")
local mode = require("present.mode")
local settings = require("present.settings")
local tables = require("util.tables")

local jukebox = {
  sound_paths = {}, ---@type table<string, string>
  music_paths = {}, ---@type table<string, string>
  music = nil, ---@type string? what the game has asked for
  fade = 0,
}

---@type Shelf?, Shelf?
local sounds, tracks

---@type "heard"|"silent"|false
local wanted = false

--- The first state is entered before there is a device, so its sounds wait here for the first frame.
--- Of each name only the loudest is kept, which also bounds this in a run that is never drawn.
---@type table<string, { volume: number, pan: number }>?
local waiting = {}

--- The device opens when there is first something to load, since opening and closing one is slow.
---@param audible boolean
---@return boolean was_closed
function jukebox.open(audible)
  if sounds or wanted then return false end
  wanted = audible and "heard" or "silent"
  return true
end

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

---@return boolean
function jukebox.is_heard() return (sounds or waiting) ~= nil and not mode.muted end

---@param name string
---@param volume number
---@param pan number
function jukebox.play(name, volume, pan)
  if mode.muted then return end
  local number = sounds and sounds.numbers[name]
  if number then
    C.audio_play(number, volume * settings.values.master * settings.values.sounds, pan)
  elseif waiting and not sounds and volume > (waiting[name] and waiting[name].volume or 0) then
    waiting[name] = { volume = volume, pan = pan }
  end
end

local function play_waiting()
  local cues = waiting
  waiting = nil
  for name, cue in tables.sorted_pairs(cues or {}) do
    jukebox.play(name, cue.volume, cue.pan)
  end
end

--- Called for each frame.
function jukebox.update()
  if waiting then play_waiting() end
  if not tracks then return end
  C.audio_play_music(tracks.numbers[jukebox.music] or 0, jukebox.fade)
  C.audio_update(settings.values.master * settings.values.music)
end

return jukebox
