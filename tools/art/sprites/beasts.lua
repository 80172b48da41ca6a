-- Animals and summoned things.
local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local export = require("lib.export")
local figure = require("lib.figure")
local limbs = require("lib.limbs")
local shape = require("lib.shape")
local grid = require("lib.grids")("beasts")

local oval = shape.oval
local sprites = {}

local function quadruped(body, hips, belly, legKeys)
  return figure.cycle(function(step, strike, breath)
    local canvas = Canvas.centred(36)
    limbs.legs(canvas, hips, belly - 2, strike == 2 and 1 or step, legKeys)
    return canvas:draw(body, figure.LUNGE[strike], belly + breath - step % 2)
  end, 90)
end
sprites.hound = quadruped(grid.hound, { -5, 1 }, 0, "123")
sprites.boar = quadruped(grid.boar, { -5, 2 }, 1, "MNK")

sprites.critter = figure.cycle(function(step, strike, breath)
  local canvas = Canvas.centred(16)
  for leg = 0, 2 do
    canvas:dot(leg * 2 - 4 + (step + breath) % 2, 1, "b")
  end
  return canvas:draw(grid.scarab, figure.LUNGE[strike], step == 2 and 0 or 1)
end, 60)

sprites.broodmother = figure.cycle(function(step, strike, breath)
  local canvas = Canvas.new(48, 36, 24, 28)
  local swell, x = breath * 0.6 + strike % 3 * 0.8, figure.LUNGE[strike]
  canvas:solid(oval(-6, -8, 9 + swell, 8 + swell), "Ttc", 3)
  for _, egg in ipairs(shape.points("-11,-9 -7,-13 -6,-7 -2,-11")) do
    canvas:solid(oval(egg[1], egg[2], 2), "fawT")
  end
  canvas:solid(oval(4 + x, -6, 5, 6), "Bbzk", 2)
  canvas:solid(shape.stroke(("%d,-7 %d,-10 %d,-15"):format(9 + x, 13 + x, 12 + x), 1.6, 0.7), "bzy")
  canvas:solid(oval(9 + x, -4, 4, 3.4), "TTtk")
  canvas:rect(9 + x, -5, 1, 2, "y"):rect(11 + x, -5, 1, 2, "y"):line(12 + x, -2, 14 + x, -1, "z")
  for leg, hip in ipairs({ -8, -2, 4 }) do
    local swing = step == 0 and 0 or ({ 2, 0, -2, 0 })[(step + leg * 2) % 4 + 1]
    local knee = hip + (leg - 2) * 3
    canvas:solid(
      shape.stroke(("%d,-2 %d,-2 %d,2.5"):format(hip, knee, knee + swing + leg - 2), 1.3, 0.8),
      "Bbzk"
    )
  end
  return canvas
end)

sprites.serpent_head = figure.cycle(function(step, strike, breath)
  local tongueOut = (step + breath) % 2 == 1 or strike > 0
  return Canvas.centred(28):draw(
    tongueOut and grid.serpent_head or grid.serpent_head:recoloured("r", "."),
    figure.LUNGE[strike]
  )
end, 160)

sprites.serpent_body = figure.cycle(function(step, _, breath)
  local canvas = Canvas.centred(24)
  local fin = shape.polygon(
    ("3,0 %d,-9 -4,0 %d,9"):format(-5 - (step + breath) % 2, -5 - (step + breath) % 2)
  )
  canvas:solid(fin, "tcc"):solid(oval(0, 0, 8, 6.4), "TtcT", 2)
  canvas:solid(shape.polygon("-7,0 0,-3.6 7,0 0,3.6"), "bzyT")
  return canvas:fill(shape.polygon("-3,0 0,-1.6 3,0 0,1.6"), "T")
end, 160)

local function void(frame)
  return Canvas.centred(44):each(function(x, y)
    local radius, angle = math.sqrt((x + 0.5) ^ 2 + (y + 0.5) ^ 2), math.atan2(y + 0.5, x + 0.5)
    if radius < 6.5 then return "k" end
    if radius < 8 then return math.sin(angle * 3 + frame * math.pi / 3) > 0 and "w" or "i" end
    local arm = math.sin(angle * 3 + radius * 0.55 + frame * math.pi / 3)
    local heat = arm * 0.36 + 1.1 - radius / 18 - math.max(0, radius - 16) * 0.07
    if radius > 20.5 then return nil end
    if heat < 0.1 then return radius < 18 and colour.fade("k", 0.55) end
    return colour.pick("kPXXXxxi", heat)
  end)
end
sprites.void = { export.tag("idle", 80, 6, void), export.tag("walk", 80, 6, void) }

return sprites
