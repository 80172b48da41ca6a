-- The sprites that a new game starts with.
local Canvas = require("lib.canvas")
local export = require("lib.export")
local figure = require("lib.figure")
local shape = require("lib.shape")
local grid = require("lib.grids")("template")

local function slime(squash, hop)
  local height, base = 9 - squash, 3 - hop
  local dome = shape.minus(
    shape.oval(0, base - 2, 6.4 + squash * 0.7, height - 1),
    shape.box(-12, base, 24, 12)
  )
  local canvas, eyes = Canvas.centred(28):solid(dome, "Ffa", 2), base - math.floor(height / 2) - 2
  return canvas
    :rect(0, eyes, 1, 2, "k")
    :rect(3, eyes, 1, 2, "k")
    :rect(-3, eyes - 1, 2, 1, "w")
    :outlined()
end

local SQUASH, HOP = { 2, -1, 0, 0 }, { 0, 2, 3, 1 }
local shot =
  Canvas.centred(10):fill(shape.stroke("2,0 -4,0", 2.6, 0.8), "g"):fill(shape.oval(2, 0, 1.6), "w")

return {
  hero = figure.animate({ body = grid.hero, legs = "11N" }),
  slime = {
    export.tag("idle", 380, 2, function(frame) return slime(frame - 1, 0) end),
    export.tag("walk", 130, 4, function(frame) return slime(SQUASH[frame], HOP[frame]) end),
  },
  shot = shot:outlined("O"),
}
