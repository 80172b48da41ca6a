-- Things that are only seen. They are placed in the world, and never change the simulation.
local C = require("native")
local check = require("util.check")
local graphics = require("present.graphics")
local lens = require("present.lens")
local lettering = require("present.lettering")
local screen_effects = require("present.screen_effects")
local tables = require("util.tables")

local effects = {}

local number, WHITE, LONGEST = check.number, 0xffffff, 600
local TEXT = tables.positions({ "color", "size", "seconds" })
local RING = tables.positions({ "color", "thickness", "seconds" })
local BEAM = tables.positions({ "color", "thickness", "seconds", "jagged" })
local SPRITE = tables.positions({ "color", "scale", "angle", "animation", "seconds" })

--- Checks what all marks share, and adds one if it would be seen.
---@param kind integer
---@param x any
---@param y any
---@param options table
---@param seconds number
---@param text string?
---@return any mark or nil
local function add_mark(kind, x, y, options, seconds, text)
  x, y, seconds =
    number(x, "x"), number(y, "y"), number(options.seconds or seconds, "seconds", 0.001, LONGEST)
  local rgb = check.color(options.color or WHITE, "color")
  if not graphics.is_live() then return nil end
  local mark = C.effects_mark(graphics.effects, kind, x, y, text or "")
  mark.rgb, mark.lifetime = rgb, seconds
  return mark
end

--- Lets out one burst of a `particles` definition, fanned about an angle.
---@param name string
---@param x number
---@param y number
---@param angle? number
function effects.burst(name, x, y, angle)
  local emitter = check.known(graphics.particles, name, "particles")
  x, y, angle = number(x, "x"), number(y, "y"), number(angle or 0, "angle")
  if graphics.is_live() then C.effects_burst(graphics.effects, emitter, x, y, angle) end
end

--- Shows up to 63 bytes of text that floats up and fades.
---@param text string|number
---@param x number
---@param y number
---@param options? { color?: integer|string, size?: number, seconds?: number }
function effects.text(text, x, y, options)
  options = check.options(options, TEXT, "effects.text")
  local size = number(options.size or 10, "size", 0, 1000)
  local mark = add_mark(C.MARK_TEXT, x, y, options, 0.8, lettering.check(text, "the text"))
  if mark then mark.size = size end
end

--- Shows a number, rounded to a whole one, that floats up and fades.
---@param value number
---@param x number
---@param y number
---@param options? { color?: integer|string, size?: number, seconds?: number }
function effects.number(value, x, y, options)
  value = math.floor(number(value, "the number", -1e15, 1e15) + 0.5)
  effects.text(graphics.is_live() and ("%d"):format(value) or "", x, y, options)
end

--- Shows a ring that grows to a radius and fades.
---@param x number
---@param y number
---@param radius number
---@param options? { color?: integer|string, thickness?: number, seconds?: number }
function effects.ring(x, y, radius, options)
  options = check.options(options, RING, "effects.ring")
  local thickness = number(options.thickness or 4, "thickness", 0, 1e5)
  number(radius, "radius", 0, 1e7)
  local mark = add_mark(C.MARK_RING, x, y, options, 0.35)
  if not mark then return end
  mark.size, mark.thickness = radius, thickness
end

--- Shows a line that fades. A `jagged` one is lightning.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param options? { color?: integer|string, thickness?: number, seconds?: number, jagged?: boolean }
function effects.beam(x, y, to_x, to_y, options)
  options = check.options(options, BEAM, "effects.beam")
  local thickness = number(options.thickness or 3, "thickness", 0, 1e5)
  to_x, to_y = number(to_x, "to_x"), number(to_y, "to_y")
  local mark = add_mark(options.jagged and C.MARK_LIGHTNING or C.MARK_BEAM, x, y, options, 0.2)
  if not mark then return end
  mark.to_x, mark.to_y, mark.thickness = to_x, to_y, thickness
end

--- Plays a sprite's frames, or one of its animations, once. A sprite with one frame fades instead.
---@param name string
---@param x number
---@param y number
---@param options? { color?: integer|string, scale?: number, angle?: number, animation?: string, seconds?: number }
function effects.sprite(name, x, y, options)
  options = check.options(options, SPRITE, "effects.sprite")
  local sprite = check.known(graphics.sprites, name, "sprite")
  local scale, angle =
    number(options.scale or 1, "scale", 0, 1e4), number(options.angle or 0, "angle")
  local tag = options.animation == nil and C.TAG_ALL or graphics.tag(options.animation)
  local mark = add_mark(C.MARK_SPRITE, x, y, options, 0.4)
  if not mark then return end
  mark.sprite, mark.tag, mark.size, mark.angle = sprite, tag, scale, angle
  local shown = graphics.gallery.sprites.items + sprite
  local clip = C.sprite_clip(shown, tag)
  if not options.seconds and clip ~= nil and shown.frames.count > 1 then
    mark.lifetime = clip.length / C.STEPS_PER_SECOND
  end
end

--- Shakes the view by up to `strength` units of the screen, unless the player has turned that off.
---@param strength number
---@param seconds? number
function effects.shake(strength, seconds)
  strength, seconds =
    number(strength, "strength", 0, 1e4), number(seconds or 0.3, "seconds", 0, LONGEST)
  if graphics.is_live() then lens.shake(strength, seconds) end
end

--- Holds the game still for up to a second of the player's time. No tick is lost.
---@param seconds number
function effects.hit_stop(seconds)
  number(seconds, "seconds", 0, 1)
  if graphics.is_live() then
    screen_effects.hit_stop = math.max(screen_effects.hit_stop, seconds)
  end
end

--- Covers the screen with a colour that fades, unless the player has turned flashes off.
---@param color? integer|string
---@param seconds? number
---@param opacity? number
function effects.flash(color, seconds, opacity)
  local rgb = check.color(color or WHITE, "color")
  seconds, opacity =
    number(seconds or 0.2, "seconds", 0, LONGEST), number(opacity or 0.5, "opacity", 0, 1)
  if graphics.is_live() then screen_effects.flash(rgb, seconds, opacity) end
end

return effects
