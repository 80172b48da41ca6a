-- Hostile shots are hard-edged with a dark outline; the crown's shots glow and have none.
local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local export = require("lib.export")
local noise = require("lib.noise")
local shape = require("lib.shape")
local things = require("lib.grids")("things")

local sprites = {}

local function looping(count, milliseconds, paint)
  return { export.tag("idle", milliseconds, count, paint) }
end

local function glowing(canvas, key) return canvas:outlined(colour.fade(key, 0.4)) end

-- A round head at the origin with a flickering tail to the left.
local function comet(radius, length, ramp, frame)
  return Canvas.centred(2 * length + 4, 2 * math.ceil(radius) + 3):each(function(x, y)
    local behind = math.max(0, -x) / length
    local sway = math.sin(x * 0.8 + frame * math.pi / 2) * behind * radius * 0.4
    local heat = 1 - math.sqrt(math.max(0, x) ^ 2 + (y + sway) ^ 2) / radius - behind * 0.85
    heat = heat + (noise.hash(math.floor(x / 3) + frame, y) - 0.5) * behind * 0.6
    return heat > 0 and x > -length and colour.pick(ramp, heat * 1.25)
  end)
end

sprites.bolt = looping(
  4,
  60,
  function(frame) return glowing(comet(2.9, 12, "gyww", frame), "g") end
)
sprites.fireball = looping(
  4,
  70,
  function(frame) return glowing(comet(5.6, 16, "Oogyw", frame), "o") end
)

local function orb(keys, frame, spikes)
  local canvas = Canvas.centred(13):fill(shape.oval(0.5, 0.5, 3.7), keys:sub(1, 1))
  canvas:fill(shape.star(0.5, 0.5, spikes, 6, 2.6, frame * math.pi / 2 / spikes), keys:sub(1, 1))
  canvas:fill(shape.oval(0.5, 0.5, 2.3), keys:sub(2, 2))
  return canvas:fill(shape.oval(0.5, 0.5, frame % 2 == 0 and 1.5 or 1.1), "w"):outlined()
end
sprites.hex = looping(4, 80, function(frame) return orb("xi", frame, 4) end)
sprites.ember = looping(4, 80, function(frame) return orb("Oo", frame, 3) end)

sprites.arrow = things.arrow:outlined()
sprites.javelin = things.javelin:outlined()
sprites.stone = things.stone:outlined()
sprites.heart = glowing(things.heart:outlined("w"), "v")

sprites.spark = looping(3, 50, function(frame)
  local canvas, y = Canvas.centred(20, 12), 0
  for x = -8, 4, 3 do
    local nextY = x == 4 and 0 or (x % 2 * 2 - 1) * (1 + (x + frame) % 3) * (frame == 2 and -1 or 1)
    canvas:line(x, y, x + 3, nextY, "w")
    y = nextY
  end
  return glowing(canvas:outlined("u"), "q")
end)

sprites.frost = looping(2, 90, function(frame)
  local canvas = Canvas.centred(24, 11):solid(shape.polygon("-7,0.5 1,-3 8,0.5 1,4"), "quw")
  canvas:line(-2, 0, 5, 0, "w"):dot(-7 - frame, -2, "u"):dot(-11 + frame, 2, "w")
  return glowing(canvas, "q")
end)

local blade = Canvas.centred(22, 11):solid(shape.polygon("-4,-2 5,-2 10,0.5 5,3 -4,3"), "34w")
blade:rect(-3, 0, 8, 1, "v"):rect(-9, 0, 4, 1, "p"):rect(-10, -1, 2, 3, "g")
sprites.blade = glowing(blade:solid(shape.box(-5, -3, 2, 7), "ggy"), "y")

sprites.chakram = looping(3, 50, function(frame)
  local teeth =
    shape.union(shape.star(0, 0, 6, 8.6, 4.8, frame * math.pi / 9), shape.oval(0, 0, 5.8))
  local canvas = Canvas.centred(20):solid(shape.minus(teeth, shape.oval(0, 0, 3)), "34w")
  return glowing(canvas:solid(shape.ring(0, 0, 5.2, 3), "Ggy"), "y")
end)

sprites.slash = looping(4, 50, function(frame)
  local lead, thickness = ({ 0.1, 1.1, 1.45, 1.55 })[frame], ({ 5, 9, 6, 2.5 })[frame]
  local trail = ({ -1.5, -1.5, -0.9, 0.1 })[frame]
  return Canvas.centred(36):each(function(x, y)
    local inset = 17 - math.sqrt((x + 5.5) ^ 2 + (y + 0.5) ^ 2)
    local along = (math.atan2(y + 0.5, x + 5.5) - trail) / (lead - trail)
    if along < 0 or along > 1 or inset < 0 then return nil end
    local depth = inset / (thickness * math.sin(along ^ 1.5 * math.pi))
    return depth < 1 and colour.fade(colour.pick("ww43", depth), depth > 0.75 and 0.6 or 1)
  end)
end)

-- Puffs fly outwards, cool from white to smoke, and shrink away.
sprites.blast = looping(7, 55, function(frame)
  local canvas = Canvas.centred(52)
  if frame == 1 then
    return canvas:fill(shape.star(0, 0, 8, 16, 7), "y"):fill(shape.oval(0, 0, 7), "w")
  end
  local ramp = ({ "gyw", "oyw", "Oog", "ROo", "KJO", "KJj" })[frame - 1]
  local distance, size =
    ({ 8, 13, 15, 17, 18, 19 })[frame - 1], ({ 7, 8, 7.5, 6, 4, 2.2 })[frame - 1]
  if frame < 5 then canvas:fill(shape.ring(0, 0, 12 + frame * 3, 10 + frame * 3.3), "y") end
  for puff = 1, 9 do
    local angle, vary = puff * 4 * math.pi / 9 + 0.3, 0.78 + noise.hash(puff, 1) * 0.3
    local x, y = math.cos(angle) * distance * vary, math.sin(angle) * distance * vary
    canvas:solid(shape.oval(x, y, size * vary), ramp, frame < 6 and 3 or 1)
    if frame > 3 then
      canvas:rect(
        math.cos(angle + 0.3) * (16 + frame),
        math.sin(angle + 0.3) * (16 + frame),
        1,
        1,
        "g"
      )
    end
  end
  if frame < 5 then
    canvas:solid(shape.oval(0, -1, 15 - frame * 1.6), frame < 4 and "yww" or "ogy", 3)
  end
  return canvas
end)

return sprites
