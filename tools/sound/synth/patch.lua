-- Renders a patch: a stack of layers, each a wave through filters and an envelope.
local Signal = require("synth.signal")
local curve = require("synth.curve")
local filter = require("synth.filter")
local oscillator = require("synth.oscillator")

local patch = {}

---Times are in seconds and frequencies in Hz.
---@class Layer
---@field wave? "sine"|"triangle"|"saw"|"square"|"pulse"|"noise"
---@field modes? Mode[] partials to ring, in place of a wave
---@field hz? Curve a fixed pitch; without it the layer follows the note
---@field ratio? Curve multiplies the pitch
---@field grains? number breaks noise into this many bursts a second
---@field vibrato? { hz: number, depth: number, onset: number? } depth in semitones
---@field tremolo? { hz: number, depth: number } depth from 0 to 1
---@field drive? number saturation, before the filters
---@field lowpass? Curve
---@field bandpass? Curve
---@field highpass? Curve
---@field q? number resonance of the lowpass and bandpass
---@field at? number delay before the layer starts
---@field attack? number
---@field hold? number time at full level after the attack
---@field decay? number time to fall silent; without it the layer lasts as long as the note
---@field release? number fade after the note ends, for layers without a decay
---@field gain? number loudness against the other layers, whatever the filters took away

---@alias Patch Layer[]
---@alias Note { hz: number, seconds: number }

local TAU = 2 * math.pi
local CLICKLESS_ATTACK, DEFAULT_RELEASE = 0.002, 0.08
local FALL_STEEPNESS = 4.5

---@param layer Layer
---@param note Note?
---@param seconds number
---@return fun(time: number): number
local function pitch_reader(layer, note, seconds)
  local hz_at = curve.reader(layer.hz or assert(note, "a layer needs hz or a note").hz, seconds)
  local ratio_at = curve.reader(layer.ratio or 1, seconds)
  local vibrato = layer.vibrato or { hz = 0, depth = 0 }
  local onset = vibrato.onset or CLICKLESS_ATTACK
  return function(time)
    local bend = vibrato.depth * math.min(time / onset, 1) * math.sin(TAU * vibrato.hz * time)
    return hz_at(time) * ratio_at(time) * 2 ^ (bend / 12)
  end
end

---@param signal Signal
---@param layer Layer
local function shape_tone(signal, layer)
  if layer.drive then
    for i = 0, signal.length - 1 do
      signal.samples[i] = math.tanh(signal.samples[i] * layer.drive)
    end
  end
  if layer.bandpass then filter.apply(signal, "bandpass", layer.bandpass, layer.q) end
  if layer.lowpass then filter.apply(signal, "lowpass", layer.lowpass, layer.q) end
  if layer.highpass then filter.apply(signal, "highpass", layer.highpass) end
end

---The fall is exponential but offset to land on zero, so no layer ends with a click.
---@param signal Signal
---@param layer Layer
---@param fall_start number
---@param fall_seconds number
local function shape_level(signal, layer, fall_start, fall_seconds)
  local attack = layer.attack or CLICKLESS_ATTACK
  local tremolo = layer.tremolo or { hz = 0, depth = 0 }
  local floor = math.exp(-FALL_STEEPNESS)
  for i = 0, signal.length - 1 do
    local time = i / Signal.RATE
    local rise = 0.5 - 0.5 * math.cos(math.pi * math.min(time / attack, 1))
    local fallen = math.max(time - fall_start, 0) / fall_seconds
    local fall = (math.exp(-FALL_STEEPNESS * fallen) - floor) / (1 - floor)
    local flutter = 1 - tremolo.depth * (0.5 - 0.5 * math.cos(TAU * tremolo.hz * time))
    signal.samples[i] = signal.samples[i] * rise * fall * flutter
  end
end

---@param layer Layer
---@param random Random
---@param note Note?
---@return Signal
local function render_layer(layer, random, note)
  local fall_seconds = layer.decay or layer.release or DEFAULT_RELEASE
  local fall_start = layer.decay and (layer.attack or CLICKLESS_ATTACK) + (layer.hold or 0)
    or assert(note, "a layer needs a decay or a note").seconds
  local seconds = fall_start + fall_seconds
  local signal = Signal.silence(Signal.frames(seconds))
  if layer.wave == "noise" then
    oscillator.noise(signal, random, layer.grains)
  elseif layer.modes then
    oscillator.modal(signal, layer.modes, pitch_reader(layer, note, seconds)(0))
  else
    oscillator.periodic(signal, layer.wave, pitch_reader(layer, note, seconds))
  end
  shape_tone(signal, layer)
  shape_level(signal, layer, fall_start, fall_seconds)
  return signal
end

---@param layers Patch
---@param random Random
---@param note? Note
---@return Signal sound with a loudness of 1, so that levels mean the same for every patch
function patch.render(layers, random, note)
  local clips = {}
  for index, layer in ipairs(layers) do
    local signal = render_layer(layer, random, note)
    local gain = (layer.gain or 1) / signal:loudness()
    clips[index] = { signal = signal, start = Signal.frames(layer.at or 0), gain = gain }
  end
  local sound = Signal.mix(clips)
  sound:scale(1 / sound:loudness())
  return sound
end

return patch
