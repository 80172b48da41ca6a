-- How each kind of widget looks.
local C = require("native")
local layout = require("present.layout")
local part = require("world.part")

local WHITE, EDGE, INSET, CONTROL_TEXT = 0xffffff, 2, 18, 20

---@param session Session
return part(function(session)
  local graphics = require("present.graphics")(session)
  local lettering = require("present.lettering")(session)
  local theme = require("player.theme")(session)

  local skin = {}

  local canvas = graphics.canvas

  --- A rectangle with its corners cut, as pixel art rounds them.
  ---@param x number
  ---@param y number
  ---@param width number
  ---@param height number
  ---@param color integer
  ---@param opacity number
  local function slab(x, y, width, height, color, opacity)
    C.canvas_rectangle(canvas, x + EDGE, y, width - 2 * EDGE, EDGE, color, opacity)
    C.canvas_rectangle(canvas, x, y + EDGE, width, height - 2 * EDGE, color, opacity)
    C.canvas_rectangle(canvas, x + EDGE, y + height - EDGE, width - 2 * EDGE, EDGE, color, opacity)
  end

  ---@param x number
  ---@param y number
  ---@param width number
  ---@param height number
  ---@param fill integer
  ---@param border integer
  local function plate(x, y, width, height, fill, border)
    slab(x, y + height - 2 * EDGE, width, 4 * EDGE, theme.shade, 0.55)
    C.canvas_rectangle(canvas, x + EDGE, y + EDGE, width - 2 * EDGE, height - 2 * EDGE, fill, 1)
    C.canvas_rectangle(canvas, x + EDGE, y + EDGE, width - 2 * EDGE, EDGE, WHITE, 0.09)
    C.canvas_rectangle(canvas, x + EDGE, y + height - 3 * EDGE, width - 2 * EDGE, 2 * EDGE, 0, 0.18)
    for side = 0, 1 do
      C.canvas_rectangle(
        canvas,
        x + EDGE,
        y + side * (height - EDGE),
        width - 2 * EDGE,
        EDGE,
        border,
        1
      )
      C.canvas_rectangle(
        canvas,
        x + side * (width - EDGE),
        y + EDGE,
        EDGE,
        height - 2 * EDGE,
        border,
        1
      )
    end
  end

  ---@param node Node
  ---@param lift number?
  local function control_plate(node, lift)
    local x, y, width, height = node.x, node.y - (lift or 0), node.width, node.height
    if node.focused then
      local glow = 0.22 + 0.1 * math.sin(graphics.crowd.clock * 5)
      C.canvas_outline(canvas, x - 3, y - 3, width + 6, height + 6, 5, theme.accent, glow)
      plate(x, y, width, height, theme.focus, theme.accent)
    else
      plate(x, y, width, height, theme.control, theme.border)
    end
  end

  --- Draws text about the height `middle`, made smaller if it would not fit in `width`.
  ---@param text string
  ---@param x number
  ---@param middle number
  ---@param width number
  ---@param size number
  ---@param color integer
  ---@param align number
  local function line(text, x, middle, width, size, color, align)
    local style = lettering.style(size, color, align, C.EDGE_SHADOW)
    local natural = C.text_width(canvas, style, text)
    if natural > width then style.size = math.max(math.floor(size * width / natural), 1) end
    C.text_draw(
      canvas,
      style,
      text,
      x + width * align,
      middle - style.size * C.text_line_spacing / 2
    )
  end

  ---@param number integer
  ---@param x number the middle
  ---@param y number
  ---@param width number
  ---@param height number
  ---@param color integer
  local function picture(number, x, y, width, height, color)
    local sprite = graphics.gallery.sprites.items[number]
    if sprite.frames.count == 0 then return end
    local frame = sprite.frames.items[0]
    local scale = math.min(width / frame.width, height / frame.height)
    x, y =
      x + (frame.pivot_x - frame.width / 2) * scale, y + (frame.pivot_y - frame.height / 2) * scale
    local region = C.sprite_region_at(sprite, C.TAG_IDLE, graphics.crowd.clock)
    C.canvas_region(canvas, region, x, y, scale, scale, 0, color, 1)
  end

  ---@param node Node
  ---@param width number
  ---@param align number
  local function caption(node, width, align)
    local color = node.disabled and theme.muted or node.focused and theme.accent or theme.text
    line(node.text, node.x + INSET, node.y + node.height / 2 - 1, width, CONTROL_TEXT, color, align)
  end

  ---@type table<string, fun(node: Node)>
  local painters = {}

  function painters.panel(node)
    plate(node.x, node.y, node.width, node.height, theme.panel, theme.border)
    for corner = 0, 3 do
      local right, low = corner % 2, math.floor(corner / 2)
      local x, y = node.x + right * node.width, node.y + low * node.height
      local inward_x, inward_y = 1 - 2 * right, 1 - 2 * low
      C.canvas_rectangle(canvas, x, y, 14 * inward_x, EDGE * inward_y, theme.accent, 1)
      C.canvas_rectangle(canvas, x, y, EDGE * inward_x, 14 * inward_y, theme.accent, 1)
    end
  end

  function painters.label(node)
    if not node.wrap and not node.text:find("\n", 1, true) then
      return line(
        node.text,
        node.x,
        node.y + node.height / 2,
        node.width,
        node.size,
        node.color,
        node.align
      )
    end
    local style = lettering.style(node.size, node.color, node.align, C.EDGE_SHADOW)
    style.wrap = node.wrap or 0
    C.text_draw(canvas, style, node.text, node.x + node.width * node.align, node.y)
  end

  function painters.image(node)
    local x, y = node.x + node.width / 2, node.y + node.height / 2
    picture(node.sprite, x, y, node.width, node.height, node.color)
  end

  function painters.button(node)
    control_plate(node)
    caption(node, node.width - 2 * INSET, 0.5)
  end

  function painters.toggle(node)
    control_plate(node)
    caption(node, node.width - 2 * INSET - 60, 0)
    local x, y = node.x + node.width - INSET - 48, node.y + node.height / 2 - 12
    slab(x, y, 48, 22, node.value and theme.accent or theme.shade, 1)
    slab(x + (node.value and 27 or 3), y + 3, 18, 16, node.value and theme.panel or theme.muted, 1)
  end

  function painters.slider(node)
    control_plate(node)
    local left, length = layout.track(node.x, node.width)
    local y = node.y + node.height / 2 - 1
    caption(node, left - node.x - 2 * INSET, 0)
    slab(left - 2, y - 5, length + 4, 10, theme.shade, 1)
    C.canvas_rectangle(canvas, left, y - 3, length * node.value, 6, theme.accent, 1)
    slab(left + length * node.value - 6, y - 11, 12, 22, theme.text, 1)
  end

  function painters.card(node)
    local lift, card = node.focused and 8 or 0, node.card
    control_plate(node, lift)
    local x, y, width = node.x + INSET, node.y - lift + INSET, node.width - 2 * INSET
    local middle, color = x + width / 2, node.color
    if card.icon then
      slab(middle - 46, y + 4, 92, 92, theme.shade, 0.55)
      picture(graphics.sprites[card.icon], middle, y + 50, 72, 72, WHITE)
      y = y + 104
    end
    line(
      tostring(card.title or ""),
      x,
      y + 16,
      width,
      20,
      node.focused and color or theme.text,
      0.5
    )
    C.canvas_rectangle(canvas, middle - 28, y + 38, 56, EDGE, color, 0.8)
    local style = lettering.style(20, node.focused and theme.text or theme.muted, 0.5, C.EDGE_NONE)
    style.wrap = width
    C.text_draw(canvas, style, tostring(card.text or ""), middle, y + 52)
    line(tostring(card.footnote or ""), x, node.y - lift + node.height - 26, width, 20, color, 0.5)
  end

  function painters.bar(node)
    local x, y, width, height = node.x, node.y, node.width, node.height
    slab(x, y, width, height, theme.shade, 0.9)
    x, y, width, height = x + EDGE, y + EDGE, width - 2 * EDGE, height - 2 * EDGE
    C.canvas_rectangle(canvas, x, y, width, height, node.color, 0.16)
    C.canvas_rectangle(canvas, x, y, width * node.value, height, node.color, 1)
    C.canvas_rectangle(canvas, x, y, width * node.value, height * 0.25, WHITE, 0.25)
    C.canvas_rectangle(canvas, x, y + height * 0.75, width * node.value, height * 0.25, 0, 0.2)
    if node.text then
      local style =
        lettering.style(math.max(math.floor(height * 0.75), 11), theme.text, 0.5, C.EDGE_OUTLINE)
      local top = y + (height - style.size * C.text_line_spacing) / 2
      C.text_draw(canvas, style, node.text, x + width / 2, top)
    end
  end

  function painters.stat(node)
    local middle = node.y + node.height / 2 - 2
    line(node.text, node.x, middle, node.width * node.split, node.size, theme.muted, 0)
    local left = node.x + node.width * node.split
    line(node.value, left, middle, node.width * (1 - node.split), node.size, node.color, 1)
    C.canvas_rectangle(canvas, node.x, node.y + node.height, node.width, 1, theme.border, 0.45)
  end

  ---@param node Node
  function skin.paint(node)
    local painter = painters[node.kind]
    if painter then painter(node) end
    for _, child in ipairs(node) do
      skin.paint(child)
    end
  end

  return skin
end)
