-- Upgrade-card icons. Each painter draws about the origin, within 11 pixels of it.
local Canvas = require("lib.canvas")
local shape = require("lib.shape")

local box, oval, polygon, stroke = shape.box, shape.oval, shape.polygon, shape.stroke
local minus, placed, ring, star = shape.minus, shape.placed, shape.ring, shape.star
local symmetric, union = shape.symmetric, shape.union

local HEART = union(symmetric(oval(5, -4, 5.4)), polygon("-9.6,-1 9.6,-1 0,10"))

---@type table<string, fun(icon: Canvas)>
local paint = {}

local function sword(icon, degrees, blade, hilt)
  icon:solid(placed(polygon("-2.3,5 -2.3,-10 0,-14.5 2.3,-10 2.3,5"), degrees), blade)
  icon:solid(placed(box(-1.2, 6, 2.4, 6), degrees), "Nnn")
  icon:solid(placed(union(box(-5.5, 4, 11, 2.6), oval(0, 12, 2)), degrees), hilt)
end

local function arrow(icon, degrees, x, y, length)
  icon:fill(placed(box(-0.9, 4 - length, 1.8, length - 4), degrees, x, y), "m")
  icon:solid(
    placed(
      polygon("-3.6,6.5 0,0 3.6,6.5"),
      degrees,
      x + math.sin(math.rad(degrees)) * length,
      y - math.cos(math.rad(degrees)) * length
    ),
    "34w"
  )
end

local function sparkle(icon, x, y, key)
  icon:rect(x - 1, y, 3, 1, key):rect(x, y - 1, 1, 3, key):dot(x, y, "w")
end

function paint.staff(icon)
  icon:solid(stroke("-9,9 2,-2", 1.7), "Lll"):solid(oval(-8.5, 8.5, 2.2), "Ggy")
  icon
    :solid(minus(oval(3.5, -3.5, 6.4), oval(6.5, -6.5, 6)), "Ggy")
    :solid(oval(5.5, -5.5, 4.8), "Ppvk", 2)
  icon:rect(3, -8, 2, 2, "w")
  sparkle(icon, -7, -7, "y")
end

function paint.fireball(icon)
  icon:solid(union(oval(-3, 3, 7.6), polygon("-9,-1 0,-10 0,-6 11,-11 6,-2 10,-2 2,9")), "rOO")
  icon:fill(union(oval(-3, 3, 5.6), polygon("-7,0 -1,-5 0,-3 6,-7 3,0 5,1 0,7")), "o")
  icon:fill(stroke("-4,4 1,-1", 3.8, 1), "y"):fill(oval(-4, 4, 2), "w")
end

function paint.lightning(icon) icon:solid(polygon("-2,-11 8,-11 2,-3 8,-3 -6,12 -2,2 -8,2"), "gyw") end

function paint.frost(icon)
  local arm = union(stroke("0,0 0,-10", 1.1), stroke("-3,-8.5 0,-5.5 3,-8.5", 0.8))
  for turn = 0, 300, 60 do
    icon:fill(placed(arm, turn), "u")
  end
  icon:solid(star(0, 0, 6, 5, 3.4), "qww")
end

function paint.blades(icon)
  icon:fill(ring(0, 0, 9.6, 8), "v")
  for turn = 0, 240, 120 do
    icon:solid(placed(polygon("-2,-4 -2.4,-8 0,-13 2.4,-8 2,-4"), turn + 45), "34wk")
    icon:fill(placed(box(-3.6, -5, 7.2, 2), turn + 45), "g")
  end
  icon:solid(oval(0, 0, 3), "Ppv")
end

function paint.chakram(icon)
  icon:solid(minus(union(star(0, 0, 8, 11.6, 7, 0.2), oval(0, 0, 8)), oval(0, 0, 4)), "23w")
  icon:solid(ring(0, 0, 6.8, 3.8), "Ggy")
end

function paint.beam(icon)
  icon:fill(stroke("-5,5 14,-14", 3.4, 5), "p"):fill(stroke("-5,5 14,-14", 2, 3.4), "v")
  icon
    :fill(star(-5, 5, 8, 7, 3.6), "y")
    :fill(stroke("-5,5 14,-14", 1, 1.6), "w")
    :fill(oval(-5, 5, 2.8), "w")
end

function paint.nova(icon)
  icon:solid(ring(0, 0, 10.4, 7.6), "Ppv"):fill(star(0, 0, 4, 8, 2.5, math.pi / 4), "g")
  icon:fill(star(0, 0, 4, 13, 3.2), "y"):fill(oval(0, 0, 2.6), "w")
end

function paint.charm(icon)
  icon:solid(HEART, "Xxi", 2):fill(stroke("0,0 2,-1 2,2 -1,3 -3,0 -2,-3 2,-4 5,-2", 0.8), "w")
  sparkle(icon, 8, 8, "i")
  sparkle(icon, -9, 7, "i")
end

function paint.guards(icon)
  icon
    :solid(oval(0, -6, 8.6, 5.2), "Ppv", 2)
    :solid(union(oval(0, 0, 7), polygon("-7,0 7,0 8,9 2,11 -2,11 -8,9")), "Ggyk", 2)
  icon:fill(symmetric(union(box(1, 0, 4, 2), box(1, 1, 1, 4), box(0, 4, 2, 7))), "k")
end

function paint.banner(icon)
  icon
    :rect(-1, -11, 2, 22, "m")
    :solid(polygon("-8,-8 8,-8 8,9 0,4 -8,9"), "Ppv", 2)
    :solid(box(-10, -9, 20, 2), "Ggy")
  icon:solid(symmetric(polygon("0,-5.5 2,-2 5,-5.5 4,2 0,2")), "Ggy")
end

function paint.sword(icon) sword(icon, 45, "34w", "Ggy") end

function paint.might(icon)
  icon:solid(box(-5, 4, 11, 7), "Rre"):solid(polygon("-8,-5 9,-5 9,1 6,6 -5,6 -8,2"), "GgyB", 2)
  for finger, top in ipairs({ -9, -10, -9, -7 }) do
    icon:solid(box(finger * 4 - 10, top, 3, -top), "GgyB")
  end
  icon:solid(stroke("-8,-3 -7,1.5 0,1.5", 2.2), "GgyB"):rect(-5, 9, 11, 1, "g")
end

function paint.haste(icon)
  for x = -10, 0, 10 do
    icon:solid(placed(polygon("-1,-9 4,-9 11,0 4,9 -1,9 5,0"), 0, x, 0), x < 0 and "Oogk" or "gywk")
  end
end

function paint.boots(icon)
  icon
    :solid(union(box(-3, -8, 8, 17), stroke("1,6 8,6.5", 3, 2.6)), "Nnm", 2)
    :solid(box(-4, -10, 10, 4), "GgyM")
  icon
    :rect(-3, 9, 14, 1, "M")
    :solid(polygon("0,3 -6,3 -9,0 -7,-1 -11,-4 -8,-4 -11,-9 -4,-5 0,-1"), "3wwk")
end

function paint.heart(icon) icon:solid(HEART, "Rre", 2):rect(-7, -6, 2, 2, "w") end

function paint.regen(icon)
  icon:solid(HEART, "Ffa", 2):rect(-1, -4, 2, 8, "w"):rect(-4, -1, 8, 2, "w")
end

function paint.armour(icon)
  icon:solid(symmetric(polygon("0,-6 3,-7 4,-10 8,-8 7,1 5,5 7,10 0,11")), "234", 2)
  for side = -1, 1, 2 do
    icon:solid(oval(side * 8, -6, 3.2, 3.8), "Ggyk")
  end
  icon
    :rect(-5, 4, 10, 2, "g")
    :rect(0, -5, 1, 9, "2")
    :rect(-1, -5, 1, 9, "w")
    :rect(-4, -1, 3, 1, "2")
    :rect(1, -1, 4, 1, "2")
end

function paint.magnet(icon)
  local horseshoe =
    union(minus(ring(0, -1, 9.4, 3.6), box(-12, -1, 24, 13)), symmetric(box(3.6, -1, 5.8, 11)))
  icon:solid(horseshoe, "Rre", 2):solid(symmetric(box(3.6, 5, 5.8, 5)), "34w")
end

function paint.pierce(icon)
  icon:solid(oval(-1, 1, 8), "Llw"):fill(ring(-1, 1, 6, 3.4), "r")
  icon:solid(stroke("-9,9 6,-6", 1.1), "mmmk"):solid(polygon("2,-8 11,-11 8,-2"), "34wk")
end

function paint.multishot(icon)
  for side = -1, 1 do
    arrow(icon, side * 27, side * 2, 11, side == 0 and 23 or 19)
  end
end

function paint.area(icon)
  icon:solid(ring(0, 0, 7.4, 5), "Qqu"):solid(oval(0, 0, 2.6), "quw")
  for turn = 0, 270, 90 do
    icon:solid(placed(polygon("3.5,-11 11,-11 11,-3.5"), turn), "uuw")
  end
end

function paint.dash(icon)
  icon:solid(polygon("-3,-4 2,-4 2,-10 12,0 2,10 2,4 -3,4"), "quw", 2)
  icon:rect(-11, -1, 6, 2, "w"):rect(-8, -7, 7, 2, "q"):rect(-8, 5, 7, 2, "q")
end

function paint.thorns(icon)
  icon:solid(minus(star(0, 0, 9, 12.4, 6), oval(0, 0, 6)), "Lll"):solid(ring(0, 0, 7.8, 4), "Ffa")
  icon:solid(oval(0, 0, 2.6), "Rre")
end

function paint.discord(icon)
  sword(icon, -45, "Ttc", "Bbz")
  sword(icon, 45, "Rrek", "234k")
end

function paint.vampire(icon)
  icon
    :solid(symmetric(polygon("0,-8 4,-10 11,-5 8,3 0,7")), "Rre", 2)
    :fill(oval(0, -2, 7.6, 3.6), "k")
  icon
    :solid(symmetric(polygon("0,-5 7,-5 5,5 2.6,-2 0,-2")), "4ww")
    :solid(stroke("5,9.4 5,6", 1.7, 0.5), "Rre")
end

function paint.crown(icon)
  icon
    :solid(oval(0, 0, 7.5, 5.5), "PPp")
    :solid(symmetric(polygon("0,-9 4.5,1 10,-6 8,8 0,8")), "GgyK", 2)
  icon
    :solid(union(oval(0, -8, 2), symmetric(oval(9, -6, 2))), "gyw")
    :solid(box(-9, 6, 18, 4), "GgyG")
    :solid(oval(0, 2, 2.2), "Rre")
end

function paint.skull(icon)
  icon:solid(union(oval(0, -2, 9.4, 8.4), box(-5, 4, 10, 6)), "Llw", 2)
  icon
    :fill(symmetric(union(oval(4, -0.5, 2.6), box(0, 3, 1, 2), box(1, 7, 1, 3))), "k")
    :line(2, -9, 3, -6, "j")
end

function paint.clock(icon)
  icon:solid(symmetric(polygon("0,-8 6,-8 6,-4 1.5,0 6,4 6,8 0,8")), "quw")
  icon
    :fill(symmetric(union(polygon("0,-5 5,-5 0,0"), polygon("0,3 6,8 0,8"))), "g")
    :rect(0, -1, 1, 5, "G")
  icon:solid(union(box(-8, -11, 16, 3), box(-8, 8, 16, 3)), "Nnm")
end

function paint.pilgrim(icon)
  icon:solid(union(oval(-2, -3, 6.4, 7.4), polygon("-7,1 3,1 6,11 -11,11")), "Llw", 2)
  icon
    :fill(oval(-1, -2, 3.8, 4.4), "J")
    :fill(oval(-1, -1, 3.2), "s")
    :rect(-3, -2, 1, 2, "k")
    :rect(0, -2, 1, 2, "k")
  icon
    :solid(stroke("8,11 8,-7 9,-10", 1.1), "nmm")
    :solid(oval(7, 4, 2.2), "Sss")
    :line(-3, 5, -4, 10, "L")
end

function paint.ricochet(icon)
  icon:solid(box(-10, 8, 20, 3), "123"):solid(stroke("-9,-7 -2,5 6,-5", 1.4), "Ggy")
  icon:solid(polygon("2,-8 11,-11 10,-2"), "gyw"):fill(star(-2, 5, 6, 5, 2), "w")
end

function paint.luck(icon)
  icon:fill(stroke("0,0 3,7 7,10", 1), "F")
  local leaf = union(symmetric(oval(2.2, -7.4, 3)), polygon("-5,-6 5,-6 0,0"))
  for turn = 0, 270, 90 do
    icon:solid(placed(leaf, turn, 0, 0), "Ffad")
  end
end

local sprites = {}
for name, painter in pairs(paint) do
  local icon = Canvas.centred(22)
  painter(icon)
  sprites[name] = icon:outlined()
end
return sprites
