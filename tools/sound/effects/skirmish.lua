-- The skirmish game's orders and gunfire.
local instruments = require("instruments")

local BLIP = { { wave = "square", lowpass = 2200, attack = 0.004, release = 0.05 } }
local ANVIL = { { 1, 1, 0.1 }, { 1.7, 0.6, 0.06 }, { 2.9, 0.35, 0.04 } }
local HAMMER = {
  { modes = ANVIL, hz = 560, decay = 0.15 },
  { wave = "noise", bandpass = 900, decay = 0.04, gain = 0.5 },
}

---@type table<string, Recipe>
return {
  select = { level = -24, phrases = { { play = BLIP, notes = "G4 D5", step = 0.04 } } },
  move = {
    level = -23,
    {
      wave = "saw",
      hz = { 60, 100, 80 },
      lowpass = 700,
      tremolo = { hz = 24, depth = 0.6 },
      attack = 0.03,
      hold = 0.12,
      decay = 0.18,
    },
    { wave = "noise", grains = 40, bandpass = 900, attack = 0.03, decay = 0.3, gain = 0.35 },
  },
  shot = {
    level = -23,
    { wave = "noise", drive = 3, lowpass = { 3800, 600 }, decay = 0.14 },
    { wave = "triangle", hz = { 420, 100 }, decay = 0.07, gain = 0.8 },
  },
  cannon = {
    level = -16,
    { wave = "sine", hz = { 190, 50, over = 0.12 }, drive = 3, decay = 0.4 },
    { wave = "noise", lowpass = { 3000, 400, 180 }, decay = 0.6, gain = 0.8 },
  },
  destroyed = {
    level = -16,
    { wave = "noise", lowpass = { 2800, 600, 130 }, hold = 0.08, decay = 0.95 },
    { wave = "sine", hz = { 110, 40, over = 0.3 }, drive = 2, decay = 0.6, gain = 0.8 },
    { modes = ANVIL, hz = 310, at = 0.12, decay = 0.4, gain = 0.3 },
    { wave = "noise", grains = 30, bandpass = 1300, at = 0.15, decay = 0.8, gain = 0.25 },
  },
  build = {
    level = -20,
    phrases = {
      { play = HAMMER, notes = "xox", step = 0.12 },
      { play = instruments.chime, notes = ".:3 G4+D5", step = 0.12, gain = 0.7 },
    },
  },
  turn = {
    level = -20,
    hall = 0.5,
    phrases = { { play = instruments.chime, notes = "G4 C5 G5", step = 0.11 } },
  },
}
