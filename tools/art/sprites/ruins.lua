-- Obstacles. The origin of each is the centre of its footprint.
local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local export = require("lib.export")
local noise = require("lib.noise")
local shape = require("lib.shape")

local box, oval, polygon, stroke = shape.box, shape.oval, shape.polygon, shape.stroke
local sprites = {}

local function stage() return Canvas.new(96, 112, 48, 72) end

-- Dulls stone and grows moss on it, so that ruins sit behind the fighters.
local function weathered(canvas, seed)
  return canvas:mapped(function(value, x, y)
    local damp = noise.smooth(x / 4, y / 3, seed)
      + noise.hash(x, y, seed) * 0.12
      + math.min(y, 4) / 110
    if damp > 0.86 then return colour.split(value) > 170 and "$" or "@" end
    return colour.mix(value, "1", noise.hash(x, y, seed + 1) > 0.95 and 0.3 or 0.16)
  end)
end

local function grounded(canvas, shadow)
  return stage():fill(shadow, colour.fade("k", 0.3)):draw(canvas:outlined())
end

local function block(canvas, left, top, width, depth, height)
  canvas
    :solid(box(left, top + depth, width, height), "JjJ")
    :solid(box(left, top, width, depth), "Lll")
  return canvas:rect(left + 1, top + 1, width - 2, depth - 2, colour.mix("l", "L", 0.5))
end

local function flutedShaft(canvas, outline)
  return canvas:each(
    function(x, y) return outline(x + 0.5, y + 0.5) and colour.pick("LlLllLlLjLjJ", (x + 6.5) / 12) end
  )
end

local function columnBase()
  local canvas = stage():solid(oval(0, 1, 9.4, 7), "JjL"):solid(oval(0, -1.5, 9.4, 6), "jLl")
  return canvas:solid(oval(0, -3, 7.4, 4.6), "jLlj")
end

local column = flutedShaft(columnBase(), shape.union(box(-6, -36, 12, 32), oval(0, -4, 6, 3)))
column:line(-6, -15, 1, -14, "j"):line(-2, -25, 5, -26, "j"):solid(oval(0, -35, 7.6, 3.6), "JjL")
block(column, -9, -46, 18, 6, 3)
for side = -1, 1, 2 do
  column:solid(oval(side * 7, -36, 3), "LllJ"):fill(oval(side * 7, -36, 1), "J")
end
sprites.column = grounded(weathered(column, 1), oval(3, 3, 11, 7))

local stump =
  flutedShaft(columnBase(), shape.union(polygon("-6,-4 -6,-20 6,-13 6,-4"), oval(0, -4, 6, 3)))
stump
  :solid(polygon("-6,-20 -3,-24 0,-20 3,-20 6,-15 3,-13 -1,-16 -4,-16"), "Llwj")
  :line(1, -12, -1, -7, "J")
stump:solid(polygon("4,7 5,2 9,1 11,5 9,8"), "jLlJ")
sprites.column_broken = grounded(weathered(stump, 2), oval(3, 3, 11, 7))

local statue = block(block(stage(), -12, -7, 24, 13, 4), -9, -14, 18, 9, 8)
statue:line(-5, -2, 4, -2, "J"):line(-3, 0, 2, 0, "J"):rect(-10, -51, 1, 41, "L")
statue:solid(polygon("-9.5,-57 -7,-50 -12,-50"), "Llw")
statue:solid(polygon("-5,-37 5,-37 3,-28 6,-9 -6,-9 -3,-28"), "jLlJ", 2)
statue
  :line(-2, -26, -4, -11, "l")
  :line(0, -26, 0, -11, "j")
  :line(2, -22, 2, -11, "l")
  :line(-3, -28, 2, -28, "J")
  :line(-3, -35, 2, -30, "l")
statue:solid(stroke("-4,-35 -7,-32 -9.5,-36", 1.6), "jllJ"):solid(oval(-1, -46, 5, 4), "jLl")
statue
  :solid(oval(0.5, -41, 3.6, 4.2), "LllJ")
  :rect(-3, -43, 7, 1, "j")
  :dot(0, -41, "J")
  :dot(2, -41, "J")
statue:solid(oval(6, -25, 5.4, 7), "jLlJ"):solid(oval(6, -25, 2, 2.6), "jllj")
sprites.statue = grounded(weathered(statue, 3), box(-10, -3, 26, 16))

local olive = stage():solid(
  shape.union(
    stroke("0,1 -2,-6 1,-12 -6,-22", 4.6, 1.8),
    stroke("0,-10 7,-16 10,-24", 2.6, 1.4),
    stroke("-7,4 0,0 7,4", 1.6)
  ),
  "MNn",
  2
)
olive:line(-2, 2, -3, -5, "M"):line(-3, -5, 1, -12, "M"):line(1, -1, 0, -6, "n")
for i, bough in ipairs(shape.points("-1,-40 -11,-35 10,-36 -16,-26 16,-27 1,-31 -7,-24 8,-24")) do
  local function leaves(x, y)
    local ragged = noise.hash(math.floor(x / 2), math.floor(y), i) * 0.5
    return ((x - bough[1]) / 9) ^ 2 + ((y - bough[2]) / 6.4) ^ 2 < 0.7 + ragged
  end
  olive:each(function(x, y)
    local light = 0.45 - (y - bough[2]) / 13 - (x - bough[1]) / 40 - x / 150
    return leaves(x, y)
      and colour.pick("!@@$%", light + (noise.hash(math.floor((x + y) / 2), y, 4) - 0.5) * 0.36)
  end)
end
sprites.olive = grounded(olive, oval(3, 2, 17, 8))

local boulder =
  stage():solid(polygon("-14,4 -13,-8 -6,-17 5,-18 12,-10 15,2 10,10 -7,11"), "JJj", 2)
boulder
  :fill(polygon("-14,3 -12,-8 1,-5 4,2 1,9 -7,9"), "j")
  :solid(polygon("-12,-8 -6,-17 5,-18 10,-11 3,-4 -5,-4"), "LLl")
boulder
  :line(-5, -4, -7, 2, "J")
  :line(-7, 2, -5, 6, "J")
  :line(0, -15, 2, -10, "j")
  :line(9, -5, 11, 2, "j")
boulder:solid(polygon("6,12 7,6 12,4 16,8 14,12"), "JjLK")
sprites.boulder = grounded(weathered(boulder, 4), oval(3, 5, 16, 10))

-- A wall whose top is its footprint, raised by the height of the face.
local function wall(width, depth, seed)
  local rise, left, canvas = 12, -width / 2, stage()
  local faceTop = depth / 2 - rise
  canvas:each(function(x, y)
    if not box(left, faceTop, width, rise)(x, y) then return nil end
    local row = math.floor((y - faceTop) / 4)
    local along = x + row * 5
    if (y - faceTop) % 4 == 0 or along % 10 == 0 then return "J" end
    return colour.mix("j", "J", noise.hash(math.floor(along / 10), row, seed) * 0.5)
  end)
  canvas:rect(left, faceTop - depth, width, depth, "j")
  for y = faceTop - depth, faceTop - 1, 8 do
    local stagger = (y - faceTop) % 16 / 8 * 7
    for x = left - stagger, width / 2 - 1, 16 do
      local from, to = math.max(x, left), math.min(x + 16, width / 2)
      local wear = noise.hash(x, y, seed)
      canvas:solid(box(from, y, to - from, 8), wear > 0.8 and "jjJ" or "jLl")
      if wear < 0.3 then canvas:line(from + 3, y + 1, from + 6, y + 6, "j") end
    end
  end
  return grounded(weathered(canvas, seed), box(left + 2, 2 - depth / 2, width + 3, depth + 2))
end
sprites.wall_h, sprites.wall_v = wall(64, 16, 5), wall(16, 64, 6)

local function flame(canvas, x, y, frame, keys)
  local sway = ({ -1, 0, 1.5, 0 })[frame]
  for layer = 1, 3 do
    local tongue = ("%f,%f %f,%f"):format(
      x,
      y + layer * 0.6,
      x + sway / layer,
      y - 10 + layer * 2.4 + frame % 2
    )
    canvas:fill(stroke(tongue, 4.4 - layer * 1.1, 0.5), keys:sub(layer, layer))
  end
end

local function altar(frame)
  local canvas = block(stage(), -20, -14, 40, 22, 4):stain(box(-19, -13, 38, 20), "L")
  canvas:rect(-14, 0, 32, 5, "j"):rect(15, -12, 3, 12, "j"):solid(box(-15, -8, 30, 11), "JjjJ")
  for x = -13, 12, 3 do
    canvas:rect(x, -5, 1, 6, "L")
  end
  canvas:solid(box(-17, -21, 34, 15), "jllJ", 2)
  for _, x in ipairs({ -18, 13 }) do
    canvas
      :solid(box(x, -23, 5, 14), "jLlJ")
      :solid(oval(x + 2.5, -9, 2.8), "LllJ")
      :dot(x + 2, -9, "J")
  end
  canvas = weathered(canvas, 7):solid(box(-5, -21, 10, 23), "PPp"):rect(-5, 1, 10, 1, "G")
  canvas:solid(shape.star(0, -4, 4, 3.4, 1.6), "Ggg")
  canvas:solid(oval(0, -14, 7, 4.4), "BbzM"):fill(oval(0, -15.5, 5, 2), "M")
  canvas = grounded(canvas, box(-18, -10, 43, 25))
  flame(canvas, 0, -17, frame, "Ooy")
  return canvas
end
sprites.altar = { export.tag("idle", 130, 4, altar) }

local function shrine(frame)
  local canvas = block(block(stage(), -22, -8, 44, 18, 3), -19, -9, 38, 14, 3)
  canvas:rect(-16, -26, 32, 24, "K"):fill(oval(0, -10, 9, 11), "P"):solid(box(-4, -5, 8, 5), "Ggy")
  for _, x in ipairs({ -18, -11, 7, 14 }) do
    canvas
      :rect(x, -25, 4, 26, "l")
      :rect(x + 3, -25, 1, 26, "j")
      :rect(x + 1, -23, 1, 23, "w")
      :rect(x - 1, 0, 6, 2, "L")
  end
  canvas
    :solid(polygon("-22,-28 -22,-37 0,-48 22,-37 22,-28"), "Ppv")
    :fill(polygon("0,-47 22,-36 22,-28 0,-28"), "P")
  for x = -18, 18, 4 do
    canvas:rect(x, -45 + math.floor(math.abs(x) / 2), 1, 10, x < 0 and "P" or "K")
  end
  canvas:solid(polygon("-23,-28 0,-40 23,-28"), "Ggy"):fill(polygon("-17,-29 0,-37.5 17,-29"), "l")
  canvas
    :solid(oval(0, -32, 2.4), "Ggy")
    :solid(box(-21, -28, 42, 4), "jlw")
    :solid(oval(0, -49, 2.4), "Ggy")
  flame(canvas, 0, -9, frame, "gyw")
  return grounded(canvas, box(-20, -4, 47, 20))
end
sprites.shrine = { export.tag("idle", 130, 4, shrine) }

local function pennant(canvas, top, ramp)
  canvas:rect(0, top, 1, 11, "m"):solid(shape.placed(polygon("1,0 12,3 1,6"), 0, 0, top), ramp)
  return canvas
end

local pavilion = stage():solid(shape.union(box(-18, -12, 36, 16), oval(0, 4, 18, 8)), "jLl", 3)
for x = -13, 13, 26 do
  pavilion:rect(x, -10, 1, 18, "j")
end
pavilion:solid(polygon("-8,11 0,-10 8,11"), "Ttc"):fill(polygon("-5,12 0,-6 5,12"), "k")
local roof = shape.union(polygon("-21,-13 -7,-24 0,-33 7,-24 21,-13"), oval(0, -12, 21, 7))
pavilion:solid(shape.placed(roof, 0, 0, 2), "BbzJ"):each(function(x, y)
  if not roof(x + 0.5, y + 0.5) then return nil end
  local stripe = math.floor(math.atan2(x + 0.5, y + 35) * 4.5 + 0.5) % 2
  return colour.pick(stripe == 0 and "tttT" or "llLj", (x + 18) / 36)
end)
sprites.tent_trojan = grounded(pennant(pavilion, -42, "Ttc"), oval(4, 5, 22, 10))

local ridgeTent = stage():line(-19, -4, -24, 10, "L"):line(18, -4, 23, 10, "L")
ridgeTent
  :solid(polygon("-20,-2 -20,-16 0,-31 0,-16"), "Rre")
  :solid(polygon("20,-2 20,-16 0,-31 0,-16"), "RRr")
ridgeTent:line(-20, -10, -1, -24, "R"):line(0, -24, 19, -10, "M")
ridgeTent
  :solid(polygon("-19,11 -19,-3 0,-17 19,-3 19,11"), "Rrr", 2)
  :fill(shape.symmetric(stroke("0,-16.5 20,-2.5", 0.9)), "4")
ridgeTent:solid(polygon("-11,11 0,-10 11,11"), "Llw"):fill(polygon("-7,11 0,-8 7,11"), "k")
ridgeTent:rect(-19, 7, 9, 1, "z"):rect(10, 7, 9, 1, "b")
sprites.tent_roman = grounded(pennant(ridgeTent, -41, "Rre"), box(-17, -8, 42, 22))

return sprites
