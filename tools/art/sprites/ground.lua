-- The field: low in contrast, so that anything with an outline stands out from it.
local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local noise = require("lib.noise")
local things = require("lib.grids")("things")

local TILE = 64
local sprites = {}

local function grass(seed)
  local tile = Canvas.new(TILE, TILE):each(function(x, y)
    -- Every tile fades to one shared, repeating field at its border, so any two can meet.
    local own = math.min(1, math.min(x, y, TILE - 1 - x, TILE - 1 - y) / 10)
    local shared = 0.35 + noise.smooth(x / 8, y / 8, 99, TILE / 8) * 0.3
    local level = shared + (noise.smooth(x / 17, y / 11, seed) - shared) * own
    level = level + (noise.hash(x, math.floor((y + x % 2) / 2), seed) - 0.5) * 0.2
    return level > 0.66 and "7" or level < 0.24 and colour.mix("6", "5", 0.6) or "6"
  end)
  for blade = 1, 26 do
    local x, y = 1 + noise.hash(blade, 1, seed) * 61, 2 + noise.hash(blade, 2, seed) * 61
    local key = blade % 3 == 0 and "5" or colour.mix("7", "8", 0.6)
    tile:rect(x, y - 1, 1, 2, key):dot(x + 2, y, key)
    if blade % 2 == 0 then tile:dot(x - 1, y - 2, key):dot(x + 3, y - 1, key) end
  end
  return tile
end

-- Above zero inside a ragged patch that stays clear of the canvas edge.
local function cover(canvas, x, y, seed)
  local distance = math.sqrt((2 * x / canvas.width) ^ 2 + (2 * y / canvas.height) ^ 2)
  return 0.92 - distance - noise.smooth(x / 15, y / 12, seed) * 0.36
end

local function dirt(width, height, seed)
  local canvas = Canvas.centred(width, height)
  canvas:each(function(x, y)
    local depth = cover(canvas, x, y, seed) + (noise.hash(x, math.floor(y / 2), seed) - 0.5) * 0.13
    if depth < 0 then return nil end
    if depth < 0.14 then return colour.fade("(", depth < 0.07 and 0.4 or 0.75) end
    return colour.pick(
      "())[",
      math.min(depth * 1.6, 0.55) + noise.smooth(x / 9, y / 4, seed + 1) * 0.4 - 0.12
    )
  end)
  for stone = 1, width / 2 do
    local x, y =
      (noise.hash(stone, 1, seed) - 0.5) * width, (noise.hash(stone, 2, seed) - 0.5) * height
    if cover(canvas, x, y, seed) > 0.16 then
      canvas:rect(x, y, 1 + stone % 2, 1, "]"):rect(x, y + 1, 2, 1, "(")
    end
  end
  return canvas
end

local function flagstone(canvas, left, top, width, height, seed)
  local wear = noise.hash(left, top, seed)
  local opacity = math.min(1, 0.35 + cover(canvas, left + width / 2, top + height / 2, seed) * 2.4)
  local face = colour.mix("{", "<", 0.2 + wear * 0.7)
  for y = 0, height - 1 do
    for x = 0, width - 1 do
      local isCorner = (x == 0 or x == width - 1) and (y == 0 or y == height - 1)
      local isMoss = noise.smooth((left + x) / 4, (top + y) / 3, seed) > 0.3 + opacity * 0.56
      local isCrack = wear > 0.75 and x == 3 + y - y % 3
      local key = (y == height - 1 or isCrack) and "{"
        or y == 0 and colour.mix(face, ">", 0.6)
        or face
      if not isCorner and not isMoss then
        canvas:dot(left + x, top + y, colour.fade(key, opacity))
      end
    end
  end
end

local function paving(width, height, seed)
  local canvas = Canvas.centred(width, height)
  canvas:each(function(x, y) return cover(canvas, x, y, seed) > 0.1 and colour.fade("5", 0.7) end)
  for top = canvas.top, height / 2 - 8, 8 do
    local left = canvas.left + math.floor(noise.hash(top, 0, seed) * 6)
    while left < width / 2 - 14 do
      local length = 8 + math.floor(noise.hash(left, top, seed + 1) * 3) * 3
      local isLaid = cover(canvas, left + length / 2, top + 4, seed)
        > noise.hash(top, left, seed) * 0.2 - 0.12
      if isLaid then flagstone(canvas, left, top, length - 1, 7, seed) end
      left = left + length
    end
  end
  return canvas
end

for i = 1, 4 do
  sprites["grass_" .. i] = grass(i)
end
for i, size in ipairs({ { 80, 64 }, { 104, 76 }, { 128, 96 } }) do
  sprites["dirt_" .. i] = dirt(size[1], size[2], 10 * i)
  sprites["paving_" .. i] = paving(size[1], size[2], 10 * i + 5)
end
for name in
  ("tuft_1 tuft_2 tuft_3 flowers_1 flowers_2 flowers_3 pebbles_1 pebbles_2 bones broken_spear"):gmatch(
    "%S+"
  )
do
  sprites[name] = things[name]:mapped(function(value) return colour.mix(value, "7", 0.2) end)
end

return sprites
