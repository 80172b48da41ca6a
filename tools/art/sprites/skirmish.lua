-- Units and buildings for the tactics game. Each fits one 16 by 16 cell, pivot at its centre.
local Canvas = require("lib.canvas")
local export = require("lib.export")
local grid = require("lib.grids")("skirmish")

local sprites = { sign = grid.sign:outlined() }

-- Everything above `waist` sinks a pixel on the second frame.
local function idling(unit, waist)
  local sunk = unit:blank():each(function(x, y) return unit:get(x, y <= waist and y - 1 or y) end)
  return {
    export.tag("idle", 400, 2, function(frame) return (frame == 1 and unit or sunk):outlined() end),
  }
end

for side, ramp in pairs({ red = "Rre", blue = "Qqu" }) do
  for name, waist in pairs({ infantry = 4, tank = -1, artillery = 1 }) do
    sprites[name .. "_" .. side] = idling(grid[name]:recoloured("Rre", ramp), waist)
  end
  for _, name in ipairs({ "factory", "hq" }) do
    sprites[name .. "_" .. side] = grid[name]:recoloured("Rre", ramp):outlined()
  end
end

local function cursor(frame)
  local reach = 8 - frame
  return Canvas.centred(14)
    :each(function(x, y)
      local dx, dy = math.abs(x + 0.5) + 0.5, math.abs(y + 0.5) + 0.5
      return math.max(dx, dy) == reach and math.min(dx, dy) > reach - 4 and "w"
    end)
    :outlined()
end
sprites.cursor = { export.tag("idle", 350, 2, cursor) }

return sprites
