-- The world's random stream. While scripts may only look, they draw on another.
local C = require("native")
local check = require("util.check")
local ffi = require("ffi")
local sim = require("world.sim")

local random = {}

local floor, number = math.floor, check.numeric
local world_stream =
  ffi.cast("uint64_t *", ffi.cast("char *", sim.world) + ffi.offsetof("World", "random"))

--- As Lua's `math.random`.
---@param least integer?
---@param most integer?
---@return number
function random.next(least, most)
  local fraction = C.random_next(sim.frozen and sim.side_stream or world_stream)
  if not least then return fraction end
  if not most then
    least, most = 1, least
  end
  least, most = floor(number(least)), floor(number(most))
  if not (least <= most and most - least < math.huge) then
    check.fail("math.random has no whole number from %s to %s", least, most)
  end
  return least + floor(fraction * (most - least + 1))
end

---@param seed number
function random.seed(seed)
  local stream = sim.frozen and sim.side_stream or world_stream
  stream[0] = C.random_mix(check.number(seed, "a seed", -2 ^ 53, 2 ^ 53) % 2 ^ 53)
end

return random
