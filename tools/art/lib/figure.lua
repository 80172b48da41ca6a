-- Turns a body grid and its gear into idle, walk and attack animations.
local Canvas = require("lib.canvas")
local colour = require("lib.colour")
local export = require("lib.export")
local parts = require("lib.grids")("gear")

---@class Figure
---@field body? Canvas Anchored at the hips
---@field legs? string Keys for thigh, shin and foot
---@field robe? boolean The hem hides all but the feet
---@field weapon? Canvas Upright, anchored at the grip
---@field grip? integer[] Where the weapon hand is
---@field hand? string Key for the weapon hand
---@field shield? Canvas
---@field cape? string Shadow, body and highlight keys
---@field attack? "thrust"|"swing"|"throw"|"cast"|"shoot"|"shove"
---@field glow? string Key for the flash of a cast
---@field rim? Colour A glowing second outline
---@field dash? boolean

local figure = {}

-- A pose moves the body by `lean` and `bob`, and the weapon by `reach`, `drop` and `turn`.
local IDLE = { { legs = "stand", cape = 1 }, { legs = "stand", bob = 1, cape = 1 } }
local WALK = {
  { legs = "stride", cape = 2, reach = -1 },
  { legs = "pass", bob = -1, cape = 3 },
  { legs = "cross", cape = 2 },
  { legs = "lift", bob = -1, cape = 3 },
}
local DASH = {
  { legs = "leap", lean = 2, bob = 1, cape = 4, turn = 90, reach = 5, slant = true },
  { legs = "leap", lean = 2, cape = 5, turn = 90, reach = 5, slant = true },
}

local function blow(windUp, strike, recover)
  windUp.legs, windUp.lean = "stand", -1
  strike.legs, strike.lean, strike.cape = "stride", 2, 3
  recover.legs, recover.lean, recover.cape = "stride", 1, 2
  return { windUp, strike, recover }
end

local ATTACKS = {
  thrust = blow({ turn = 90, reach = -1 }, { turn = 90, reach = 6 }, { turn = 90, reach = 3 }),
  swing = blow({ turn = -45, drop = -3 }, { turn = 90, reach = 9 }, { turn = 135, reach = 7 }),
  throw = blow(
    { turn = -45, drop = -5 },
    { turn = 90, reach = 9, drop = -5 },
    { empty = true, reach = 9 }
  ),
  cast = blow({ drop = -2, flash = 2 }, { drop = -3, flash = 4 }, { drop = -1, flash = 3 }),
  shoot = blow({ drawn = true }, { reach = 1 }, {}),
  shove = blow({}, {}, {}),
}

local function drawWeapon(canvas, spec, pose, x, y)
  local grip = spec.grip or { -6, -3 }
  x, y = x + grip[1] + (pose.reach or 0), y + grip[2] + (pose.drop or 0)
  if not pose.empty then
    canvas:draw(pose.drawn and parts.drawn_bow or spec.weapon:rotated(pose.turn or 0), x, y)
  end
  canvas:rect(x, y, 2, 2, spec.hand or "s")
  if pose.flash then
    y = y + spec.weapon.top + 1
    canvas:line(x - pose.flash, y, x + pose.flash, y, spec.glow)
    canvas:line(x, y - pose.flash, x, y + pose.flash, spec.glow)
    canvas:rect(x - 1, y - 1, 3, 3, "w")
  end
end

local function slanted(body)
  return body:blank(4):each(function(x, y) return body:get(x + math.ceil(y / 6), y) end)
end

---@param spec Figure
---@param pose table
---@return Canvas
local function posed(spec, pose)
  local canvas = Canvas.new(56, 48, 24, 40)
  local x, y = pose.lean or 0, pose.bob or 0
  if spec.cape then
    canvas:draw(
      parts["cape_" .. (pose.cape or 1)]:recoloured("Rre", spec.cape),
      x + spec.body.left + 4,
      y
    )
  end
  canvas:draw(parts[pose.legs]:recoloured("sSN", spec.legs or "sSN"))
  local body = assert(spec.body)
  canvas:draw(pose.slant and slanted(body) or body, x, spec.robe and y + 1 or y)
  if spec.shield then canvas:draw(spec.shield:outlined(), x + 3, y) end
  if spec.weapon then drawWeapon(canvas, spec, pose, x, y) end
  canvas = canvas:outlined()
  if not spec.rim then return canvas end
  return canvas:outlined(spec.rim):outlined(colour.fade(spec.rim, 0.45))
end

---@param spec Figure
---@return Tag[]
function figure.animate(spec)
  local function tag(name, milliseconds, poses)
    return export.tag(name, milliseconds, #poses, function(i) return posed(spec, poses[i]) end)
  end
  local tags = { tag("idle", 420, IDLE), tag("walk", 120, WALK) }
  if spec.attack then tags[#tags + 1] = tag("attack", 110, ATTACKS[spec.attack]) end
  if spec.dash then tags[#tags + 1] = tag("dash", 70, DASH) end
  return tags
end

---Builds the three usual tags from one painter, for things that are not people.
---The painter's `step` is 1 to 4 while walking, `strike` is 1 to 3 while attacking and `breath`
---is 1 on the second idle frame; each is otherwise 0.
---@param paint fun(step: integer, strike: integer, breath: integer): Canvas
---@param stepMilliseconds? integer
---@return Tag[]
function figure.cycle(paint, stepMilliseconds)
  return {
    export.tag("idle", 420, 2, function(i) return paint(0, 0, i - 1):outlined() end),
    export.tag(
      "walk",
      stepMilliseconds or 110,
      4,
      function(i) return paint(i, 0, 0):outlined() end
    ),
    export.tag("attack", 130, 3, function(i) return paint(0, i, 0):outlined() end),
  }
end

---How far forward a body is at each `strike` of `figure.cycle`.
figure.LUNGE = { [0] = 0, -1, 3, 1 }

return figure
