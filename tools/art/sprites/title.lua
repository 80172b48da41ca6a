-- The title painting, back to front. The sun sits low so that the menu has a dark sky behind it.
local Canvas = require("lib.canvas")
local bosses = require("sprites.bosses")
local colour = require("lib.colour")
local held = require("sprites.held")
local noise = require("lib.noise")
local ruins = require("sprites.ruins")
local shape = require("lib.shape")
local soldiers = require("sprites.soldiers")

local box, oval, polygon = shape.box, shape.oval, shape.polygon
local hash, mix, smooth = noise.hash, colour.mix, noise.smooth
local HORIZON, CENTRE = 280, 320

-- Dusk needs more steps between purple and gold than the palette has.
local DUSK = {}
for hex in
  ("141029 1b1436 241843 311c50 42205a 572561 702b64 8e3363 ae405e cd5457 e67050 f6914f fdb65c ffda80"):gmatch(
    "%x+"
  )
do
  DUSK[#DUSK + 1] = 0xff000000 + tonumber(hex, 16)
end

local function dusk(step) return DUSK[math.max(1, math.min(#DUSK, math.floor(step + 0.5)))] end

local function sunGlow(x, y)
  return math.exp(-math.sqrt(((x - CENTRE) / 190) ^ 2 + ((y - HORIZON) / 52) ^ 2))
end

local function skyStep(x, y) return 1 + 8 * (y / HORIZON) ^ 1.8 + 7 * sunGlow(x, y) end

local picture = Canvas.new(640, 360)

local function cloudAt(x, y)
  local billow = smooth(x / 85, y / 15, 3) * 0.62
    + smooth(x / 24, y / 7, 4) * 0.26
    + smooth(x / 8, y / 3.5, 5) * 0.12
  local aside = math.min(1, math.abs(x - CENTRE) / 250)
  return billow * (0.42 + 0.58 * aside) - math.abs(y - 140) / 900 > 0.45
end

local function paintSky()
  picture:each(function(x, y)
    local step = skyStep(x, y)
    if cloudAt(x, y) then
      local underlight = not cloudAt(x, y + 2) and 3.6
        or not cloudAt(x, y + 5) and 2
        or not cloudAt(x, y + 9) and 0.8
        or -0.6
      return dusk(step + underlight + noise.dither(x, y) * 0.3)
    end
    if y < 140 and hash(x, y, 1) > 0.9984 then
      return mix(dusk(step), "w", hash(x, y, 2) * (1 - y / 170))
    end
    return dusk(step + noise.dither(x, y) * 0.55)
  end)
  picture
    :fill(oval(CENTRE, HORIZON - 2, 36), dusk(14))
    :fill(oval(CENTRE, HORIZON - 2, 33), mix("y", "w", 0.5))
end

local function paintRidge(height, roughness, seed, step)
  picture:each(function(x, y)
    local aside = math.min(1, math.abs(x - CENTRE) / 300) ^ 1.3
    local crags = smooth(x / 46, 0, seed) * 0.7
      + smooth(x / 13, 0, seed + 1) * 0.22
      + smooth(x / 4, 0, seed + 2) * 0.08
    local crest = HORIZON + 2 - aside * (height + crags * roughness)
    return y > crest
      and dusk(step + sunGlow(x, y) * 4 + (y - crest) / 45 + noise.dither(x, y) * 0.5)
  end)
end

-- Draws a silhouette with a sunlit edge on the side that faces the centre.
local function backlit(figure, x, y, shade, share)
  local towardsSun = x < CENTRE and 1 or -1
  picture:draw(
    figure:mapped(function(value, px, py)
      if value < 0xff000000 then return nil end
      local dimmed = mix(value, shade, share)
      return figure:get(px + towardsSun, py) < 0xff000000 and mix(dimmed, dusk(11), 0.5) or dimmed
    end),
    x,
    y
  )
end

local function temple()
  local canvas = Canvas.new(170, 130, 85, 62)
    :fill(polygon("-84,60 -66,24 -54,16 -48,3 50,3 58,20 84,40 84,60"), "k")
  canvas:rect(-44, 0, 88, 3, "k"):rect(-41, -3, 82, 3, "k")
  for i, height in ipairs({ 12, 21, 30, 30, 30, 30, 30, 30 }) do
    canvas:rect(i * 10 - 48, -3 - height, 5, height, "k")
    if height == 30 then canvas:rect(i * 10 - 49, -33, 7, 2, "k") end
  end
  return canvas:fill(polygon("-21,-33 -19,-39 -12,-40 -9,-46 -4,-47 0,-53 42,-39 40,-33"), "k")
end

local function citadel()
  local canvas = Canvas.new(170, 130, 85, 62)
    :fill(polygon("-84,60 -84,6 50,6 60,22 84,44 84,60"), "k")
    :rect(-84, -10, 128, 18, "k")
  for x = -84, 40, 6 do
    canvas:rect(x, -13, 3, 3, "k")
  end
  for _, tower in ipairs(shape.points("-58,-30 -18,-44 30,-26")) do
    local x, top = tower[1], tower[2]
    canvas:rect(x, top, 15, 50, "k"):rect(x - 2, top, 19, 5, "k")
    for merlon = -2, 13, 5 do
      canvas:rect(x + merlon, top - 3, 4, 3, "k")
    end
  end
  return canvas
end

-- Breaks a flat silhouette into courses of masonry above, and crags below.
local function weatheredRock(silhouette)
  return silhouette:mapped(function(_, x, y)
    local grain = y < 7
        and hash(math.floor((x + math.floor(y / 3) * 2) / 5), math.floor(y / 3)) * 0.75
      or smooth((x - y / 3) / 6, y / 11, 9)
    return dusk(grain > 0.62 and 6 or grain > 0.3 and 3 or 1)
  end)
end

local function paintLandmarks()
  backlit(weatheredRock(citadel()), 104, 226, dusk(3), 0.7)
  backlit(weatheredRock(temple()), 530, 228, dusk(3), 0.7)
  for _, window in ipairs(shape.points("52,204 92,190 92,203 140,208")) do
    picture:rect(window[1], window[2], 2, 4, dusk(12))
  end
end

local function paintPlain()
  picture:each(function(x, y)
    if y < HORIZON - math.abs(x - CENTRE) / 22 + 2 then return nil end
    local sheen = math.exp(-math.abs(x - CENTRE) / (70 + (y - HORIZON))) * 5
    local scrub = smooth(x / 9, y / 3, 8) * 0.6 + hash(x, math.floor(y / 2)) * 0.4
    return dusk(4 + sheen - (y - HORIZON) / 28 + (scrub - 0.5) * 1.7)
  end)
end

local function paintDistantRanks(side, tint)
  for rank = 0, 5 do
    local y, shade = 274 + rank * 3, mix(dusk(4.4 - rank * 0.4), tint, 0.1 + rank * 0.02)
    for offset = 120 - rank * 9, 320, 4 do
      local x, base = CENTRE + side * (offset + hash(offset, rank) * 2), y + (320 - offset) / 30
      picture:rect(x, base - 5, 3, 6, shade):rect(x + 1, base - 7, 2, 2, mix(shade, tint, 0.45))
      if hash(offset, rank, 1) > 0.45 then
        picture:line(x, base - 5, x - side, base - 15, shade):dot(x - side, base - 16, dusk(12))
      end
    end
  end
end

local function standard(ramp)
  local canvas = Canvas.new(24, 46, 20, 44):rect(0, -42, 1, 42, "n"):rect(-1, -43, 3, 2, "z")
  return canvas
    :solid(polygon("0,-40 -7,-41 -18,-37 -13,-34 -18,-29 -7,-31 0,-30"), ramp, 2)
    :outlined()
end

local function paintArmy(side, troops, champions, flag)
  local function place(figure, offset, y, shadow)
    local facing = side > 0 and figure:mirrored() or figure
    backlit(facing, CENTRE + side * offset, y, dusk(2), shadow)
  end
  for rank = 1, 5 do
    local y, front, champion = 287 + rank * 13, 82 + rank * 9, champions[rank]
    if champion then place(champion.figure, champion.offset, y - 8, 0.3) end
    if rank % 2 == 1 then place(flag, 118 + rank * 22, y, 0.3) end
    for offset = front, 330, 17 do
      local walk = troops[hash(offset, rank, side) > 0.85 and 2 or 1][2]
      local shadow = 0.42 - rank * 0.05 + (offset - front) / 520
      local stagger = math.floor(hash(offset, rank, 3) * 4)
      place(walk[1 + math.floor(hash(rank, offset) * 4)], offset, y + stagger, shadow)
    end
  end
end

local function paintRise()
  local crag = polygon(
    "222,360 250,340 268,333 273,318 287,311 292,297 301,292 303,284 "
      .. "338,283 343,294 352,299 356,315 369,322 374,336 396,345 418,360"
  )
  local function stone(x, y) return smooth((x + y / 2) / 9, y / 6, 11) end
  picture:each(function(x, y)
    if y < 280 or not crag(x, y + hash(x, 0) * 1.5) then return nil end
    if not crag(x, y - 1) then return dusk(12 - math.abs(x - CENTRE) / 16) end
    local ledge = (stone(x, y + 2) - stone(x, y)) * 5
    return dusk(math.min(5, 2.7 + ledge - (y - 284) / 45))
  end)
  -- The sun stands in for the glow that the king wears in play.
  local king = soldiers.king[2][1]:mapped(
    function(value) return value >= 0xff000000 and value or nil end
  )
  picture:draw(soldiers.banner[1][2]:mirrored(), 305, 283)
  picture:draw(held.royal_staff:rotated(-90), 331, 277):draw(king, 321, 281)
end

local function greatColumn(height, hasCapital)
  local canvas = Canvas.new(60, 280, 30, 270)
  canvas:each(function(x, y)
    local top = hasCapital and -height or -height + (x + 15) * 0.7 + smooth(x / 4, 0, 2) * 10
    if not box(-15, top, 30, 300)(x, y) then return nil end
    if (y + math.floor(smooth(x / 9, y / 40, 3) * 2)) % 46 == 0 then return "k" end
    return x % 5 == 0 and "k" or colour.pick("KK1J", (x + 15) / 30 + noise.dither(x, y) * 0.12)
  end)
  if hasCapital then
    canvas:solid(oval(0, -height, 21, 7), "kK1k", 2):solid(box(-24, -height - 10, 48, 9), "kK1k", 2)
    canvas:solid(
      shape.placed(polygon("-30,0 -30,-20 6,-20 12,-12 9,-7 17,0"), 0, 0, -height - 10),
      "kK1k",
      2
    )
  end
  for leaf = 1, 150 do
    local y = -hash(leaf, 1) * height * 0.8
    canvas:rect(
      math.sin(y / 15) * 12 + hash(leaf, 2) * 8 - 5,
      y,
      3,
      2,
      leaf % 3 == 0 and "@" or "!"
    )
  end
  return canvas
end

local function paintForeground()
  backlit(greatColumn(236, true), 18, 360, dusk(1), 0.4)
  backlit(greatColumn(190, false):mirrored(), 622, 360, dusk(1), 0.4)
  for x = 0, 639 do
    local height = 2 + smooth(x / 20, 0, 5) * 5 + hash(x, 7) ^ 4 * 9
    picture:line(x, 360, x + hash(x, 8) * 4 - 2, 360 - height, dusk(1))
  end
end

paintSky()
paintRidge(28, 60, 21, 6)
paintRidge(10, 40, 31, 4.6)
paintLandmarks()
paintPlain()
backlit(ruins.olive, 420, 280, dusk(4), 0.92)
backlit(ruins.column, 216, 279, dusk(4), 0.9)
backlit(ruins.column_broken, 236, 280, dusk(4), 0.9)
paintDistantRanks(-1, "t")
paintDistantRanks(1, "r")
paintArmy(-1, { soldiers.hoplite, soldiers.archer }, {
  { figure = bosses.horse[1][1], offset = 215 },
}, standard("Ttc"))
paintArmy(
  1,
  { soldiers.legionary, soldiers.centurion },
  { { figure = bosses.warden[1][1], offset = 205 } },
  standard("Rre")
)
paintRise()
paintForeground()

return picture
