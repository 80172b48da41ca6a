-- Entities that follow a path which a script gave them. C steers to one point at a time.
local C = require("native")
local check = require("util.check")
local part = require("world.part")

---@alias Point { x: number, y: number }

--- A point's x, y, and the length of the path after it.
local STRIDE = 3

---@param dx number
---@param dy number
---@return number
local function distance(dx, dy) return math.sqrt(dx * dx + dy * dy) end

---@param session Session
return part(function(session)
  local columns = require("world.columns")(session)

  local following = {}

  local W = session.world
  --- For each follower, the points that it has not come to, the next one last.
  local AHEAD = columns.get("@path")
  following.column = AHEAD

  --- Heads for the next point.
  ---@param slot integer
  function following.advance(slot)
    local ahead = AHEAD[slot]
    local top = type(ahead) == "table" and #ahead or 0
    if top < STRIDE then return end
    C.routes_give(W, slot, ahead[top - 2], ahead[top - 1], ahead[top], top == STRIDE)
    ahead[top], ahead[top - 1], ahead[top - 2] = nil, nil, nil
    if top == STRIDE then AHEAD[slot] = nil end
  end

  ---@param slot integer
  ---@param points Point[]
  function following.start(slot, points)
    local ahead, beyond, at = {}, 0, W.position[slot]
    if rawget(points, "x") then
      check.fail("the path must be a list of points, such as { { x = 10, y = 20 } }, not one point")
    end
    for position = #points, 1, -1 do
      local point, top = check.type(points[position], "a point of the path", "table"), #ahead
      local x, y = check.number(point.x, "a point's x"), check.number(point.y, "a point's y")
      if top > 0 then beyond = beyond + distance(x - ahead[top - 2], y - ahead[top - 1]) end
      -- A path from `world:path` starts where the entity is.
      if position > 1 or top == 0 or x ~= at.x or y ~= at.y then
        ahead[top + 1], ahead[top + 2], ahead[top + 3] = x, y, beyond
      end
    end
    C.routes_clear(W, slot)
    AHEAD[slot] = ahead[1] and ahead or nil
    following.advance(slot)
  end

  return following
end)
