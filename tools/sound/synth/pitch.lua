-- Note names, MIDI key numbers and frequencies, in equal temperament with A4 at 440 Hz.
local pitch = {}

local SEMITONES = { C = 0, D = 2, E = 4, F = 5, G = 7, A = 9, B = 11 }
local ACCIDENTALS = { [""] = 0, ["#"] = 1, b = -1 }

---@param name string such as "D4", "F#3" or "Bb2"
---@return integer key
function pitch.key(name)
  local letter, accidental, octave = name:match("^([A-G])([#b]?)(%d)$")
  if not letter then error(("'%s' is not a note"):format(name), 0) end
  return SEMITONES[letter] + ACCIDENTALS[accidental] + 12 * (tonumber(octave) + 1)
end

---@param key number
---@return number
function pitch.hz(key) return 440 * 2 ^ ((key - 69) / 12) end

---@param chord string such as "Dm" or "Bb"
---@param degree integer 1, 3 or 5; add 7 for each octave up
---@param lowest_root integer the root is placed in the octave that starts on this key
---@return integer key
function pitch.chord_tone(chord, degree, lowest_root)
  local root_name, minor = chord:match("^([A-G][#b]?)(m?)$")
  if not root_name then error(("'%s' is not a chord"):format(chord), 0) end
  local intervals = { [1] = 0, [3] = minor == "m" and 3 or 4, [5] = 7 }
  local interval = intervals[(degree - 1) % 7 + 1]
  if not interval then error(("a triad has no degree %d"):format(degree), 0) end
  local root = lowest_root + (pitch.key(root_name .. "0") - lowest_root) % 12
  return root + interval + 12 * math.floor((degree - 1) / 7)
end

return pitch
