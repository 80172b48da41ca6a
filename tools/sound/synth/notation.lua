-- Reads note text. Words are separated by spaces, and bars by "|".
--
--   D4  F#4  Bb3   a note, one step long
--   D4:3           a note three steps long
--   D4+A4          notes struck together
--   1  3  5  8     tones of the bar's chord; 8, 10 and 12 are an octave above 1, 3 and 5
--   .  .:4         rests
--   x.o.           a drum row, one step a character: x is a full stroke and o a soft one
local pitch = require("synth.pitch")

local notation = {}

---@class NoteEvent
---@field step number when it starts
---@field steps number how long it lasts
---@field key integer? absent for a drum stroke
---@field force number

local STROKE_FORCE = { x = 1, o = 0.45 }

---@param text string
---@return string[]
function notation.bars(text)
  local bars = {}
  for bar in text:gmatch("[^|]+") do
    if bar:find("%S") then bars[#bars + 1] = bar:match("^%s*(.-)%s*$") end
  end
  return bars
end

---@param name string a note or a chord degree
---@param chord string?
---@param lowest_root string?
---@return integer
local function key_of(name, chord, lowest_root)
  local degree = tonumber(name)
  if not degree then return pitch.key(name) end
  assert(chord and lowest_root, "chord degrees need chords and a track with a lowest_root")
  return pitch.chord_tone(chord, degree, pitch.key(lowest_root))
end

---@param bar string
---@param chord? string
---@param lowest_root? string
---@return NoteEvent[] events
---@return number steps the length of the bar
function notation.parse(bar, chord, lowest_root)
  local events, step = {}, 0
  for word in bar:gmatch("%S+") do
    if word:find("^[xo.]+$") then
      for stroke in word:gmatch(".") do
        local force = STROKE_FORCE[stroke]
        if force then events[#events + 1] = { step = step, steps = 1, force = force } end
        step = step + 1
      end
    else
      local names, length = word:match("^(.+):(%d+)$")
      local steps = tonumber(length) or 1
      if names ~= "." then
        for name in (names or word):gmatch("[^+]+") do
          local key = key_of(name, chord, lowest_root)
          events[#events + 1] = { step = step, steps = steps, key = key, force = 1 }
        end
      end
      step = step + steps
    end
  end
  return events, step
end

return notation
