-- War machines on wheels.
local Canvas = require("lib.canvas")
local figure = require("lib.figure")
local grids = require("lib.grids")
local limbs = require("lib.limbs")
local shape = require("lib.shape")

local beasts, people, gear = grids("beasts"), grids("people"), grids("gear")
local sprites = {}

sprites.chariot = figure.cycle(function(step, strike, breath)
  local canvas = Canvas.new(56, 40, 26, 32)
  local bounce = step % 2
  canvas:draw(people.hoplite, -10, -7 + breath + bounce)
  limbs.legs(canvas, { 4, 10 }, -4, strike == 2 and 1 or step, "jlN")
  canvas:draw(beasts.pony, 8, -2 - bounce):draw(beasts.horse_head, 12, -4 - bounce + breath)
  canvas:line(-5, -3, 5, -5, "n"):line(-6, -12, 10, -10 - bounce, "N")
  canvas:solid(shape.polygon("-17,-1 -17,-7 -11,-8 -7,-11 -3,-11 -2,-6 -4,-1"), "bzzk")
  canvas:solid(shape.polygon("-16,-2 -16,-6 -10,-7 -7,-10 -4,-10 -3,-6 -5,-2"), "Ttt")
  limbs.wheel(canvas, -11, -2, 5.2, step, "Bbz")
  if strike == 0 then return canvas:draw(gear.spear, -16, -12 + breath + bounce) end
  return canvas:draw(gear.spear:rotated(90), -11 + 2 * figure.LUNGE[strike], -13)
end, 80)

sprites.ballista = figure.cycle(function(step, strike, breath)
  local canvas = Canvas.new(44, 36, 22, 28)
  local nock = ({ [0] = -6, -10, 3, -1 })[strike]
  local tip = ({ [0] = 1, -1, 5, 3 })[strike]
  canvas:solid(shape.polygon("-12,1 -11,-2 -3,-6 -2,-10 3,-10 4,-5 9,-3 9,0"), "MNn")
  canvas:line(-11, -10, -11, -20, "n"):solid(shape.box(-16 + breath, -20, 5 - breath, 4), "Rre")
  canvas:solid(shape.stroke(("7,-12 6,-17 %d,-21"):format(tip), 1.7, 1), "Rrek")
  canvas:solid(shape.box(-12, -12, 23, 4), "Nnmk")
  canvas:solid(shape.stroke(("8,-9 7,-5 %d,-1"):format(tip + 1), 1.7, 1), "Rrek")
  canvas:solid(shape.box(5, -15, 4, 9), "234k")
  canvas:line(tip - 1, -21, nock, -12, "l"):line(nock, -11, tip, -2, "l")
  if strike < 2 then
    canvas
      :rect(nock, -12, 18, 1, "4")
      :solid(shape.placed(shape.polygon("0,-3 6,0 0,3"), 0, nock + 17, -11.5), "34w")
  end
  limbs.wheel(canvas, -5, -1, 4.4, step, "123")
  return canvas
end)

return sprites
