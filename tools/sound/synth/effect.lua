-- Turns a recipe into a finished one-shot sound.
local Signal = require("synth.signal")
local filter = require("synth.filter")
local notation = require("synth.notation")
local patch = require("synth.patch")
local pitch = require("synth.pitch")
local reverb = require("synth.reverb")

local effect = {}

---@class Phrase
---@field play Patch
---@field notes string note text, without bar lines
---@field step number seconds
---@field gain? number against the recipe's layers taken together

---@class Recipe
---@field level number dBFS RMS of the loudest tenth of a second, if the peak ceiling allows it
---@field hall? number seconds of reverberation
---@field phrases? Phrase[]
---@field [integer] Layer

local PEAK_CEILING, LIMITER_KNEE = Signal.gain_of(-6.4), Signal.gain_of(-11)
-- Roars and blasts are spiky and need limiting to sound big; beyond this they would turn to fuzz.
local MOST_LIMITING = Signal.gain_of(6)
local HALL_GAIN = 0.3
local RUMBLE_HZ, HISS_HZ = 35, 9000
local INAUDIBLE = Signal.gain_of(-48)
local FADE_SECONDS = 0.015

---@param recipe Recipe
---@param random Random
---@return Signal
local function render_dry(recipe, random)
  local clips = {}
  if #recipe > 0 then clips[1] = { signal = patch.render(recipe, random), start = 0, gain = 1 } end
  for _, phrase in ipairs(recipe.phrases or {}) do
    for _, event in ipairs((notation.parse(phrase.notes))) do
      local note = { hz = event.key and pitch.hz(event.key), seconds = event.steps * phrase.step }
      clips[#clips + 1] = {
        signal = patch.render(phrase.play, random, note),
        start = Signal.frames(event.step * phrase.step),
        gain = event.force * (phrase.gain or 1),
      }
    end
  end
  return Signal.mix(clips)
end

---An inaudible tail would only hold a mixer voice for longer.
---@param sound Signal
local function trim_tail(sound)
  local threshold = sound:peak() * INAUDIBLE
  while math.abs(sound.samples[sound.length - 1]) < threshold do
    sound.length = sound.length - 1
  end
  local fade = math.min(Signal.frames(FADE_SECONDS), sound.length)
  for from_end = 0, fade - 1 do
    local i = sound.length - 1 - from_end
    sound.samples[i] = sound.samples[i] * from_end / fade
  end
end

---Subtracts the mean under an arch, which leaves both ends at zero.
---@param sound Signal
local function remove_offset(sound)
  local last, sum = sound.length - 1, 0
  for i = 0, last do
    sum = sum + sound.samples[i]
  end
  for i = 0, last do
    sound.samples[i] = sound.samples[i] - sum / last * (1 - math.cos(2 * math.pi * i / last))
  end
end

---@param recipe Recipe
---@param random Random
---@return Signal
function effect.render(recipe, random)
  local sound = render_dry(recipe, random)
  if recipe.hall then
    sound = Signal.mix({
      { signal = sound, start = 0, gain = 1 },
      { signal = reverb.render(sound, recipe.hall), start = 0, gain = HALL_GAIN },
    })
  end
  filter.apply(sound, "highpass", RUMBLE_HZ)
  filter.apply(sound, "lowpass", HISS_HZ)
  trim_tail(sound)
  local wanted = Signal.gain_of(recipe.level) / sound:loudness()
  sound:scale(math.min(wanted, PEAK_CEILING * MOST_LIMITING / sound:peak()))
  sound:limit(LIMITER_KNEE, PEAK_CEILING)
  remove_offset(sound)
  return sound
end

return effect
