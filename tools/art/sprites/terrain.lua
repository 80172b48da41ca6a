-- The tactics game's tileset: 16 by 16 cells, eight to a row.
local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local noise = require("lib.noise")
local shape = require("lib.shape")
local tree = require("lib.grids")("skirmish").tree

local box, polygon = shape.box, shape.polygon
local CELL, COLUMNS = 16, 8
local MEADOW, BLADE = colour.mix("f", "$", 0.4), colour.mix("f", "F", 0.45)
local ACROSS, DOWN = box(-2, 3, 20, 10), box(3, -2, 10, 20)

local function cell() return Canvas.new(CELL, CELL) end

local function grass()
  local tile = cell():rect(0, 0, CELL, CELL, MEADOW)
  for _, tuft in ipairs(shape.points("2,3 10,6 5,12")) do
    tile
      :dot(tuft[1], tuft[2], BLADE)
      :dot(tuft[1] + 1, tuft[2] + 1, BLADE)
      :dot(tuft[1] + 2, tuft[2], BLADE)
  end
  return tile:dot(13, 13, "%"):dot(7, 1, "%")
end

local function flowers()
  local tile = grass()
  for i, at in ipairs(shape.points("4,7 11,3 11,11")) do
    local x, y, petal = at[1], at[2], i == 2 and "i" or "w"
    tile:rect(x - 1, y, 3, 1, petal):rect(x, y - 1, 1, 3, petal):dot(x, y, "g"):dot(x, y + 2, "F")
  end
  return tile
end

local function forest()
  local tile = grass()
  for _, at in ipairs(shape.points("4,1 12,2 7,7")) do
    tile:draw(tree, at[1], at[2])
  end
  return tile
end

local function mountain()
  local tile = grass():solid(polygon("1,15 3,9 7.5,0.5 11,7 12,6 15,15"), "nnmN")
  return tile
    :fill(polygon("8,2 11,7 12,6 15,15 7,15 9,10 7,7"), "N")
    :fill(polygon("7.5,0.5 10.5,6 9,5 7.5,7 6,5 4.5,6.5"), "w")
    :rect(8, 3, 1, 2, "3")
end

local function water()
  local tile = cell():rect(0, 0, CELL, CELL, colour.mix("q", "Q", 0.35))
  for _, wave in ipairs(shape.points("1,3 9,8 3,13")) do
    tile
      :rect(wave[1], wave[2], 5, 1, "q")
      :rect(wave[1] + 2, wave[2] - 1, 2, 1, colour.mix("q", "u", 0.6))
  end
  return tile
end

local function road(course)
  return grass():each(function(x, y)
    if not course(x, y) then return nil end
    if not (course(x - 1, y) and course(x + 1, y) and course(x, y - 1) and course(x, y + 1)) then
      return "n"
    end
    return colour.mix("m", "l", noise.hash(x, y) > 0.9 and 0 or 0.35)
  end)
end

local function bridge()
  local tile = water():rect(0, 3, CELL, 10, "m"):rect(0, 14, CELL, 1, "Q")
  for x = 0, CELL - 1, 4 do
    tile:rect(x, 3, 1, 10, "n")
  end
  for _, y in ipairs({ 2, 12 }) do
    tile
      :rect(0, y, CELL, 1, "z")
      :rect(0, y + 1, CELL, 1, "N")
      :rect(1, y - 1, 2, 4, "N")
      :rect(13, y - 1, 2, 4, "N")
  end
  return tile
end

local function shore()
  return water():each(function(x, y)
    local depth = y - math.floor(math.sin(x * math.pi / 8) * 0.8 + 0.5)
    return depth < 2 and MEADOW or ({ "F", "m", "l", "u" })[depth - 1]
  end)
end

local function wall()
  local tile = cell():rect(0, 0, CELL, CELL, "1")
  for row = 0, 3 do
    for x = -(row % 2) * 4, CELL - 1, 8 do
      tile:rect(x, row * 4, 7, 3, "2"):rect(x, row * 4, 7, 1, "3")
    end
  end
  return tile
end

local corner =
  shape.minus(shape.union(box(3, 3, 20, 10), box(3, 3, 10, 20)), polygon("0,0 8.5,0 0,8.5"))
local tiles = {
  grass(),
  flowers(),
  forest(),
  mountain(),
  water(),
  road(ACROSS),
  road(DOWN),
  road(shape.union(ACROSS, DOWN)),
  bridge(),
  road(corner),
  shore(),
  wall(),
}

local tileset = Canvas.new(CELL * COLUMNS, CELL * math.ceil(#tiles / COLUMNS))
for i, tile in ipairs(tiles) do
  tileset:draw(tile, (i - 1) % COLUMNS * CELL, math.floor((i - 1) / COLUMNS) * CELL)
end
return { terrain = tileset }
