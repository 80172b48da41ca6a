-- The `math` that games get: the same bits on every CPU, compiled or not.
local C = require("native")
local check = require("util.check")

local floor, ceil, min, max = math.floor, math.ceil, math.min, math.max

-- Up to this many further arguments go through `min` and `max` with no loop, so that they compile.
local FEW = 8

local maths = { pi = math.pi, huge = math.huge }

for _, name in ipairs({ "abs", "sqrt", "fmod", "modf", "frexp", "ldexp", "deg", "rad" }) do
  maths[name] = math[name]
end

local number = check.numeric

for name in ("sin cos tan asin acos sinh cosh tanh exp log10"):gmatch("%S+") do
  -- Compiled apart, so that the JIT sees each as its own function.
  maths[name] = load(
    "local call, number = ... return function(x) return call(number(x)) end",
    "=throng/lang/maths.lua"
  )(C["maths_" .. name], number)
end

function maths.atan2(y, x) return C.maths_atan2(number(y), number(x)) end

function maths.atan(y, x) return x and maths.atan2(y, x) or C.maths_atan(number(y)) end

function maths.pow(x, y) return C.maths_pow(number(x), number(y)) end

function maths.log(x, base)
  if not base then return C.maths_log(number(x)) end
  return C.maths_log2(number(x)) / C.maths_log2(number(base))
end

-- Adding 0 turns -0 into 0: the JIT and the interpreter disagree on which of them they give, and
-- on which argument wins against NaN.
function maths.floor(x) return floor(x) + 0 end

function maths.ceil(x) return ceil(x) + 0 end

---@param pick fun(a: number, b: number): number
---@param values any[]
---@return number
local function best_of(pick, values)
  local best = values[1]
  for _, value in ipairs(values) do
    best = pick(best, value)
  end
  return best
end

function maths.min(a, b, ...)
  if b == nil then return number(a) end
  if select("#", ...) > FEW then return best_of(maths.min, { a, b, ... }) end
  if ... ~= nil then b = maths.min(b, ...) end
  if a ~= a or b ~= b then return a + b end
  return min(a, b) + 0
end

function maths.max(a, b, ...)
  if b == nil then return number(a) end
  if select("#", ...) > FEW then return best_of(maths.max, { a, b, ... }) end
  if ... ~= nil then b = maths.max(b, ...) end
  if a ~= a or b ~= b then return a + b end
  return max(a, b) + 0
end

return maths
