-- Last Crown: weapons, wounds and armies. The first four play many times a second, so they are
-- quiet, brief and dark.
local instruments = require("instruments")

local BLADE = { { 1, 1, 0.1 }, { 1.51, 0.7, 0.08 }, { 2.27, 0.45, 0.05 }, { 3.13, 0.2, 0.03 } }

---@type table<string, Recipe>
return {
  hit = {
    level = -27,
    { wave = "triangle", hz = { 320, 120 }, decay = 0.08 },
    { wave = "noise", bandpass = { 1200, 500 }, lowpass = 2500, decay = 0.05, gain = 0.6 },
  },
  clash = {
    level = -28,
    { modes = BLADE, hz = 720, decay = 0.2 },
    { wave = "noise", bandpass = 1500, lowpass = 3000, decay = 0.04, gain = 0.5 },
    { wave = "sine", hz = { 260, 170 }, decay = 0.05, gain = 0.5 },
  },
  death = {
    level = -26,
    { wave = "saw", hz = { 190, 85 }, bandpass = { 700, 350 }, q = 2, attack = 0.008, decay = 0.2 },
    { wave = "sine", hz = { 150, 70 }, at = 0.06, decay = 0.13, gain = 0.7 },
    { wave = "noise", lowpass = 900, at = 0.06, decay = 0.14, gain = 0.4 },
  },
  arrow = {
    level = -29,
    { wave = "triangle", hz = { 330, 230 }, decay = 0.07, gain = 0.7 },
    {
      wave = "noise",
      bandpass = { 2000, 800 },
      q = 3,
      lowpass = 2800,
      attack = 0.03,
      decay = 0.14,
    },
  },
  throw = {
    level = -24,
    {
      wave = "noise",
      bandpass = { 400, 1100, 450 },
      q = 2.5,
      lowpass = 2500,
      tremolo = { hz = 22, depth = 0.5 },
      attack = 0.06,
      decay = 0.22,
    },
  },
  slash = {
    level = -22,
    {
      wave = "noise",
      bandpass = { 800, 2800, 700 },
      q = 2,
      lowpass = 4500,
      attack = 0.04,
      decay = 0.16,
    },
    { modes = BLADE, hz = 1050, at = 0.04, decay = 0.2, gain = 0.25 },
  },
  explosion = {
    level = -16,
    { wave = "noise", lowpass = { 3200, 500, 160 }, hold = 0.04, decay = 0.85 },
    { wave = "sine", hz = { 130, 42, over = 0.25 }, drive = 2, decay = 0.5 },
    { wave = "noise", grains = 45, bandpass = { 1600, 600 }, at = 0.08, decay = 0.7, gain = 0.2 },
  },
  dash = {
    level = -21,
    {
      wave = "noise",
      bandpass = { 350, 1900, 1100 },
      q = 1.6,
      lowpass = 4000,
      attack = 0.05,
      decay = 0.22,
    },
    { wave = "sine", hz = { 170, 520 }, attack = 0.03, decay = 0.16, gain = 0.4 },
  },
  -- Louder and buzzier than any other blow: the player must notice it in a crowd.
  hurt = {
    level = -15,
    {
      wave = "square",
      hz = { 310, 110 },
      lowpass = { 2600, 700 },
      vibrato = { hz = 38, depth = 1.5 },
      hold = 0.04,
      decay = 0.24,
    },
    { wave = "sine", hz = { 150, 55 }, decay = 0.2, gain = 0.7 },
    { wave = "noise", bandpass = 1100, decay = 0.08, gain = 0.35 },
  },
  charge = {
    level = -18,
    {
      wave = "noise",
      bandpass = { 250, 900 },
      q = 1.5,
      lowpass = 2000,
      attack = 0.5,
      decay = 0.4,
      gain = 0.6,
    },
    {
      wave = "saw",
      hz = { 73, 147 },
      lowpass = { 300, 1200 },
      attack = 0.45,
      decay = 0.4,
      gain = 0.6,
    },
    phrases = { { play = instruments.frame_drum, notes = "oox.oox.oxx", step = 0.06, gain = 1.2 } },
  },
  telegraph = {
    level = -20,
    {
      wave = "pulse",
      hz = { 294, 415 },
      lowpass = { 700, 2000 },
      tremolo = { hz = 14, depth = 0.8 },
      attack = 0.03,
      hold = 0.3,
      decay = 0.12,
    },
  },
  -- Troy calls low on an animal horn and Rome high on brass, so each is known without looking.
  horn_trojan = {
    level = -16,
    hall = 1,
    phrases = {
      { play = instruments.horn, notes = "D3:3 A3:3 G3 A3:6", step = 0.11 },
      { play = instruments.horn, notes = ".:3 D3:10", step = 0.11, gain = 0.45 },
    },
  },
  horn_roman = {
    level = -17,
    hall = 1,
    phrases = {
      { play = instruments.brass, notes = "A4 . A4 . D5:3 . A4:2 D5+A4:8", step = 0.07 },
    },
  },
}
