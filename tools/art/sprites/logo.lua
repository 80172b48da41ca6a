-- "LAST CROWN" in carved capitals, 38 pixels tall.
local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local crown = require("lib.crown")
local noise = require("lib.noise")
local shape = require("lib.shape")

local minus, oval, polygon, union = shape.minus, shape.oval, shape.polygon, shape.union
local STEM = polygon("0,0 13,0 13,2 10,4 10,34 13,36 13,38 0,38 0,36 3,34 3,4 0,2")

-- Each letter is its advance and its shape.
local letters = {
  L = { 25, union(STEM, polygon("8,34 17,34 21,27 23,27 23,38 8,38")) },
  A = {
    28,
    minus(
      polygon(
        "11,0 18,0 27,34 30,36 30,38 17,38 17,36 19,34 18,28 8,28 7,34 "
          .. "10,36 10,38 0,38 0,36 2,34"
      ),
      polygon("13,9 17,24 9,24")
    ),
  },
  S = {
    24,
    polygon(
      "11,0 17,1 22,0 22,12 20,12 17,6 13,4 9,5 8,8 10,12 19,18 23,23 "
        .. "24,29 21,35 14,38 8,37 2,38 2,26 4,26 7,32 12,34 16,33 17,29 15,25 6,19 2,14 1,8 4,3"
    ),
  },
  T = {
    39,
    polygon("1,0 28,0 28,11 26,11 23,4 18,4 18,34 21,36 21,38 8,38 8,36 11,34 11,4 6,4 3,11 1,11"),
  },
  C = {
    27,
    union(
      minus(oval(15, 19, 15, 19.4), union(oval(16.5, 19, 9, 15.2), shape.box(25, 0, 9, 38))),
      polygon("20,3 25,0 25,13 23,13"),
      polygon("19,35 24,27 25,27 25,34")
    ),
  },
  R = {
    28,
    union(
      STEM,
      minus(
        union(oval(14, 11, 11), shape.box(6, 0, 8, 22)),
        union(oval(12, 11, 6, 7), shape.box(0, 4, 12, 14))
      ),
      polygon("11,20 19,19 26,34 29,36 29,38 20,38")
    ),
  },
  O = { 27, minus(oval(14, 19, 14, 19.4), oval(14, 19, 7, 15.2)) },
  W = {
    41,
    polygon(
      "0,0 12,0 12,2 10,4 14,25 19,3 24,3 30,25 34,4 31,2 31,0 41,0 "
        .. "41,2 39,4 31,38 26,38 20.5,16 15,38 10,38 3,4 0,2"
    ),
  },
  N = {
    28,
    polygon(
      "1,0 11,0 22,23 22,4 19,2 19,0 29,0 29,2 26,4 26,38 22,38 8,10 "
        .. "8,34 11,36 11,38 1,38 1,36 4,34 4,4 1,2"
    ),
  },
}

local face, pen = Canvas.new(276, 40), 3
for name in ("LASTCROWN"):gmatch(".") do
  face:fill(shape.placed(letters[name][2], 0, pen, 0), "g")
  pen = pen + letters[name][1]
end

local gilded = face:mapped(function(_, x, y)
  if face:get(x, y - 1) == 0 or face:get(x - 1, y) == 0 then return y < 22 and "w" or "y" end
  if face:get(x, y + 1) == 0 or face:get(x + 1, y) == 0 then return "G" end
  return colour.pick("yyyggGgg", y / 38 + noise.dither(x, y) * 0.08)
end)

local logo = Canvas.new(278, 88)
for depth = 4, 1, -1 do
  logo:draw(face:recoloured("g", depth == 1 and "B" or "P"), 1, 39 + depth)
end
logo:draw(gilded, 1, 39):draw(crown(), 139, 18)
local flourish = union(
  polygon("32,27 36,25.6 112,27 112,28 36,29.4"),
  shape.star(38, 27.5, 4, 6, 3),
  shape.star(115, 27.5, 4, 4, 2)
)
logo:solid(shape.placed(shape.symmetric(flourish), 0, 139, 0), "Ggy")

return logo:outlined():outlined("K"):cropped(280, 90, 1, 2)
