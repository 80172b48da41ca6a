local colors = require("lib.colors")
local menus = require("screens.menus")
local run = require("lib.run")
local scores = require("lib.scores")

local function summary()
  local vars = world.vars
  ui.stat("Reign", run.clock(vars.outcome.since))
  ui.stat("Level", vars.level)
  ui.stat("Slain by your side", vars.kills)
  ui.stat("Slain by each other", vars.infighting)
  ui.stat("Soldiers turned", vars.turned)
  ui.stat("Pilgrims saved", vars.pilgrims)
  ui.stat("Bosses felled", vars.bosses)
end

state "game_over" {
  overlay = true,
  vars = { is_best = false },
  enter = function(self)
    self.is_best = scores.record()
    storage.discard()
    music.stop()
    sound.play(world.vars.outcome.has_won and "victory" or "defeat")
  end,
  ui = function(self)
    local has_won = world.vars.outcome.has_won
    ui.dim()
    ui.panel(function()
      ui.title(
        has_won and "The crown endures" or "The crown has fallen",
        { color = has_won and colors.gold or colors.roman }
      )
      ui.label(
        ("%s %d"):format(self.is_best and "New best score:" or "Score:", scores.current()),
        { size = 30 }
      )
      ui.column(summary, { gap = 6, width = 480 })
      ui.space(2)
      menus.upgrade_icons(true, 48)
      menus.upgrade_icons(false, 24)
      ui.space(2)
      ui.row(function()
        if ui.button("Restart", { width = 235 }) then
          states.reset("game", { mode = world.vars.mode })
        end
        if ui.button("Main Menu", { width = 235 }) then states.reset() end
      end)
    end)
  end,
}
