-- Drawing, for a state's `draw`, `draw_ground` and `draw_world` callbacks.
local C = require("native")
local check = require("util.check")
local part = require("world.part")
local tables = require("util.tables")

local WHITE, LARGE = 0xffffff, 1e7
local ALIGNS = { left = 0, center = 0.5, right = 1 }
local SPRITE = tables.positions({
  "scale",
  "angle",
  "color",
  "opacity",
  "flip_x",
  "flip_y",
  "animation",
  "frame",
  "time",
})
local TILED = tables.positions({ "scale", "color", "opacity" })
local TEXT =
  tables.positions({ "size", "color", "opacity", "align", "wrap", "shadow", "outline", "font" })

---@param session Session
return part(function(session)
  local graphics = require("present.graphics")(session)
  local lettering = require("present.lettering")(session)

  local draw = {}

  local canvas, gallery, number = graphics.canvas, graphics.gallery, check.number

  --- Opacities outside 0 to 1 are clamped, so that a fade may overshoot.
  ---@param color any
  ---@param opacity any
  ---@return integer rgb
  ---@return number opacity
  local function paint(color, opacity)
    return color == nil and WHITE or check.color(color, "color"),
      opacity == nil and 1 or number(opacity, "opacity")
  end

  ---@param name any
  ---@return any sprite
  local function find_sprite(name)
    return gallery.sprites.items + check.known(graphics.sprites, name, "sprite")
  end

  --- Draws a sprite with its origin at a point. It loops `animation`, or "idle", unless given a `frame`.
  ---@param name string
  ---@param x number
  ---@param y number
  ---@param options? { scale?: number, angle?: number, color?: integer|string, opacity?: number, flip_x?: boolean, flip_y?: boolean, animation?: string, frame?: integer, time?: number }
  function draw.sprite(name, x, y, options)
    session:check_drawing("draw.sprite")
    options = check.options(options, SPRITE, "draw.sprite")
    local sprite = find_sprite(name)
    local region
    if options.frame ~= nil then
      region = C.sprite_frame_region(sprite, check.integer(options.frame, "frame", 1, 1e9) - 1)
    else
      local tag = options.animation == nil and C.TAG_IDLE or graphics.tag(options.animation)
      region = C.sprite_region_at(sprite, tag, number(options.time or graphics.crowd.clock, "time"))
    end
    local scale, angle =
      number(options.scale or 1, "scale", 0, 1e4), number(options.angle or 0, "angle")
    local across, down = options.flip_x and -scale or scale, options.flip_y and -scale or scale
    local rgb, opacity = paint(options.color, options.opacity)
    C.canvas_region(
      canvas,
      region,
      number(x, "x"),
      number(y, "y"),
      across,
      down,
      angle,
      rgb,
      opacity
    )
  end

  --- Repeats a sprite over a rectangle, in whole tiles on a grid through (0, 0).
  ---@param name string
  ---@param x number
  ---@param y number
  ---@param width number
  ---@param height number
  ---@param options? { scale?: number, color?: integer|string, opacity?: number }
  function draw.tiled(name, x, y, width, height, options)
    session:check_drawing("draw.tiled")
    options = check.options(options, TILED, "draw.tiled")
    x, y, width, height =
      number(x, "x"), number(y, "y"), number(width, "width"), number(height, "height")
    local scale, rgb, opacity =
      number(options.scale or 1, "scale", 1e-3, 1e4), paint(options.color, options.opacity)
    C.sprite_draw_tiled(find_sprite(name), canvas, x, y, width, height, scale, rgb, opacity)
  end

  --- Fills a rectangle.
  ---@param x number
  ---@param y number
  ---@param width number
  ---@param height number
  ---@param color? integer|string
  ---@param opacity? number
  function draw.rectangle(x, y, width, height, color, opacity)
    session:check_drawing("draw.rectangle")
    x, y, width, height =
      number(x, "x"), number(y, "y"), number(width, "width"), number(height, "height")
    C.canvas_rectangle(canvas, x, y, width, height, paint(color, opacity))
  end

  --- Draws a line round the inside of a rectangle.
  ---@param x number
  ---@param y number
  ---@param width number
  ---@param height number
  ---@param color? integer|string
  ---@param opacity? number
  ---@param thickness? number
  function draw.outline(x, y, width, height, color, opacity, thickness)
    session:check_drawing("draw.outline")
    x, y, width, height =
      number(x, "x"), number(y, "y"), number(width, "width"), number(height, "height")
    C.canvas_outline(
      canvas,
      x,
      y,
      width,
      height,
      number(thickness or 1, "thickness", 0, LARGE),
      paint(color, opacity)
    )
  end

  --- Fills a circle.
  ---@param x number
  ---@param y number
  ---@param radius number
  ---@param color? integer|string
  ---@param opacity? number
  function draw.circle(x, y, radius, color, opacity)
    session:check_drawing("draw.circle")
    C.canvas_circle(
      canvas,
      number(x, "x"),
      number(y, "y"),
      number(radius, "radius", 0, LARGE),
      paint(color, opacity)
    )
  end

  --- Draws a line along the inside of a circle, clockwise from one angle to another.
  ---@param x number
  ---@param y number
  ---@param radius number
  ---@param from number
  ---@param to number
  ---@param color? integer|string
  ---@param opacity? number
  ---@param thickness? number
  function draw.arc(x, y, radius, from, to, color, opacity, thickness)
    session:check_drawing("draw.arc")
    local inner = number(radius, "radius", 0, LARGE) - number(thickness or 1, "thickness", 0, LARGE)
    local sweep = number(to, "to") - number(from, "from")
    C.canvas_arc(
      canvas,
      number(x, "x"),
      number(y, "y"),
      inner,
      radius,
      from,
      sweep,
      paint(color, opacity)
    )
  end

  --- Draws a line round the inside of a circle.
  ---@param x number
  ---@param y number
  ---@param radius number
  ---@param color? integer|string
  ---@param opacity? number
  ---@param thickness? number
  function draw.ring(x, y, radius, color, opacity, thickness)
    session:check_drawing("draw.ring")
    draw.arc(x, y, radius, 0, 2 * math.pi, color, opacity, thickness)
  end

  --- Fills a slice of a circle, clockwise from one angle to another.
  ---@param x number
  ---@param y number
  ---@param radius number
  ---@param from number
  ---@param to number
  ---@param color? integer|string
  ---@param opacity? number
  function draw.sector(x, y, radius, from, to, color, opacity)
    session:check_drawing("draw.sector")
    draw.arc(x, y, radius, from, to, color, opacity, radius)
  end

  --- Draws a straight line.
  ---@param x number
  ---@param y number
  ---@param to_x number
  ---@param to_y number
  ---@param color? integer|string
  ---@param opacity? number
  ---@param thickness? number
  function draw.line(x, y, to_x, to_y, color, opacity, thickness)
    session:check_drawing("draw.line")
    x, y, to_x, to_y = number(x, "x"), number(y, "y"), number(to_x, "to_x"), number(to_y, "to_y")
    C.canvas_line(
      canvas,
      x,
      y,
      to_x,
      to_y,
      number(thickness or 1, "thickness", 0, LARGE),
      paint(color, opacity)
    )
  end

  ---@param options any
  ---@param what string
  ---@return any style
  local function text_style(options, what)
    session:check_drawing(what)
    options = check.options(options, TEXT, what)
    local size, rgb, opacity =
      number(options.size or 16, "size", 0, 1e4), paint(options.color, options.opacity)
    local edge = options.outline and C.EDGE_OUTLINE
      or options.shadow and C.EDGE_SHADOW
      or C.EDGE_NONE
    local style =
      lettering.style(size, rgb, check.choice(ALIGNS, options.align or "left", "align"), edge)
    local edge_color = options.outline or options.shadow
    if edge_color and edge_color ~= true then
      style.edge_rgb = check.color(edge_color, "an outline or shadow")
    end
    if options.font ~= nil then style.font = check.known(graphics.fonts, options.font, "font") end
    style.opacity, style.wrap = opacity, number(options.wrap or 0, "wrap", 0, LARGE)
    return style
  end

  --- Draws text with its top at `y`. `shadow` and `outline` are true or a colour.
  ---@param text string|number
  ---@param x number
  ---@param y number
  ---@param options? { size?: number, color?: integer|string, opacity?: number, align?: "left"|"center"|"right", wrap?: number, shadow?: boolean|integer|string, outline?: boolean|integer|string, font?: string }
  ---@return number height of all its lines
  function draw.text(text, x, y, options)
    local style = text_style(options, "draw.text")
    local lines =
      C.text_draw(canvas, style, check.text(text, "the text"), number(x, "x"), number(y, "y"))
    return lines * style.size * C.text_line_spacing
  end

  --- Measures the widest line that `draw.text` would draw with the same options.
  ---@param text string|number
  ---@param options? table
  ---@return number width
  function draw.text_width(text, options)
    local style = text_style(options, "draw.text_width")
    return C.text_width(canvas, style, check.text(text, "the text"))
  end

  --- Gives a clock for looks, in seconds. It runs smoothly between ticks.
  ---@return number seconds
  function draw.time()
    session:check_drawing("draw.time")
    return graphics.crowd.clock
  end

  return draw
end)
