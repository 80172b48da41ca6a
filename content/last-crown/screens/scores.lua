local colors = require("lib.colors")
local menus = require("screens.menus")
local run = require("lib.run")
local scores = require("lib.scores")

---@param title string
---@param mode string
local function table_of(title, mode)
  ui.column(function()
    ui.label(title, { size = 30 })
    local best = scores.best(mode)
    for place = 1, 5 do
      local entry = best[place]
      local how = entry and (entry.has_won and "Won in " or "Fell at ") .. run.clock(entry.seconds)
      ui.stat(
        ("%d. %s"):format(place, how or ""),
        entry and entry.score or "-",
        { color = colors.gold }
      )
    end
  end, { width = 320 })
end

state "scores" {
  overlay = true,
  ui = function()
    ui.dim()
    ui.panel(function()
      ui.title("High Scores")
      ui.row(function()
        table_of("Survival", "survival")
        table_of("Boss Rush", "boss_rush")
      end, { gap = 48 })
      ui.space()
      menus.back()
    end)
  end,
}
