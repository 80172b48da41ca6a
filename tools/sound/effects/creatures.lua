-- Last Crown: beasts and bosses. A voice is a rough saw through moving bandpass formants.

---@param hz Curve
---@param formant Curve
---@param seconds number
---@param gain? number
---@return Layer
local function throat(hz, formant, seconds, gain)
  return {
    wave = "saw",
    hz = hz,
    vibrato = { hz = 29, depth = 1.8 },
    tremolo = { hz = 37, depth = 0.5 },
    drive = 3,
    bandpass = formant,
    lowpass = 3000,
    q = 2.5,
    attack = seconds * 0.1,
    hold = seconds * 0.4,
    decay = seconds * 0.5,
    gain = gain,
  }
end

---@type table<string, Recipe>
return {
  boar = {
    level = -19,
    throat({ 80, 115, 70 }, { 380, 650, 350 }, 0.2),
    {
      wave = "noise",
      bandpass = 900,
      q = 2,
      tremolo = { hz = 42, depth = 0.9 },
      attack = 0.02,
      decay = 0.18,
      gain = 0.4,
    },
    {
      wave = "saw",
      hz = { 260, 560, 430, 240 },
      vibrato = { hz = 33, depth = 1.4 },
      bandpass = { 800, 1500, 700 },
      q = 2,
      at = 0.19,
      attack = 0.04,
      hold = 0.1,
      decay = 0.2,
      gain = 0.8,
    },
  },
  hatch = {
    level = -22,
    { wave = "noise", grains = 38, bandpass = 1700, q = 2, hold = 0.14, decay = 0.08, gain = 0.6 },
    { wave = "sine", hz = { 160, 620 }, at = 0.16, decay = 0.1 },
    {
      wave = "noise",
      bandpass = { 500, 1600 },
      q = 5,
      tremolo = { hz = 30, depth = 0.8 },
      at = 0.18,
      attack = 0.02,
      decay = 0.25,
      gain = 0.6,
    },
  },
  stomp = {
    level = -15,
    { wave = "sine", hz = { 125, 44, over = 0.16 }, drive = 2.5, hold = 0.02, decay = 0.45 },
    { wave = "noise", lowpass = { 1400, 150 }, decay = 0.35, gain = 0.55 },
    { wave = "noise", grains = 35, bandpass = 700, at = 0.08, decay = 0.45, gain = 0.15 },
  },
  boss_roar = {
    level = -15,
    hall = 0.8,
    throat({ 62, 104, 92, 55 }, { 300, 700, 600, 280 }, 1.5),
    throat({ 88, 149, 131, 76 }, { 800, 1300, 1100, 650 }, 1.4, 0.6),
    {
      wave = "noise",
      bandpass = { 400, 1200, 350 },
      tremolo = { hz = 24, depth = 0.6 },
      attack = 0.2,
      hold = 0.5,
      decay = 0.8,
      gain = 0.45,
    },
    { wave = "triangle", hz = { 55, 75, 45 }, attack = 0.1, hold = 0.6, decay = 0.7, gain = 0.5 },
  },
  boss_death = {
    level = -14,
    hall = 1,
    throat({ 140, 155, 85, 40 }, { 900, 750, 400, 200 }, 1.7),
    { wave = "noise", lowpass = { 3000, 200 }, decay = 0.6 },
    { wave = "noise", lowpass = { 2200, 200 }, at = 0.38, decay = 0.5, gain = 0.7 },
    {
      wave = "noise",
      lowpass = { 2600, 400, 110 },
      at = 1.1,
      hold = 0.05,
      decay = 1.4,
      gain = 1.1,
    },
    { wave = "sine", hz = { 120, 40, over = 0.35 }, drive = 2, at = 1.1, decay = 1, gain = 1.2 },
    { wave = "noise", grains = 28, bandpass = { 1400, 500 }, at = 1.2, decay = 1.3, gain = 0.25 },
  },
}
