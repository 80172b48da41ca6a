-- Everyone who walks on two legs at a soldier's size, and the crown's banner.
local Canvas = require("lib.canvas")
local export = require("lib.export")
local figure = require("lib.figure")
local grids = require("lib.grids")

local people, gear = grids("people"), grids("gear")
local FRONT_HAND, BACK_HAND = { 6, -3 }, { -7, -3 }

---@type table<string, Figure>
local cast = {
  -- Only the king has a bright rim, so that he stands out of any crowd.
  king = { robe = true, legs = "PPG", cape = "Ppv", rim = "y", attack = "shove", dash = true },
  guard = {
    legs = "4gG",
    weapon = gear.spear:recoloured("mnN", "ygG"),
    grip = BACK_HAND,
    shield = gear.crown_shield,
    attack = "thrust",
  },
  pilgrim = { robe = true, legs = "jSN", weapon = gear.stick, grip = { 5, -4 } },

  levy = { attack = "shove" },
  archer = { weapon = gear.bow, grip = FRONT_HAND, legs = "TTN", attack = "shoot" },
  hoplite = {
    legs = "zbB",
    weapon = gear.spear,
    grip = BACK_HAND,
    shield = gear.hoplon,
    attack = "thrust",
  },
  priest = { robe = true, weapon = gear.sun_staff, grip = FRONT_HAND, attack = "cast", glow = "c" },
  siren = {
    robe = true,
    legs = "TTT",
    weapon = gear.charm_orb,
    grip = { 5, -5 },
    attack = "cast",
    glow = "x",
  },
  necromancer = {
    robe = true,
    legs = "KKK",
    hand = "L",
    weapon = gear.skull_staff,
    grip = FRONT_HAND,
    attack = "cast",
    glow = "a",
  },
  skeleton = {
    legs = "LLl",
    hand = "l",
    weapon = gear.rusty_blade,
    grip = BACK_HAND,
    attack = "swing",
  },

  legionary = { weapon = gear.gladius, grip = BACK_HAND, shield = gear.scutum, attack = "thrust" },
  velite = { weapon = gear.javelin, grip = BACK_HAND, attack = "throw" },
  sapper = { weapon = gear.fire_pot, grip = { 5, -1 }, attack = "cast", glow = "o" },
  centurion = {
    legs = "32N",
    cape = "Rre",
    weapon = gear.gladius,
    grip = { -8, -4 },
    shield = gear.scutum,
    attack = "swing",
  },
  praetorian = {
    legs = "211",
    hand = "2",
    cape = "Rre",
    weapon = gear.lance,
    grip = BACK_HAND,
    shield = gear.black_scutum,
    attack = "thrust",
    dash = true,
  },
  augur = {
    robe = true,
    legs = "RRK",
    weapon = gear.lituus,
    grip = FRONT_HAND,
    attack = "cast",
    glow = "x",
  },
}

local sprites = {}
for name, spec in pairs(cast) do
  spec.body = people[name]
  sprites[name] = figure.animate(spec)
end

local function banner(frame)
  local cloth = Canvas.new(17, 12):rect(0, 0, 17, 12, "g"):rect(0, 1, 17, 10, "p")
  cloth:draw(grids("things").crown_emblem, 2, 3)
  local shaded = cloth:recoloured("pgy", "PGg")
  local canvas = Canvas.new(28, 40, 6, 35)
  cloth:each(function(x, y, value)
    if x - 12 > math.abs(y - 5.5) - 0.5 then return end
    local phase = x * 0.45 - frame * math.pi / 3
    local ripple = math.sin(phase) * math.min(1.4, x / 5)
    canvas:dot(x + 1, y - 26.5 + ripple, math.cos(phase) > 0.6 and shaded:get(x, y) or value)
  end)
  canvas:rect(-1, -29, 1, 31, "l"):rect(0, -29, 1, 31, "L"):rect(-2, 1, 4, 2, "G")
  return canvas:rect(-2, -31, 4, 2, "g"):rect(-1, -33, 2, 3, "y"):outlined()
end
sprites.banner = { export.tag("idle", 120, 6, banner), export.tag("walk", 90, 6, banner) }

return sprites
