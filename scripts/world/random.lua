-- The world's random stream. While scripts may only look, they draw on another.
local C = require("native")
local check = require("util.check")
local part = require("world.part")

local floor, number = math.floor, check.numeric

---@param session Session
return part(function(session)
  local random = {}

  local W = session.world

  --- As Lua's `math.random`.
  ---@param least integer?
  ---@param most integer?
  ---@return number
  function random.next(least, most)
    local fraction = session.frozen and C.random_next(session.side_stream) or C.world_random(W)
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
    seed = check.number(seed, "a seed", -2 ^ 53, 2 ^ 53) % 2 ^ 53
    if not session.frozen then return C.world_seed_random(W, seed) end
    session.side_stream[0] = C.random_mix(seed)
  end

  return random
end)
