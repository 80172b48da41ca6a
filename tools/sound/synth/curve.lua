-- Frequencies that move during a sound.
local curve = {}

---A constant, or evenly spaced values passed through in `over` seconds (default: the whole layer).
---@alias Curve number | { [integer]: number, over: number? }

---Interpolates geometrically, because the ear hears frequency in ratios.
---@param points Curve
---@param default_seconds number
---@return fun(time: number): number
function curve.reader(points, default_seconds)
  if type(points) == "number" then
    return function() return points end
  end
  local spans, seconds = #points - 1, points.over or default_seconds
  return function(time)
    local position = math.min(time / seconds, 1) * spans
    local span = math.min(math.floor(position), spans - 1)
    local from, to = points[span + 1], points[span + 2]
    return from * (to / from) ^ (position - span)
  end
end

return curve
