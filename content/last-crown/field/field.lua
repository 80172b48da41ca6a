-- The battlefield: its bounds and its ruins.
local field = { HALF_WIDTH = 1100, HALF_HEIGHT = 800 }

local PLOT = 220

tag "ruin" { solid = true }

entity "column" { tags = { "ruin" }, sprite = "ruins/column", radius = 9 }
entity "broken_column" { tags = { "ruin" }, sprite = "ruins/column_broken", radius = 9 }
entity "statue" { tags = { "ruin" }, sprite = "ruins/statue", radius = 12 }
entity "olive" { tags = { "ruin" }, sprite = "ruins/olive", radius = 7 }
entity "boulder" { tags = { "ruin" }, sprite = "ruins/boulder", radius = 14 }
entity "wall_across" { tags = { "ruin" }, sprite = "ruins/wall_h", width = 64, height = 16 }
entity "wall_down" { tags = { "ruin" }, sprite = "ruins/wall_v", width = 16, height = 64 }
entity "altar" { tags = { "ruin" }, sprite = "ruins/altar", width = 40, height = 24 }
entity "trojan_tent" { tags = { "ruin" }, sprite = "ruins/tent_trojan", radius = 18 }
entity "roman_tent" { tags = { "ruin" }, sprite = "ruins/tent_roman", radius = 18 }

-- Each plot of the field gets one of these: pieces, and their places from its middle.
local SITES = {
  { { "olive", -30, -10 }, { "olive", 34, 22 } },
  { { "boulder", 0, 0 }, { "olive", 52, -26 } },
  { { "column", -56, 0 }, { "broken_column", 0, 0 }, { "column", 56, 0 } },
  { { "wall_across", -32, 0 }, { "wall_across", 32, 0 } },
  { { "wall_down", 0, 0 }, { "broken_column", 0, 64 } },
  { { "statue", 0, 0 } },
  { { "boulder", 0, 0 } },
}
local SANCTUARY = {
  { "altar", 0, -70 },
  { "column", -110, -70 },
  { "column", 110, -70 },
  { "broken_column", -110, 80 },
  { "column", 110, 80 },
}

---@param site table
---@param x number
---@param y number
local function raise(site, x, y)
  for _, piece in ipairs(site) do
    world:spawn(piece[1], x + piece[2], y + piece[3])
  end
end

function field.build()
  raise(SANCTUARY, 0, 0)
  for column = -4, 4 do
    for row = -3, 3 do
      if (column ~= 0 or row ~= 0) and math.random() < 0.7 then
        local x, y = column * PLOT * 1.1 + math.random(-30, 30), row * PLOT + math.random(-40, 40)
        raise(SITES[math.random(#SITES)], x, y)
      end
    end
  end
  for y = -field.HALF_HEIGHT, field.HALF_HEIGHT, 100 do
    world:spawn("trojan_tent", -field.HALF_WIDTH - math.random(30, 70), y)
    world:spawn("roman_tent", field.HALF_WIDTH + math.random(30, 70), y)
  end
end

--- The nearest point that is on the field.
---@param x number
---@param y number
---@return number x
---@return number y
function field.clamp(x, y)
  return math.max(-field.HALF_WIDTH, math.min(x, field.HALF_WIDTH)),
    math.max(-field.HALF_HEIGHT, math.min(y, field.HALF_HEIGHT))
end

---@param entity Entity
function field.keep_inside(entity)
  local x, y = field.clamp(entity.x, entity.y)
  if x ~= entity.x or y ~= entity.y then
    entity.x, entity.y = x, y
  end
end

return field
