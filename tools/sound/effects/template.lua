-- The two sounds that a new project starts with.

---@type table<string, Recipe>
return {
  shoot = {
    level = -24,
    { wave = "square", hz = { 820, 220 }, lowpass = 2200, decay = 0.15 },
  },
  hit = {
    level = -22,
    { wave = "triangle", hz = { 300, 90 }, decay = 0.13 },
    { wave = "noise", lowpass = { 2400, 500 }, decay = 0.1, gain = 0.7 },
  },
}
