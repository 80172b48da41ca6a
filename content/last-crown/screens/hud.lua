local colors = require("lib.colors")
local menus = require("screens.menus")
local run = require("lib.run")

local hud = {}

local NOTICE_SECONDS, HINT_SECONDS, MARGIN = 3.5, 9, 44

--- Points from the edge of the screen at each of a kind that is out of sight.
---@param name string
---@param color integer
local function point_at(name, color)
  local width, height = screen.size()
  for entity in world:each(name) do
    local x, y = camera.to_screen(entity.x, entity.y)
    local dx, dy = x - width / 2, y - height / 2
    local beyond =
      math.max(math.abs(dx) / (width / 2 - MARGIN), math.abs(dy) / (height / 2 - MARGIN))
    if beyond > 1.1 then
      local look = { angle = math.atan2(dy, dx), color = color, scale = 2 }
      draw.sprite("ui/arrow", width / 2 + dx / beyond, height / 2 + dy / beyond, look)
    end
  end
end

---@param king Entity?
local function vitals(king)
  local health, most = king and math.ceil(king.health) or 0, king and king.max_health or 1
  ui.at("top_left", 0, 10)
  ui.bar(health / most, {
    width = 260,
    height = 26,
    color = 0xde3136,
    text = king and ("%d / %d"):format(health, math.ceil(most)),
  })
  local waiting = king and (king:timer("dash") or 0) / king.dash_cooldown or 1
  ui.bar(
    1 - waiting,
    { width = 130, height = 10, color = waiting == 0 and colors.ice or colors.muted }
  )
  ui.at("bottom_left")
  menus.upgrade_icons(false, 24)
  menus.upgrade_icons(true, 48)
end

local function boss_bars()
  ui.at("top", 0, 54)
  for boss in world:each("boss") do
    ui.bar(
      boss.health / boss.max_health,
      { width = 520, height = 26, color = colors.hex, text = boss.title }
    )
  end
end

---@param text string
---@param y number
---@param size number
---@param color integer
---@param seconds_left number
local function fading_line(text, y, size, color, seconds_left)
  if seconds_left <= 0 then return end
  draw.text(
    text,
    screen.size() / 2,
    y,
    { size = size, color = color, align = "center", outline = true, opacity = 2 * seconds_left }
  )
end

local function messages()
  local vars, label = world.vars, input.label
  local _, height = screen.size()
  local notice = vars.notice
  if notice then
    fading_line(notice.text, 132, 24, notice.color, notice.since + NOTICE_SECONDS - vars.seconds)
  end
  local hint = input.device() == "pad" and "Left stick  Move     Right stick  Aim"
    or ("%s%s%s%s  Move     %s  Aim"):format(
      label("up"),
      label("left"),
      label("down"),
      label("right"),
      label("fire")
    )
  fading_line(
    ("%s     %s  Dash"):format(hint, label("dash")),
    height - 110,
    16,
    colors.text,
    HINT_SECONDS - vars.seconds
  )
end

function hud.draw()
  local vars, width, height = world.vars, screen.size()
  draw.sprite("ui/vignette", width / 2, height / 2, { scale = math.max(width / 320, height / 180) })
  if states.top() == "game_over" then return end
  point_at("pilgrim", colors.text)
  point_at("chest", colors.gold)
  point_at("boss", colors.hex)
  draw.text(run.clock(vars.seconds), width / 2, 22, { size = 32, align = "center", outline = true })
  draw.text(
    "Level " .. vars.level,
    width - 18,
    24,
    { size = 24, align = "right", color = colors.gold, outline = true }
  )
  draw.text(vars.kills, width - 48, 58, { size = 16, align = "right", outline = true })
  draw.sprite("icons/skull", width - 30, 68)
  if states.top() == "game" then
    messages()
    local x, y = input.pointer()
    if input.device() == "keyboard" and input.down("fire") then
      draw.sprite("ui/cursor", x, y, { scale = 2 })
    end
  end
  ui.at("top", 0, -16)
  ui.bar(
    vars.experience / run.experience_needed(),
    { width = width, height = 14, color = colors.experience }
  )
  vitals(run.king())
  boss_bars()
end

return hud
