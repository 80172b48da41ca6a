-- The bar over the board and the panel beside it. They are laid out on 1280 by 720, centred.
local board = require("rules.board")
local combat = require("rules.combat")
local turns = require("rules.turns")

local hud = {}

hud.SIDES = {
  blue = { color = 0x3f86e8, turn = "Your turn" },
  red = { color = 0xd9443f, turn = "Red's turn" },
}

local PANEL, BORDER, MUTED, GOLD = 0x1b2230, 0x46557a, 0x9fabc4, 0xf5c451
local LEFT, WIDTH, PADDING = 1056, 208, 14
local BUTTON_TOP, BUTTON_HEIGHT, BANNER_TICKS = 652, 52, 50

local function on_screen(x, y)
  local width, height = screen.size()
  return x + (width - 1280) / 2, y + (height - 720) / 2
end

local function write(text, x, y, options)
  x, y = on_screen(x, y)
  return draw.text(text, x, y, options)
end

local function box(x, y, width, height, color)
  x, y = on_screen(x, y)
  draw.rectangle(x, y, width, height, color or PANEL)
  if not color then draw.outline(x, y, width, height, BORDER, 1, 2) end
end

--- Lists names and values down the panel.
local function stats(top, rows)
  for position, row in ipairs(rows) do
    local y = top + (position - 1) * 23
    write(row[1], LEFT + PADDING, y, { size = 15, color = MUTED })
    write(row[2], LEFT + WIDTH - PADDING, y, { size = 15, align = "right" })
  end
end

local function hint()
  local unit = world.vars.selected
  if world.vars.side == "red" or world.vars.order then return "" end
  if unit and unit.alive then
    return unit.has_moved and "Pick a red target, or the unit to wait"
      or "Pick a blue cell to move, or a red target"
  end
  return ("Pick a unit or your factory. %s: next unit"):format(input.label("next_unit"))
end

local function draw_bar()
  local vars = world.vars
  box(16, 14, 150, 38, hud.SIDES[vars.side].color)
  write(hud.SIDES[vars.side].turn, 91, 21, { size = 20, align = "center" })
  write(
    ("Day %d of %d"):format(math.min(vars.day, turns.LAST_DAY), turns.LAST_DAY),
    186,
    21,
    { size = 20 }
  )
  write(hint(), 1040, 24, { size = 16, color = MUTED, align = "right" })
  write(
    "Gold " .. vars.gold.blue,
    LEFT + WIDTH / 2,
    19,
    { size = 24, color = GOLD, align = "center" }
  )
end

local function draw_piece(piece)
  box(LEFT, 64, WIDTH, 324)
  local text_style = { size = 15, wrap = WIDTH - 2 * PADDING, color = MUTED }
  if not piece then
    write("Destroy the red headquarters, and keep your own.", LEFT + PADDING, 80, text_style)
    return
  end
  local x, y = on_screen(LEFT + WIDTH / 2, 114)
  draw.sprite(piece.sprite, x, y, { scale = 4 })
  write(piece.kind, LEFT + WIDTH / 2, 154, { size = 20, align = "center" })
  write(piece.about, LEFT + PADDING, 186, text_style)
  local rows = {}
  if piece.can_be_attacked then
    rows = { { "Health", piece.health .. " / " .. piece.max_health }, { "Armour", piece.armour } }
  end
  if piece:is("Units") then
    rows[3], rows[4], rows[5] =
      { "Power", piece.power }, { "Range", piece.range }, { "Moves", piece.moves }
  end
  if piece:is("Factory") then rows[1] = { "Gold a turn", piece.income } end
  stats(264, rows)
end

local function draw_terrain(terrain)
  local values = terrain.properties
  box(LEFT, 398, WIDTH, 124)
  write(terrain.class or "Ground", LEFT + PADDING, 408, { size = 20 })
  stats(442, {
    { "Cover", values.cover or 0 },
    { "Cost on foot", values.foot or "—" },
    { "Cost on treads", values.treads or "—" },
  })
end

local function draw_forecast(attack)
  box(LEFT, 532, WIDTH, 110)
  write("This attack", LEFT + PADDING, 544, { size = 20, color = GOLD })
  stats(582, { { "You deal", attack.dealt }, { "You take", attack.taken } })
end

function hud.is_over_end_turn()
  local x, y = input.pointer()
  local left, top = on_screen(LEFT, BUTTON_TOP)
  return x >= left and x < left + WIDTH and y >= top and y < top + BUTTON_HEIGHT
end

local function draw_end_turn()
  box(LEFT, BUTTON_TOP, WIDTH, BUTTON_HEIGHT, hud.is_over_end_turn() and 0x3f86e8 or 0x35507e)
  local label = ("End turn (%s)"):format(input.label("end_turn"))
  write(label, LEFT + WIDTH / 2, BUTTON_TOP + 14, { size = 20, align = "center" })
end

function hud.is_announcing() return world.tick - world.vars.turn_began < BANNER_TICKS end

local function draw_banner()
  local side, left = hud.SIDES[world.vars.side], world.vars.turn_began + BANNER_TICKS - world.tick
  local opacity, x, y = math.min(left / 12, 0.92), on_screen(16, 344)
  draw.rectangle(x, y, 1024, 80, side.color, opacity)
  write(side.turn, 528, 360, { size = 40, align = "center", opacity = opacity, shadow = true })
end

function hud.draw()
  local vars = world.vars
  local piece, unit =
    board.piece_at(vars.cursor), vars.selected and vars.selected.alive and vars.selected or nil
  local attack = unit and piece and combat.attacks(unit)[piece]
  draw_bar()
  draw_piece(piece or unit)
  draw_terrain(board.terrain(vars.cursor))
  if attack then draw_forecast(attack) end
  if vars.side == "blue" then draw_end_turn() end
  if hud.is_announcing() and states.top() == "battle" then draw_banner() end
end

return hud
