-- The raw waves that a layer starts from.
local Signal = require("synth.signal")

local oscillator = {}

local TAU = 2 * math.pi
local HIGHEST_MODE_HZ = 12000

---One decaying partial of a struck or plucked body.
---@class Mode
---@field [1] number ratio to the fundamental
---@field [2] number gain
---@field [3] number seconds to fall to 1/e

---Rounds off the saw's jump (polyBLEP), which would otherwise alias into out-of-tune whistles.
---@param phase number
---@param step number cycles per sample
---@return number
local function saw(phase, step)
  local naive = 2 * phase - 1
  if phase < step then return naive + (1 - phase / step) ^ 2 end
  if phase > 1 - step then return naive - (1 - (1 - phase) / step) ^ 2 end
  return naive
end

---@type table<string, fun(phase: number, step: number): number>
local SHAPES = {
  sine = function(phase) return math.sin(TAU * phase) end,
  triangle = function(phase) return 4 * math.abs((phase + 0.75) % 1 - 0.5) - 1 end,
  saw = saw,
  square = function(phase, step) return saw(phase, step) - saw((phase + 0.5) % 1, step) end,
  pulse = function(phase, step) return saw(phase, step) - saw((phase + 0.27) % 1, step) end,
}

---@param signal Signal
---@param wave string
---@param hz_at fun(time: number): number
function oscillator.periodic(signal, wave, hz_at)
  local shape = SHAPES[wave] or error(("there is no wave '%s'"):format(wave), 0)
  local phase = 0
  for i = 0, signal.length - 1 do
    local step = hz_at(i / Signal.RATE) / Signal.RATE
    signal.samples[i] = shape(phase, step)
    phase = (phase + step) % 1
  end
end

---@param signal Signal
---@param random Random
---@param grains? number bursts per second, for crackle and rubble; smooth noise without it
function oscillator.noise(signal, random, grains)
  local chance = (grains or 0) / Signal.RATE
  local fade = grains and math.exp(-4 * chance) or 1
  local level = 1
  for i = 0, signal.length - 1 do
    if math.abs(random()) < chance then level = 0.7 + 0.3 * random() end
    signal.samples[i] = random() * level
    level = level * fade
  end
end

---@param signal Signal
---@param modes Mode[]
---@param hz number
function oscillator.modal(signal, modes, hz)
  for index, mode in ipairs(modes) do
    if hz * mode[1] < HIGHEST_MODE_HZ then
      local turn = TAU * hz * mode[1] / Signal.RATE
      local fade = math.exp(-1 / (mode[3] * Signal.RATE))
      local cosine, sine = fade * math.cos(turn), fade * math.sin(turn)
      -- Scattered phases keep the partials from piling into one tall spike.
      local x, y = mode[2] * math.cos(index ^ 2), mode[2] * math.sin(index ^ 2)
      for i = 0, signal.length - 1 do
        signal.samples[i] = signal.samples[i] + y
        x, y = x * cosine - y * sine, x * sine + y * cosine
      end
    end
  end
end

return oscillator
