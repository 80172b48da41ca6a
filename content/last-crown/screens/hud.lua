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
  for marked in world:each(name) do
    local x, y = camera.to_screen(marked.x, marked.y)
    local dx, dy = x - width / 2, y - height / 2
    local beyond =
      math.max(math.abs(dx) / (width / 2 - MARGIN), math.abs(dy) / (height / 2 - MARGIN))
    if beyond > 1.1 then
      local look = { angle = math.atan2(dy, dx), color = color, scale = 2 }
      draw.sprite("ui/arrow", width / 2 + dx / beyond, height / 2 + dy / beyond, look)
    end
  end
end

---@param text string
---@param y number
---@param color integer
---@param seconds_left number
local function ribbon(text, y, color, seconds_left)
  local opacity, middle = math.min(2 * seconds_left, 1), screen.size() / 2
  if opacity <= 0 then return end
  local look = { size = 20, color = color, align = "center", opacity = opacity }
  local width = draw.text_width(text, look) + 40
  draw.rectangle(middle - width / 2, y - 5, width, 35, colors.ink, 0.8 * opacity)
  draw.text(text, middle, y, look)
end

---@return string
local function hint()
  local label = input.label
  if input.device() == "pad" then return "Move: sticks    Dash: " .. label("dash") end
  local keys = label("up") .. label("left") .. label("down") .. label("right")
  return ("Move: %s    Aim: %s    Dash: %s"):format(keys, label("fire"), label("dash"))
end

local function prompts()
  local vars, _, height = world.vars, screen.size()
  local notice = vars.notice
  if notice then
    ribbon(notice.text, 124, notice.color, notice.since + NOTICE_SECONDS - vars.seconds)
  end
  ribbon(hint(), height - 130, colors.text, HINT_SECONDS - vars.seconds)
  point_at("pilgrim", colors.text)
  point_at("chest", colors.gold)
  point_at("boss", colors.hex)
  if input.device() == "keyboard" and input.down("fire") then
    local x, y = input.pointer()
    draw.sprite("ui/cursor", x, y, { scale = 2 })
  end
end

---@param king Entity
local function vitals(king)
  local health, most = math.ceil(king.health), math.ceil(king.max_health)
  local text = ("%d / %d"):format(health, most)
  ui.bar(health / most, { width = 260, height = 31, color = colors.blood, text = text })
  local waiting = (king:timer("dash") or 0) / king.dash_cooldown
  local color = waiting == 0 and colors.ice or colors.muted
  ui.bar(1 - waiting, { width = 260, height = 10, color = color })
end

local function top_row()
  local vars, king = world.vars, run.king()
  ui.at("top", 0, -16)
  local share = vars.experience / run.experience_needed()
  ui.bar(share, { width = screen.size(), height = 14, color = colors.experience })
  ui.at("top_left", 0, 8)
  if king then ui.column(function() vitals(king) end, { gap = 2 }) end
  ui.at("top", 0, 4)
  ui.panel(
    function() ui.label(run.clock(vars.seconds), { size = 30 }) end,
    { padding = 4, width = 124 }
  )
  for boss in world:each("boss") do
    local look = { width = 520, height = 31, color = colors.boss, text = boss.title }
    ui.bar(boss.health / boss.max_health, look)
  end
  ui.at("top_right", 0, 4)
  ui.panel(function()
    ui.row(function()
      ui.image("icons/skull", 24)
      ui.label(vars.kills)
      ui.image("icons/crown", 24)
      ui.label(vars.level, { color = colors.gold })
    end)
  end, { padding = 10 })
end

--- Puts a heart over each soldier who is fighting for the king. It draws in the world.
function hud.mark_converts()
  local king = run.king()
  if not king then return end
  for ally in king:near("ally", 600) do
    if ally:is("soldier") then draw.sprite("shots/heart", ally.x, ally.y - 18, { scale = 0.6 }) end
  end
end

function hud.draw()
  local width, height = screen.size()
  draw.sprite("ui/vignette", width / 2, height / 2, { scale = math.max(width / 320, height / 180) })
  if states.top() == "game_over" then return end
  if states.top() == "game" then prompts() end
  top_row()
  ui.at("bottom_left")
  ui.panel(function()
    menus.upgrade_icons(false, 24)
    menus.upgrade_icons(true, 48)
  end, { padding = 8, gap = 4, align = "left" })
end

return hud
