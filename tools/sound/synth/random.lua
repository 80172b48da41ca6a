-- Noise seeded by name, so that editing one sound leaves every other file unchanged.
local random = {}

local MODULUS, MULTIPLIER = 2147483647, 48271 -- Park-Miller; the product fits a double exactly

---@alias Random fun(): number uniform between -1 and 1

---@param name string
---@return Random
function random.seeded(name)
  local state = 1
  for i = 1, #name do
    state = (state * MULTIPLIER + name:byte(i)) % (MODULUS - 1) + 1
  end
  return function()
    state = state * MULTIPLIER % MODULUS
    return 2 * state / MODULUS - 1
  end
end

return random
