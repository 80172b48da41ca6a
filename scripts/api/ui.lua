-- Menus and HUDs. Widgets flow down a column in the middle of the screen, or from `ui.at`.
local check = require("util.check")
local part = require("world.part")
local tables = require("util.tables")

local MARGIN, CONTROL_HEIGHT, SETTING_WIDTH, SLIDER_STEPS = 16, 46, 440, 20
local ALIGNS = { left = 0, center = 0.5, right = 1 }
-- stylua: ignore
local ANCHORS = {
  top_left = { 0, 0 }, top = { 0.5, 0 }, top_right = { 1, 0 },
  left = { 0, 0.5 }, center = { 0.5, 0.5 }, right = { 1, 0.5 },
  bottom_left = { 0, 1 }, bottom = { 0.5, 1 }, bottom_right = { 1, 1 },
}
local GROUP = tables.positions({ "gap", "padding", "width", "align" })
local LABEL = tables.positions({ "size", "color", "wrap", "align" })
local BUTTON = tables.positions({ "width", "height", "disabled" })
local SIZE = tables.positions({ "width", "height" })
local CARD = tables.positions({ "icon", "title", "text", "footnote", "color" })
local BAR = tables.positions({ "width", "height", "color", "text" })
local STAT = tables.positions({ "size", "color", "width" })

---@param value any
---@param what string
---@param default number?
---@return any
local function length(value, what, default)
  if value == nil then return default end
  return check.number(value, what, 0, 1e5)
end

---@param value any
---@param default integer
---@return integer
local function color_or(value, default)
  return value == nil and default or check.color(value, "color")
end

---@param session Session
return part(function(session)
  local bindings = require("player.bindings")(session)
  local menus = require("player.menus")(session)
  local theme = require("player.theme")(session)
  local themes = require("player.themes")(session)
  local widgets = require("player.widgets")(session)

  local ui = {}

  --- Sets the widgets' colours and sounds. What is left out goes back to its default.
  ---@param values { text?: integer|string, muted?: integer|string, accent?: integer|string, panel?: integer|string, control?: integer|string, focus?: integer|string, border?: integer|string, shade?: integer|string, move_sound?: string, select_sound?: string }
  function ui.theme(values)
    local chosen = {}
    for name, value in tables.sorted_pairs(check.options(values, themes.NAMES, "ui.theme")) do
      chosen[name] = themes.DEFAULT[name] and check.color(value, name)
        or check.type(value, name, "string")
    end
    if session.loading then
      session.loading.theme = chosen
    else
      themes.use(chosen)
    end
  end

  --- Starts a new column at a side, a corner or the centre of the screen, moved by `x` and `y`.
  ---@param anchor "top_left"|"top"|"top_right"|"left"|"center"|"right"|"bottom_left"|"bottom"|"bottom_right"
  ---@param x? number
  ---@param y? number
  function ui.at(anchor, x, y)
    local place = check.choice(ANCHORS, anchor, "ui.at's anchor")
    x = check.number(x or 0, "ui.at's x") + MARGIN * (1 - 2 * place[1])
    y = check.number(y or 0, "ui.at's y") + MARGIN * (1 - 2 * place[2])
    widgets.anchor(place[1], place[2], x, y)
  end

  --- Darkens everything that has been drawn so far.
  ---@param opacity? number
  function ui.dim(opacity) widgets.dim(check.number(opacity or 0.65, "ui.dim's opacity", 0, 1)) end

  ---@param kind "panel"|"row"|"column"
  ---@param body any
  ---@param options any
  local function group(kind, body, options)
    check.type(body, "the contents of a " .. kind, "function")
    options = check.options(options, GROUP, "ui." .. kind)
    local padding = length(options.padding, "padding", kind == "panel" and 28 or 0)
    local width, align =
      length(options.width, "width", 0), check.choice(ALIGNS, options.align or "center", "align")
    local node = widgets.begin(
      kind,
      kind == "row" and "row" or "column",
      length(options.gap, "gap", 10),
      padding
    )
    node.width, node.align = width, align
    body()
    widgets.finish()
  end

  --- Puts the widgets that `body` makes in a column on a framed background.
  ---@param body fun()
  ---@param options? { gap?: number, padding?: number, width?: number, align?: "left"|"center"|"right" }
  function ui.panel(body, options) group("panel", body, options) end

  --- Puts the widgets that `body` makes side by side.
  ---@param body fun()
  ---@param options? { gap?: number, padding?: number }
  function ui.row(body, options) group("row", body, options) end

  --- Puts the widgets that `body` makes one under another, for use inside a row.
  ---@param body fun()
  ---@param options? { gap?: number, padding?: number, width?: number, align?: "left"|"center"|"right" }
  function ui.column(body, options) group("column", body, options) end

  ---@param text any
  ---@param options any
  ---@param size number
  ---@param color integer
  local function label(text, options, size, color)
    text, options = check.text(text, "a label's text"), check.options(options, LABEL, "a label")
    size = check.number(options.size or size, "size", 1, 1000)
    local wrap = options.wrap ~= nil and check.number(options.wrap, "wrap", 1, 1e5) or nil
    local align = options.align ~= nil and check.choice(ALIGNS, options.align, "align")
    color = color_or(options.color, color)
    local node = widgets.add("label")
    node.text, node.size, node.wrap, node.color = text, size, wrap, color
    node.align = align or widgets.align()
  end

  --- Shows large text in the accent colour.
  ---@param text string|number
  ---@param options? { size?: number, color?: integer|string, wrap?: number, align?: "left"|"center"|"right" }
  function ui.title(text, options) label(text, options, 40, theme.accent) end

  --- Shows text, in lines no wider than `wrap` if that is given.
  ---@param text string|number
  ---@param options? { size?: number, color?: integer|string, wrap?: number, align?: "left"|"center"|"right" }
  function ui.label(text, options) label(text, options, 20, theme.text) end

  --- Shows a sprite, scaled to fit a box.
  ---@param sprite string
  ---@param width number
  ---@param height? number the same as the width if not given
  ---@param color? integer|string
  function ui.image(sprite, width, height, color)
    local number = check.known(session.defs.numbers.sprite, sprite, "sprite")
    width = check.number(width, "ui.image's width", 0, 1e5)
    color = color_or(color, 0xffffff)
    local node = widgets.add("image", width, length(height, "ui.image's height", width))
    node.sprite, node.color = number, color
  end

  --- Leaves a gap.
  ---@param size? number
  function ui.space(size)
    size = length(size, "ui.space's size", 12)
    local is_row = widgets.flow() == "row"
    widgets.add("space", is_row and size or 0, is_row and 0 or size)
  end

  --- Shows a button.
  ---@param text string|number
  ---@param options? { width?: number, height?: number, disabled?: boolean }
  ---@return boolean chosen true in the tick in which the player chooses it
  function ui.button(text, options)
    text, options = check.text(text, "a button's text"), check.options(options, BUTTON, "ui.button")
    local width = length(options.width, "width")
    local node = widgets.add("button", width, length(options.height, "height", CONTROL_HEIGHT))
    node.text, node.disabled = text, options.disabled
    return (widgets.control(node))
  end

  --- Shows a switch.
  ---@param text string
  ---@param value boolean
  ---@return boolean value as the player leaves it
  function ui.toggle(text, value)
    text = check.text(text, "a toggle's text")
    check.type(value, "a toggle's value", "boolean")
    local node = widgets.add("toggle", SETTING_WIDTH, CONTROL_HEIGHT)
    node.text, node.value = text, value
    return value ~= widgets.control(node)
  end

  --- Shows a slider, which goes from 0 to 1 in 20 steps.
  ---@param text string
  ---@param value number
  ---@return number value as the player leaves it
  function ui.slider(text, value)
    text = check.text(text, "a slider's text")
    check.number(value, "a slider's value", 0, 1)
    local node = widgets.add("slider", SETTING_WIDTH, CONTROL_HEIGHT)
    node.text, node.value = text, value
    local _, choice = widgets.control(node)
    local wanted = choice and (choice.nudge and value + choice.nudge / SLIDER_STEPS or choice.share)
    return wanted
        and math.floor(math.min(math.max(wanted, 0), 1) * SLIDER_STEPS + 0.5) / SLIDER_STEPS
      or value
  end

  --- Shows a row of cards to choose from.
  ---@param cards { icon?: string, title?: string, text?: string, footnote?: string, color?: integer|string }[]
  ---@param options? { width?: number, height?: number }
  ---@return integer? position of the card, in the tick in which the player chooses it
  function ui.cards(cards, options)
    options = check.options(options, SIZE, "ui.cards")
    local width, height = length(options.width, "width", 290), length(options.height, "height", 340)
    local chosen
    check.type(cards, "the cards", "table")
    for _, card in ipairs(cards) do
      check.options(card, CARD, "a card")
      if card.icon ~= nil then check.known(session.defs.numbers.sprite, card.icon, "sprite") end
      check.text(card.title or "", "a card's title")
      check.text(card.text or "", "a card's text")
      check.text(card.footnote or "", "a card's footnote")
      color_or(card.color, theme.accent)
    end
    widgets.begin("group", "row", 22)
    for position, card in ipairs(cards) do
      local node = widgets.add("card", width, height)
      node.card, node.color = card, color_or(card.color, theme.accent)
      if widgets.control(node) then chosen = position end
    end
    widgets.finish()
    return chosen
  end

  --- Shows a bar that is filled by a share from 0 to 1, with optional text over it.
  ---@param share number
  ---@param options? { width?: number, height?: number, color?: integer|string, text?: string }
  function ui.bar(share, options)
    options = check.options(options, BAR, "ui.bar")
    share = math.min(math.max(check.number(share, "a bar's share"), 0), 1)
    local color = color_or(options.color, theme.accent)
    local text = options.text ~= nil and check.text(options.text, "a bar's text") or nil
    local node =
      widgets.add("bar", length(options.width, "width", 240), length(options.height, "height", 20))
    node.value, node.color, node.text = share, color, text
  end

  --- Shows a name on the left and a value on the right, across its column.
  ---@param name string
  ---@param value string|number
  ---@param options? { size?: number, color?: integer|string, width?: number }
  function ui.stat(name, value, options)
    name, value = check.text(name, "a stat's name"), check.text(value, "a stat's value")
    options = check.options(options, STAT, "ui.stat")
    local size = check.number(options.size or 20, "size", 1, 1000)
    local color = color_or(options.color, theme.text)
    local node = widgets.add("stat", length(options.width, "width"), size * 1.4)
    node.text, node.value, node.size = name, value, size
    node.color, node.stretches = color, options.width == nil
  end

  --- Shows the player's settings: volumes, full screen, shake and flashes. They are remembered.
  function ui.settings() menus.settings(ui) end

  --- Lets the player choose the key or mouse button, and the gamepad control, for each action.
  ---@param actions string[]
  function ui.bindings(actions)
    for _, action in ipairs(check.type(actions, "ui.bindings' actions", "table")) do
      check.known(bindings.actions, action, "action")
    end
    menus.bindings(ui, actions)
  end

  return ui
end)
