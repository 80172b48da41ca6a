local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local figure = require("lib.figure")
local limbs = require("lib.limbs")
local noise = require("lib.noise")
local shape = require("lib.shape")

local box, oval, polygon, stroke = shape.box, shape.oval, shape.polygon, shape.stroke
local sprites = {}

-- Cuts seams, butt joints and grain into shaded timber.
local function planked(timber)
  local darker, lighter = timber:recoloured("mnN", "nNM"), timber:recoloured("nN", "mn")
  return timber:mapped(function(value, x, y)
    local row = math.floor(y / 4)
    local along = x + row * 5
    if y % 4 == 0 or along % 13 == 0 then return darker:get(x, y) end
    local isPale = y % 4 == 1 and noise.hash(math.floor(along / 13), row) > 0.4
    return isPale and lighter:get(x, y) or value
  end)
end

local function horseBody()
  local canvas = Canvas.new(80, 76, 40, 68)
  canvas:solid(stroke("-21,-34 -27,-33 -30,-26 -29,-17", 3, 1.2), "Ttc", 2)
  for _, tuft in ipairs(shape.points("2,-41 4,-46 6,-51 9,-56 13,-59")) do
    canvas:solid(shape.placed(polygon("-4,-3 8,0 8,5 -2,3"), 10, tuft[1], tuft[2]), "TtcT")
  end
  local timber = canvas:blank()
  timber:solid(shape.union(box(-13, -22, 6, 16), box(13, -24, 5, 18)), "MNN")
  timber:solid(
    shape.union(
      stroke("-14,-29 8,-29", 10),
      polygon("1,-36 10,-54 15,-58 16,-63 20,-58 24,-55 33,-44 32,-40 27,-39 20,-45 18,-36 18,-26"),
      polygon("-24,-28 -11,-22 -17,-14 -16,-6 -22,-6 -23,-15"),
      polygon("3,-24 13,-24 11,-15 11,-6 5,-6 5,-15")
    ),
    "Nnm",
    3
  )
  canvas:draw(planked(timber))
  canvas:solid(box(-14, -40, 15, 17), "Bbzk"):solid(box(-13, -40, 13, 15), "Ttc", 2)
  canvas
    :solid(box(-10, -35, 7, 7), "Bbz")
    :rect(-9, -34, 5, 5, "k")
    :dot(-8, -32, "y")
    :dot(-6, -32, "y")
  canvas:solid(stroke("4,-38 10,-34 17,-33", 1.6), "BbzM"):solid(oval(14, -31, 3.4), "BzyM")
  canvas:solid(polygon("18,-58 24,-56 33,-45 30,-43 24,-50"), "BbzM"):line(28, -46, 25, -41, "z")
  canvas
    :rect(18, -53, 4, 3, "k")
    :rect(19, -52, 3, 2, "o")
    :dot(20, -52, "y")
    :line(28, -42, 31, -42, "M")
  return canvas
end

local woodenHorse = horseBody()
sprites.horse = figure.cycle(function(step, strike, breath)
  local canvas = Canvas.new(84, 76, 42, 68)
  for _, x in ipairs({ -13, 20 }) do
    limbs.wheel(canvas, x, -7, 6, step, "MBB")
  end
  local body = (breath == 1 or strike > 0) and woodenHorse:recoloured("oy", "yw") or woodenHorse
  canvas:draw(body, figure.LUNGE[strike], step % 2)
  canvas:solid(box(-27, -8, 54, 6), "MNmk"):solid(polygon("26,-9 34,-5 26,-1"), "Bbzk")
  for x = -24, 24, 6 do
    canvas:dot(x, -5, "z")
  end
  for _, x in ipairs({ -17, 15 }) do
    limbs.wheel(canvas, x, -3, 7.2, step, "Bbz")
  end
  return canvas
end, 140)

local function wardenTorso()
  local canvas = Canvas.new(48, 52, 24, 46)
  canvas:solid(polygon("-7,-15 7,-15 9,-7 -9,-7"), "Rre")
  for x = -8, 6, 3 do
    canvas:rect(x + 1, -13, 1, 6, "R"):rect(x + 1, -8, 2, 1, "3")
  end
  canvas:solid(polygon("-10,-27 9,-27 7,-14 -7,-14"), "234k", 2)
  for y = -22, -16, 3 do
    canvas:line(-6, y, 6, y, "1")
  end
  canvas:solid(box(-8, -15, 16, 3), "MNnk"):solid(oval(0, -13.5, 2.4), "bzy")
  canvas:solid(oval(9, -25, 4), "123k")
  canvas:solid(shape.minus(oval(0.5, -35, 10.5, 8), box(-12, -34, 24, 12)), "Rre", 2)
  for _, tip in ipairs(shape.points("-7,-39 -3,-41 0,-42 4,-41 7,-39")) do
    canvas:line(0, -33, tip[1], tip[2] + 1, "R")
  end
  canvas:solid(
    shape.union(oval(0.5, -32, 6, 5.5), polygon("-8,-27 -5,-32 6.5,-32 6,-25 -2,-25")),
    "234k",
    2
  )
  canvas:rect(-5, -33, 12, 1, "z"):rect(-1, -31, 7, 2, "k"):rect(2, -29, 2, 4, "k")
  return canvas:rect(0, -31, 2, 1, "o"):rect(4, -31, 2, 1, "o")
end

local torso = wardenTorso()
local towerShield =
  Canvas.centred(16, 28):solid(box(-6, -11, 12, 22), "234"):solid(box(-5, -10, 10, 20), "Rre", 2)
towerShield
  :fill(shape.symmetric(stroke("3,-7 1,-4 3,-3 0,0 3,3 1,4 3,7", 0.6)), "z")
  :solid(oval(0, 0, 2.8), "23wR")

local function drawGreatsword(canvas, degrees, x, y)
  local function part(piece, ramp) canvas:solid(shape.placed(piece, degrees, x, y), ramp) end
  part(polygon("-2.2,-3 -2.2,-19 0,-24 2.2,-19 2.2,-3"), "34wk")
  part(shape.union(box(-4.5, -4.5, 9, 2.5), box(-1, -3, 2, 8)), "Bbzk")
  part(oval(0, 0, 2.6), "123k")
end

sprites.warden = figure.cycle(function(step, strike, breath)
  local canvas = Canvas.new(80, 64, 36, 54)
  local swing = ({ [0] = 0, 3, 0, -3, 0 })[strike > 1 and 1 or step]
  local x, y = figure.LUNGE[strike], breath + step % 2
  local flare = -14 - step % 2 * 3 - breath
  canvas:solid(polygon(("%d,-26 4,-26 2,-2 -6,-3 -9,-1 %d,-3"):format(x - 9, flare)), "RRr", 2)
  for side = 1, -1, -2 do
    local foot, lift = side * (4 + swing), step == 3 + side and 2 or 0
    canvas:solid(stroke(("%d,-8 %d,%d"):format(side * 4, foot, -1 - lift), 2.7), "123k")
    canvas:solid(box(foot - 3, -lift, 7, 3), "MNnk")
  end
  canvas:draw(torso:outlined(), x, y):draw(towerShield:outlined(), x + 10, y - 13)
  local hand = ({ [0] = { -14, -16, 0 }, { -13, -27, -35 }, { 5, -17, 90 }, { 1, -14, 120 } })[strike]
  canvas:solid(stroke(("%d,%d %d,%d"):format(x - 9, y - 23, x + hand[1], y + hand[2]), 2.4), "SSsk")
  canvas:solid(oval(x - 9, y - 24, 4.6, 4), "234k", 2)
  drawGreatsword(canvas, hand[3], x + hand[1], y + hand[2])
  return canvas
end, 170)

sprites.pillar = figure.cycle(function(step, strike, breath)
  local canvas = Canvas.new(36, 64, 18, 56)
  local hover = -breath - ({ [0] = 0, 0, 1, 2, 1 })[step]
  local shaft = canvas:blank():each(
    function(x, y)
      return box(-7, -39, 14, 34)(x, y) and colour.pick("LlLwlLllLlLjLJ", (x + 7.5) / 14)
    end
  )
  shaft
    :fill(stroke("-1,-20 2,-16 -1,-13 2,-9", 0.6), "x")
    :fill(stroke("-2,-32 -4,-35 -2,-38", 0.6), "x")
  shaft:solid(box(-9, -43, 18, 5), "jLlJ"):solid(box(-11, -46, 22, 3), "LlwJ")
  for side = -1, 1, 2 do
    shaft:solid(oval(side * 8, -40, 3.4), "jlwJ"):fill(oval(side * 8, -40, 1.2), "J")
  end
  shaft
    :solid(oval(0, -26, 7, strike > 0 and 6 or 4.8), "xxik")
    :fill(oval(0.5, -26, 3.6), strike == 2 and "w" or "i")
  shaft:rect(0, -29, 2, 6, strike == 2 and "w" or "k"):dot(-2, -28, "w")
  canvas
    :solid(box(-11, -1, 22, 5), "JjL")
    :solid(box(-9, -4, 18, 4), "jLlJ")
    :rect(-6, -7, 12, 3, "x")
  return canvas:draw(shaft:outlined(), 0, hover)
end, 160)

return sprites
