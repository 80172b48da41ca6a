-- Input frames that no device gave: those of a bot or a test.
local tables = require("util.tables")

local frames = {}

---@type InputFrame
frames.NEUTRAL = {}

--- A copy of a frame, with these actions and this pointer laid over it.
---@param frame InputFrame
---@param actions table<string, number|boolean>?
---@param x number?
---@param y number?
---@return InputFrame
function frames.with(frame, actions, x, y)
  local laid = tables.copy(frame)
  for action, value in pairs(actions or frames.NEUTRAL) do
    local level = math.min(tonumber(value) or value and 1 or 0, 1)
    laid.actions = laid.actions or {}
    laid.actions[action] = level > 0 and level or nil
  end
  laid.x, laid.y = x or laid.x, y or laid.y
  return laid
end

return frames
