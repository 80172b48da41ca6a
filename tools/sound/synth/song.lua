-- Performs a score into a stereo loop. Note and hall tails wrap round, so the loop has no seam.
local Signal = require("synth.signal")
local notation = require("synth.notation")
local patch = require("synth.patch")
local pitch = require("synth.pitch")
local reverb = require("synth.reverb")

local song = {}

---@class Track
---@field name string
---@field play Patch
---@field steps integer steps in a bar
---@field level number dB against the other tracks
---@field pan? number from -1 (left) to 1 (right)
---@field hall? number gain sent to the reverberation
---@field lowest_root? string where chord degrees are built from, such as "A1"

---@class Section
---@field name string
---@field chords string one chord a bar; this sets the section's length
---@field parts table<string, string> note text by track name; a short part repeats

---@class Score
---@field tempo number beats a minute, four to a bar
---@field level number dBFS RMS of the whole loop
---@field hall number seconds of reverberation
---@field tracks Track[]
---@field sections Section[]

-- Vorbis overshoots a little, so the ceiling is under the -6 dBFS that the files must keep to.
local PEAK_CEILING, LIMITER_KNEE = Signal.gain_of(-7.2), Signal.gain_of(-11)
local HALL_SPREAD = 37
local GATE = 0.9 -- the gap that lets a repeated note be heard as two
local FORCE_JITTER, OFFBEAT_FORCE = 0.08, 0.85

---@param score Score
---@param track Track
---@return NoteEvent[] events with steps counted from the start of the score
local function track_events(score, track)
  local events, first_step = {}, 0
  for _, section in ipairs(score.sections) do
    local bars = notation.bars(section.parts[track.name] or (".:" .. track.steps))
    local chords = notation.bars(section.chords)
    local where = ("%s in %s"):format(track.name, section.name)
    assert(#chords % #bars == 0, ("%s: %d bars do not fill %d"):format(where, #bars, #chords))
    for index, chord in ipairs(chords) do
      local bar = bars[(index - 1) % #bars + 1]
      local notes, steps = notation.parse(bar, chord, track.lowest_root)
      assert(steps == track.steps, ("%s: '%s' is not %d steps"):format(where, bar, track.steps))
      for _, note in ipairs(notes) do
        note.step = note.step + first_step
        events[#events + 1] = note
      end
      first_step = first_step + steps
    end
  end
  return events
end

---@param score Score
local function check_part_names(score)
  local known = {}
  for _, track in ipairs(score.tracks) do
    known[track.name] = true
  end
  for _, section in ipairs(score.sections) do
    for name in pairs(section.parts) do
      assert(known[name], ("%s has a part for an unknown track '%s'"):format(section.name, name))
    end
  end
end

---@param score Score
---@return number
local function bar_seconds(score) return 4 * 60 / score.tempo end

---@param score Score
---@return integer samples
local function loop_length(score)
  local bars = 0
  for _, section in ipairs(score.sections) do
    bars = bars + #notation.bars(section.chords)
  end
  return Signal.frames(bars * bar_seconds(score))
end

---@param score Score
---@param track Track
---@param random Random
---@return Signal stem the track alone, as long as the loop
local function render_track(score, track, random)
  local step_seconds = bar_seconds(score) / track.steps
  local stem = Signal.silence(loop_length(score))
  local rendered = {}
  for _, event in ipairs(track_events(score, track)) do
    local id = ("%s:%d"):format(event.key, event.steps)
    local note =
      { hz = event.key and pitch.hz(event.key), seconds = event.steps * step_seconds * GATE }
    rendered[id] = rendered[id] or patch.render(track.play, random, note)
    local accent = event.step % (track.steps / 4) == 0 and 1 or OFFBEAT_FORCE
    local force = event.force * accent * (1 + FORCE_JITTER * random())
    stem:add(rendered[id], Signal.frames(event.step * step_seconds), force)
  end
  stem:scale(Signal.gain_of(track.level))
  return stem
end

---@param score Score
---@param random Random
---@return Signal[] channels left and right
function song.render(score, random)
  check_part_names(score)
  local length = loop_length(score)
  local left, right, send = Signal.silence(length), Signal.silence(length), Signal.silence(length)
  for _, track in ipairs(score.tracks) do
    local stem = render_track(score, track, random)
    local angle = ((track.pan or 0) + 1) * math.pi / 4
    left:add(stem, 0, math.cos(angle))
    right:add(stem, 0, math.sin(angle))
    send:add(stem, 0, track.hall or 0)
  end
  left:add(reverb.render(send, score.hall), 0, 1)
  right:add(reverb.render(send, score.hall, HALL_SPREAD), 0, 1)

  local channels = { left, right }
  local gain = Signal.gain_of(score.level) / math.max(left:rms(), right:rms())
  for _, channel in ipairs(channels) do
    channel:scale(gain)
    channel:limit(LIMITER_KNEE, PEAK_CEILING)
  end
  return channels
end

return song
