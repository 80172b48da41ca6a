-- A mono run of samples, and the measurements and gains that apply to a whole run.
local ffi = require("ffi")

---@class Signal
---@field length integer
---@field samples ffi.cdata* doubles, indexed from 0
local Signal = { RATE = 44100 }
Signal.__index = Signal

-- The ear sums energy over about this long, so brief sounds seem quieter than their peaks.
local LOUDNESS_WINDOW_SECONDS = 0.1

---@param seconds number
---@return integer
function Signal.frames(seconds) return math.floor(seconds * Signal.RATE + 0.5) end

---@param decibels number
---@return number
function Signal.gain_of(decibels) return 10 ^ (decibels / 20) end

---@param length integer
---@return Signal
function Signal.silence(length)
  return setmetatable({ length = length, samples = ffi.new("double[?]", length) }, Signal)
end

---@param clips { signal: Signal, start: integer, gain: number }[]
---@return Signal mix just long enough to hold every clip
function Signal.mix(clips)
  local length = 0
  for _, clip in ipairs(clips) do
    length = math.max(length, clip.start + clip.signal.length)
  end
  local mix = Signal.silence(length)
  for _, clip in ipairs(clips) do
    mix:add(clip.signal, clip.start, clip.gain)
  end
  return mix
end

---Whatever runs past the end wraps to the start, which carries tails across a loop's seam.
---@param other Signal
---@param start integer
---@param gain number
function Signal:add(other, start, gain)
  for i = 0, other.length - 1 do
    local at = (start + i) % self.length
    self.samples[at] = self.samples[at] + other.samples[i] * gain
  end
end

---@param gain number
function Signal:scale(gain)
  for i = 0, self.length - 1 do
    self.samples[i] = self.samples[i] * gain
  end
end

---Rounds off the peaks above the knee. It has no memory, so it keeps a loop seamless.
---@param knee number
---@param ceiling number
function Signal:limit(knee, ceiling)
  local headroom = ceiling - knee
  for i = 0, self.length - 1 do
    local sample = self.samples[i]
    local excess = math.abs(sample) - knee
    if excess > 0 then
      local bent = knee + headroom * math.tanh(excess / headroom)
      self.samples[i] = sample > 0 and bent or -bent
    end
  end
end

---@return number
function Signal:peak()
  local peak = 0
  for i = 0, self.length - 1 do
    peak = math.max(peak, math.abs(self.samples[i]))
  end
  return peak
end

---@return number
function Signal:rms()
  local energy = 0
  for i = 0, self.length - 1 do
    energy = energy + self.samples[i] ^ 2
  end
  return math.sqrt(energy / self.length)
end

---@return number rms of the loudest tenth of a second
function Signal:loudness()
  local window = Signal.frames(LOUDNESS_WINDOW_SECONDS)
  local energy, most = 0, 0
  for i = 0, self.length - 1 do
    energy = energy + self.samples[i] ^ 2
    if i >= window then energy = energy - self.samples[i - window] ^ 2 end
    most = math.max(most, energy)
  end
  return math.sqrt(most / window)
end

return Signal
