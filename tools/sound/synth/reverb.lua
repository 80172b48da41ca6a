-- A hall made of damped feedback combs followed by allpass diffusers.
local Signal = require("synth.signal")

local reverb = {}

-- Prime lengths, in samples, so that the echoes seldom coincide.
local COMB_DELAYS = { 1213, 1327, 1451, 1567, 1693, 1811, 1949, 2083 }
local DIFFUSER_DELAYS = { 593, 431, 307, 173 }
local DIFFUSION, BRIGHTNESS = 0.55, 0.55

---@param dry Signal
---@param wet Signal
---@param delay integer
---@param seconds number
local function add_comb(dry, wet, delay, seconds)
  local line = Signal.silence(delay).samples
  local feedback = Signal.gain_of(-60 * delay / Signal.RATE / seconds)
  local gain = math.sqrt((1 - feedback ^ 2) / #COMB_DELAYS)
  local damped = 0
  for i = 0, wet.length - 1 do
    local echo = line[i % delay]
    damped = damped + (echo - damped) * BRIGHTNESS
    line[i % delay] = (i < dry.length and dry.samples[i] or 0) + damped * feedback
    wet.samples[i] = wet.samples[i] + echo * gain
  end
end

---@param wet Signal
---@param delay integer
local function diffuse(wet, delay)
  local line = Signal.silence(delay).samples
  for i = 0, wet.length - 1 do
    local echo = line[i % delay]
    local stored = wet.samples[i] + echo * DIFFUSION
    line[i % delay] = stored
    wet.samples[i] = echo - stored * DIFFUSION
  end
end

---@param dry Signal
---@param seconds number time for the tail to fall by 60 dB
---@param spread? integer samples added to each delay, to tell one ear from the other
---@return Signal wet the echoes alone, longer than `dry` by `seconds`
function reverb.render(dry, seconds, spread)
  local wet = Signal.silence(dry.length + Signal.frames(seconds))
  for _, delay in ipairs(COMB_DELAYS) do
    add_comb(dry, wet, delay + (spread or 0), seconds)
  end
  for _, delay in ipairs(DIFFUSER_DELAYS) do
    diffuse(wet, delay + (spread or 0))
  end
  return wet
end

return reverb
