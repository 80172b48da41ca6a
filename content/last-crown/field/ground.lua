-- The ground is a pattern of its place, so it needs no entities and has no end.
local colors = require("lib.colors")
local field = require("field.field")

local ground = {}

local GRASS = { "ground/grass_1", "ground/grass_2", "ground/grass_3", "ground/grass_4" }
local PATCHES =
  { "ground/dirt_1", "ground/dirt_2", "ground/dirt_3", "ground/paving_1", "ground/paving_2" }
local PLANTS = {
  "ground/tuft_1",
  "ground/tuft_2",
  "ground/tuft_3",
  "ground/flowers_1",
  "ground/flowers_2",
  "ground/flowers_3",
}
local LITTER = { "ground/pebbles_1", "ground/pebbles_2", "ground/bones", "ground/broken_spear" }

--- Draws one of `sprites` in each square of a grid, up to `jitter` from its middle.
---@param sprites string[]
---@param size number
---@param jitter integer
local function scatter(sprites, size, jitter)
  local left, top, right, bottom = camera.bounds()
  for row = math.floor(top / size) - 1, bottom / size + 1 do
    for column = math.floor(left / size) - 1, right / size + 1 do
      local noise = math.floor(math.sin(column * 12.9898 + row * 78.233 + size) * 43758545)
      local x, y = column * size + noise % jitter, row * size + math.floor(noise / 256) % jitter
      draw.sprite(sprites[1 + math.floor(noise / 65536) % #sprites], x, y)
    end
  end
end

--- Finer detail is left out as the view widens.
function ground.draw()
  local zoom = camera.zoom()
  if zoom > 0.4 then scatter(GRASS, 64, 1) end
  scatter(PATCHES, 230, 170)
  draw.sprite("ground/paving_3", 0, -10)
  if zoom < 0.9 then return end
  scatter(PLANTS, 44, 40)
  scatter(LITTER, 130, 120)
end

--- Shades what lies beyond the field.
function ground.draw_bounds()
  local x, y, far = field.HALF_WIDTH + 8, field.HALF_HEIGHT + 8, 2000
  draw.outline(-x - far, -y - far, 2 * (x + far), 2 * (y + far), colors.ink, 0.4, far)
  draw.outline(-x, -y, 2 * x, 2 * y, colors.gold, 0.35)
end

return ground
