-- Things that are only seen. They are placed in the world, and never change the simulation.
local check = require("util.check")
local part = require("world.part")
local tables = require("util.tables")

local TEXT = tables.positions({ "color", "size", "seconds" })
local RING = tables.positions({ "color", "thickness", "seconds" })
local BEAM = tables.positions({ "color", "thickness", "seconds", "jagged" })
local SPRITE = tables.positions({ "color", "scale", "angle", "animation", "seconds" })

---@param session Session
return part(function(session)
  local cues = require("world.cues")(session)

  local effects = {}

  local number, WHITE, LONGEST = check.number, 0xffffff, 600

  --- Checks what all marks share, and sends one.
  ---@param cue string
  ---@param x any
  ---@param y any
  ---@param options table
  ---@param seconds number? if the options give none
  local function mark(cue, x, y, options, seconds, a, b, c, d)
    x, y, seconds = number(x, "x"), number(y, "y"), options.seconds or seconds
    seconds = seconds and number(seconds, "seconds", 0.001, LONGEST)
    cues.send(cue, x, y, check.color(options.color or WHITE, "color"), seconds, a, b, c, d)
  end

  --- Lets out one burst of a `particles` definition, fanned about an angle.
  ---@param name string
  ---@param x number
  ---@param y number
  ---@param angle? number
  function effects.burst(name, x, y, angle)
    session:check_loaded()
    check.known(session.defs.particles, name, "particles")
    cues.send("burst", name, number(x, "x"), number(y, "y"), number(angle or 0, "angle"))
  end

  --- Shows up to 63 bytes of text that floats up and fades.
  ---@param text string|number
  ---@param x number
  ---@param y number
  ---@param options? { color?: integer|string, size?: number, seconds?: number }
  function effects.text(text, x, y, options)
    options = check.options(options, TEXT, "effects.text")
    local size = number(options.size or 10, "size", 0, 1000)
    mark("text", x, y, options, 0.8, check.text(text, "the text"), size)
  end

  --- Shows a number, rounded to a whole one, that floats up and fades.
  ---@param value number
  ---@param x number
  ---@param y number
  ---@param options? { color?: integer|string, size?: number, seconds?: number }
  function effects.number(value, x, y, options)
    value = math.floor(number(value, "the number", -1e15, 1e15) + 0.5)
    effects.text(cues.is_open() and ("%d"):format(value) or "", x, y, options)
  end

  --- Shows a ring that grows to a radius and fades.
  ---@param x number
  ---@param y number
  ---@param radius number
  ---@param options? { color?: integer|string, thickness?: number, seconds?: number }
  function effects.ring(x, y, radius, options)
    options = check.options(options, RING, "effects.ring")
    local thickness = number(options.thickness or 4, "thickness", 0, 1e5)
    mark("ring", x, y, options, 0.35, number(radius, "radius", 0, 1e7), thickness)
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
    mark("beam", x, y, options, 0.2, to_x, to_y, thickness, options.jagged)
  end

  --- Plays a sprite's frames, or one of its animations, once. A sprite with one frame fades instead.
  ---@param name string
  ---@param x number
  ---@param y number
  ---@param options? { color?: integer|string, scale?: number, angle?: number, animation?: string, seconds?: number }
  function effects.sprite(name, x, y, options)
    options = check.options(options, SPRITE, "effects.sprite")
    session:check_loaded()
    check.known(session.defs.numbers.sprite, name, "sprite")
    local scale, angle =
      number(options.scale or 1, "scale", 0, 1e4), number(options.angle or 0, "angle")
    if options.animation ~= nil then
      check.type(options.animation, "an animation's name", "string")
    end
    mark("sprite", x, y, options, nil, name, options.animation, scale, angle)
  end

  --- Shakes the view by up to `strength` units of the screen, unless the player has turned that off.
  ---@param strength number
  ---@param seconds? number
  function effects.shake(strength, seconds)
    strength, seconds =
      number(strength, "strength", 0, 1e4), number(seconds or 0.3, "seconds", 0, LONGEST)
    cues.send("shake", strength, seconds)
  end

  --- Holds the game still for up to a second of the player's time. No tick is lost.
  ---@param seconds number
  function effects.hit_stop(seconds) cues.send("hit_stop", number(seconds, "seconds", 0, 1)) end

  --- Covers the screen with a colour that fades, unless the player has turned flashes off.
  ---@param color? integer|string
  ---@param seconds? number
  ---@param opacity? number
  function effects.flash(color, seconds, opacity)
    local rgb = check.color(color or WHITE, "color")
    seconds, opacity =
      number(seconds or 0.2, "seconds", 0, LONGEST), number(opacity or 0.5, "opacity", 0, 1)
    cues.send("flash", rgb, seconds, opacity)
  end

  return effects
end)
