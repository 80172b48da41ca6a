local GOLDEN_ANGLE, FLAME_RADIUS = 2.4, 22

--- Fills a circle with flames that are all of one size, so that their pixels match the rest.
---@param x number
---@param y number
---@param radius number
return function(x, y, radius)
  local spare = math.max(radius - FLAME_RADIUS, 0)
  local count = 1 + math.floor(spare / 5)
  for flame = 0, count - 1 do
    local distance, angle = spare * math.sqrt(flame / count), flame * GOLDEN_ANGLE
    local look = { seconds = 0.3 + 0.15 * flame / count }
    effects.sprite(
      "shots/blast",
      x + math.cos(angle) * distance,
      y + math.sin(angle) * distance,
      look
    )
  end
end
