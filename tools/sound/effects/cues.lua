-- Last Crown: pickups, jingles and menus.
local instruments = require("instruments")

---@type table<string, Recipe>
return {
  -- Collected in streams, so it is one soft note that suits every score.
  gem = {
    level = -28,
    { modes = { { 1, 1, 0.2 }, { 2, 0.2, 0.05 } }, hz = 880, attack = 0.004, decay = 0.16 },
  },
  bread = {
    level = -22,
    { wave = "noise", grains = 130, bandpass = 1000, lowpass = 2800, decay = 0.08 },
    { wave = "noise", grains = 130, bandpass = 750, lowpass = 2400, at = 0.1, decay = 0.08 },
    phrases = { { play = instruments.woodblock, notes = ".:3 A4 D5", step = 0.065, gain = 1.5 } },
  },
  chest = {
    level = -18,
    hall = 0.6,
    {
      wave = "saw",
      hz = { 45, 95 },
      bandpass = { 600, 1000 },
      q = 6,
      attack = 0.03,
      hold = 0.12,
      decay = 0.08,
      gain = 0.6,
    },
    { wave = "triangle", hz = { 220, 110 }, at = 0.2, decay = 0.1 },
    phrases = { { play = instruments.chime, notes = ".:4 D5 G5 A5 D6 A5 D6", step = 0.06 } },
  },
  level_up = {
    level = -16,
    hall = 0.7,
    phrases = {
      { play = instruments.brass, notes = "D4 G4 A4 D5+A4:5", step = 0.08, gain = 0.7 },
      { play = instruments.chime, notes = "D5 G5 A5 D6 . A5+D6", step = 0.08, gain = 0.6 },
    },
  },
  pilgrim_saved = {
    level = -19,
    hall = 0.7,
    phrases = {
      { play = instruments.flute, notes = "C5 F5 G5 A5:3", step = 0.1 },
      { play = instruments.lute, notes = "F4 .:2 F4+C5", step = 0.1, gain = 0.7 },
    },
  },
  pilgrim_lost = {
    level = -20,
    hall = 0.7,
    phrases = {
      { play = instruments.flute, notes = "Bb4 A4 F4 D4:3", step = 0.15 },
      { play = instruments.lute, notes = "G3 .:2 D3+A3", step = 0.15, gain = 0.7 },
    },
  },
  victory = {
    level = -15,
    hall = 1.3,
    phrases = {
      {
        play = instruments.brass,
        notes = "D4:3 E4 F#4:2 A4:2 Bb4:3 D5 C5:2 E5:2 F#5+D5:10",
        step = 0.11,
      },
      {
        play = instruments.horn,
        notes = "D3+A3:8 Bb2+F3:4 C3+G3:4 D3+A3:10",
        step = 0.11,
        gain = 0.55,
      },
      { play = instruments.war_drum, notes = "x...o...x...x.oox", step = 0.11 },
      { play = instruments.chime, notes = ".:16 D5 F#5 A5 D6", step = 0.11, gain = 0.5 },
    },
  },
  defeat = {
    level = -17,
    hall = 1.3,
    phrases = {
      { play = instruments.horn, notes = "A4:3 F4 G4:2 Eb4:2 D4:6", step = 0.19 },
      {
        play = instruments.strings,
        notes = "D3+F3:4 Eb3+Bb2:4 D2+A2+F3:6",
        step = 0.19,
        gain = 0.5,
      },
      { play = instruments.war_drum, notes = "x...o...x", step = 0.19 },
    },
  },
  ui_move = {
    level = -28,
    phrases = { { play = instruments.woodblock, notes = "D5", step = 0.05 } },
  },
  ui_select = {
    level = -22,
    phrases = { { play = instruments.woodblock, notes = "D5 A5", step = 0.06 } },
  },
  ui_back = {
    level = -24,
    phrases = { { play = instruments.woodblock, notes = "A4 D4", step = 0.06 } },
  },
}
