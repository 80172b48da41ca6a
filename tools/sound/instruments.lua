-- The patches that scores and jingles play. The fields of a layer are listed in synth/patch.lua.

---A plucked string: harmonics that die sooner the higher they are.
---@param position number where along the string it is plucked; nearer the end is brighter
---@param ring number seconds for the fundamental to fall to 1/e
---@return Mode[]
local function string_modes(position, ring)
  local modes = {}
  for harmonic = 1, 16 do
    local gain = math.sin(math.pi * harmonic * position) / harmonic ^ 1.35
    modes[harmonic] = { harmonic, gain, ring / harmonic ^ 0.9 }
  end
  return modes
end

local BREATH_VIBRATO = { hz = 5.1, depth = 0.13, onset = 0.6 }
local LIP_VIBRATO = { hz = 5.6, depth = 0.09, onset = 0.5 }
local LIP_SCOOP = { 0.975, 1, over = 0.035 }
local BRASS_BLOOM = { 600, 3600, 2700, 2200, over = 0.18 }
local HORN_BLOOM = { 350, 1400, 1100, over = 0.25 }
local BRONZE = {
  { 1, 1, 2 },
  { 1.48, 0.7, 1.6 },
  { 2.09, 0.8, 1.4 },
  { 2.83, 0.6, 1 },
  { 3.91, 0.5, 0.8 },
  { 5.37, 0.3, 0.6 },
  { 7.13, 0.2, 0.4 },
}

---@type table<string, Patch>
return {
  lyre = {
    { modes = string_modes(0.19, 1.5), decay = 2.6 },
    { wave = "noise", bandpass = 1800, decay = 0.02, gain = 0.04 },
  },
  lute = {
    { modes = string_modes(0.11, 0.7), decay = 0.7 },
    { wave = "noise", bandpass = 2400, decay = 0.015, gain = 0.06 },
  },
  chime = {
    {
      modes = { { 1, 1, 1 }, { 2, 0.3, 0.3 }, { 3, 0.1, 0.12 }, { 4.2, 0.05, 0.05 } },
      decay = 0.7,
    },
  },
  woodblock = {
    { modes = { { 1, 1, 0.08 }, { 2, 0.2, 0.03 }, { 3.9, 0.15, 0.012 } }, decay = 0.13 },
  },
  flute = {
    {
      wave = "triangle",
      vibrato = BREATH_VIBRATO,
      lowpass = 4000,
      attack = 0.06,
      release = 0.22,
      tremolo = { hz = 5.1, depth = 0.12 },
    },
    {
      wave = "sine",
      ratio = 2,
      vibrato = BREATH_VIBRATO,
      attack = 0.09,
      release = 0.15,
      gain = 0.2,
    },
    { wave = "noise", bandpass = 2200, q = 1.2, lowpass = 5000, attack = 0.03, gain = 0.03 },
    { wave = "noise", bandpass = 1500, q = 2, attack = 0.012, decay = 0.09, gain = 0.06 },
  },
  aulos = {
    { wave = "pulse", vibrato = BREATH_VIBRATO, lowpass = 2300, q = 1.3, attack = 0.02 },
    { wave = "triangle", ratio = 1.002, attack = 0.03, gain = 0.25 },
  },
  brass = {
    {
      wave = "saw",
      ratio = LIP_SCOOP,
      vibrato = LIP_VIBRATO,
      lowpass = BRASS_BLOOM,
      q = 1,
      attack = 0.022,
      release = 0.14,
    },
    {
      wave = "saw",
      ratio = 1.003,
      lowpass = BRASS_BLOOM,
      attack = 0.04,
      release = 0.14,
      gain = 0.35,
    },
  },
  horn = {
    {
      wave = "saw",
      ratio = LIP_SCOOP,
      lowpass = HORN_BLOOM,
      q = 1.1,
      attack = 0.04,
      release = 0.2,
    },
    {
      wave = "saw",
      ratio = 0.997,
      lowpass = HORN_BLOOM,
      attack = 0.06,
      release = 0.2,
      gain = 0.35,
    },
  },
  strings = {
    { wave = "saw", lowpass = 1100, attack = 0.4, release = 0.9 },
    { wave = "saw", ratio = 1.004, lowpass = 1300, attack = 0.5, release = 0.9, gain = 0.5 },
    { wave = "saw", ratio = 0.9965, lowpass = 900, attack = 0.6, release = 0.9, gain = 0.5 },
  },
  -- The saw's harmonics carry the line on speakers too small for its fundamental.
  bass = {
    { wave = "saw", lowpass = { 1500, 480, over = 0.14 }, q = 1.1, attack = 0.005, release = 0.06 },
  },
  -- Saturating a lopsided pulse leaves a DC offset, which the highpass removes.
  growl_bass = {
    {
      wave = "pulse",
      drive = 2,
      highpass = 30,
      lowpass = { 2200, 650, over = 0.12 },
      q = 1.3,
      attack = 0.004,
      release = 0.05,
    },
  },
  war_drum = {
    { wave = "sine", hz = { 160, 70, 56, over = 0.09 }, drive = 1.5, decay = 0.36 },
    { wave = "noise", lowpass = { 2500, 300 }, decay = 0.09, gain = 0.25 },
  },
  frame_drum = {
    { wave = "sine", hz = { 210, 147, over = 0.04 }, decay = 0.3 },
    {
      modes = { { 1.59, 1, 0.1 }, { 2.14, 0.7, 0.07 }, { 2.65, 0.5, 0.05 } },
      hz = 147,
      decay = 0.25,
      gain = 0.45,
    },
    { wave = "noise", bandpass = 1100, decay = 0.05, gain = 0.2 },
  },
  snare = {
    { wave = "noise", bandpass = 2300, q = 0.6, lowpass = 7000, decay = 0.2 },
    { wave = "triangle", hz = { 260, 185, over = 0.03 }, decay = 0.12, gain = 0.9 },
  },
  sistrum = {
    { wave = "noise", bandpass = 6500, q = 2, highpass = 3500, attack = 0.005, decay = 0.09 },
  },
  gong = {
    { modes = BRONZE, hz = 146.83, attack = 0.004, decay = 3 },
    { wave = "noise", bandpass = { 4500, 2500 }, attack = 0.01, decay = 2, gain = 0.55 },
  },
}
