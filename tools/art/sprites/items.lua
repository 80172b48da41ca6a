local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local export = require("lib.export")
local shape = require("lib.shape")
local things = require("lib.grids")("things")

local sprites = {}

-- A streak of light crosses the item, then it rests.
local function glinting(item)
  local function paint(frame)
    local streak = (frame - 2) * math.ceil(item.width / 4)
    return item
      :mapped(function(value, x, y) return frame < 4 and x + y == streak and "w" or value end)
      :outlined()
  end
  return { export.tag("idle", 110, 8, paint) }
end

local chest = Canvas.centred(20, 18):solid(shape.box(-9, -1, 18, 8), "MNn")
chest:solid(shape.polygon("-9,-1 -9,-6 -7,-8 7,-8 9,-6 9,-1"), "Ppv", 2)
for _, x in ipairs({ -7, 5 }) do
  chest:solid(shape.box(x, -8, 2, 15), "Ggy"):rect(x + 1, -6, 1, 12, "g")
end
chest:rect(-9, -2, 18, 1, "g"):rect(-9, -1, 18, 1, "M"):rect(-9, 6, 18, 1, "G")
chest:solid(shape.box(-2, -3, 4, 6), "GgyM"):rect(-1, -1, 2, 2, "k")

sprites.gem = glinting(things.gem)
sprites.gem_big = glinting(things.gem_big)
sprites.chest = glinting(chest)
sprites.magnet = things.magnet:outlined()
sprites.bread = things.bread:outlined()
sprites.corpse = things.corpse:outlined("K")

local function runeRing(frame)
  local canvas = Canvas.centred(32):fill(shape.oval(0, 0, 15), colour.fade("k", 0.3))
  canvas:fill(shape.ring(0, 0, 15, 14), "a"):fill(shape.ring(0, 0, 9, 8), "f")
  canvas:fill(shape.minus(shape.star(0, 0, 3, 9, 4.5), shape.star(0, 0, 3, 6.6, 3.3)), "f")
  for rune = 1, 8 do
    local x, y = math.cos(rune * math.pi / 4) * 11.5, math.sin(rune * math.pi / 4) * 11.5
    local key = (rune - frame) % 4 == 0 and "w" or "a"
    canvas
      :rect(x, y - 1, 1, 3, key)
      :dot(x - 1, y - 1 + rune % 3, key)
      :dot(x + 1, y + 1 - rune % 2 * 2, key)
  end
  return canvas
end
sprites.mark = { export.tag("idle", 120, 4, runeRing) }

return sprites
