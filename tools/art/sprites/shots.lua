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

local function orb(ramp, frame, spikes)
  local turn = frame * math.pi / 2 / spikes
  local body = shape.union(shape.oval(0.5, 0.5, 4.3), shape.star(0.5, 0.5, spikes, 6.6, 3.2, turn))
  local canvas = Canvas.centred(13):fill(body, ramp:sub(1, 1))
  canvas:fill(shape.oval(0.5, 0.5, 3.3), ramp:sub(2, 2))
  canvas:fill(shape.oval(0.5, 0.5, frame % 2 == 0 and 2.3 or 1.5), ramp:sub(3, 3))
  return canvas:outlined():outlined(colour.fade(ramp:sub(2, 2), 0.55))
end
sprites.hex = looping(4, 80, function(frame) return orb("xxw", frame, 5) end)
sprites.ember = looping(4, 80, function(frame) return orb("Oow", frame, 3) end)

sprites.arrow = glowing(things.arrow:outlined("e"), "r")
sprites.javelin = glowing(things.javelin:outlined("e"), "r")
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

-- A billowing fireball that cools to smoke and burns away from the middle.
local function fireCloud(age)
  local reach = 13 + 10 * math.sqrt(age)
  local function billow(x, y) return noise.smooth(x / reach * 3.6, y / reach * 3.6 + age, 6) end
  return Canvas.centred(52):each(function(x, y)
    local distance = math.sqrt(x * x + y * y) / reach
    local density = 1 - distance + (billow(x, y) - 0.65) * 0.45
    local burnt = age * 1.05 - 0.3 - distance * 0.45
    if density < 0 or billow(x, y) < burnt * 1.5 then return nil end
    local relief = billow(x + 1, y + 2) - billow(x, y)
    return colour.pick(
      "KJROogyww",
      0.62 + density * (0.75 - age * 0.35) + relief * 0.5 - age * 0.62
    )
  end)
end

sprites.blast = looping(7, 55, function(frame)
  if frame == 1 then
    return Canvas.centred(36):fill(shape.star(0, 0, 7, 17, 6), "y"):fill(shape.oval(0, 0, 7), "w")
  end
  local canvas = fireCloud((frame - 2) / 5)
  for spark = 1, 11 do
    local angle, distance = spark * 2.4, 9 + frame * 1.6 + noise.hash(spark, 1) * 5
    local dx, dy, tail = math.cos(angle), math.sin(angle), distance - (7 - frame)
    canvas:line(dx * tail, dy * tail, dx * distance, dy * distance, frame < 5 and "y" or "o")
  end
  return canvas
end)

return sprites
