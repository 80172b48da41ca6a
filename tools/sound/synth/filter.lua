-- A two-pole state-variable filter, in the trapezoidal form that stays stable under fast sweeps.
local Signal = require("synth.signal")
local curve = require("synth.curve")

local filter = {}

local HIGHEST_CUTOFF = Signal.RATE * 0.45

---Filters in place.
---@param signal Signal
---@param kind "lowpass"|"bandpass"|"highpass"
---@param cutoff Curve in Hz
---@param resonance? number Q; the default adds no peak
function filter.apply(signal, kind, cutoff, resonance)
  local cutoff_at = curve.reader(cutoff, signal.length / Signal.RATE)
  local damping = 1 / (resonance or math.sqrt(0.5))
  local low_gain = kind == "lowpass" and 1 or 0
  local band_gain = kind == "bandpass" and damping or 0
  local high_gain = kind == "highpass" and 1 or 0
  local band_state, low_state = 0, 0
  for i = 0, signal.length - 1 do
    local hz = math.min(cutoff_at(i / Signal.RATE), HIGHEST_CUTOFF)
    local step = math.tan(math.pi * hz / Signal.RATE)
    local input = signal.samples[i]
    local high = (input - (damping + step) * band_state - low_state) / (1 + step * (damping + step))
    local band = step * high + band_state
    local low = step * band + low_state
    band_state, low_state = band + step * high, low + step * band
    signal.samples[i] = low * low_gain + band * band_gain + high * high_gain
  end
end

return filter
