local hud = require("view.hud")
local turns = require("rules.turns")

--- The battle is the first state, so that leaving it clears the board.
local function leave_for(name)
  states.reset()
  states.replace(name)
end

local function dialog(body)
  return function(self)
    ui.dim()
    ui.panel(function() body(self) end)
  end
end

state "pause" {
  overlay = true,
  ui = dialog(function()
    ui.title("Paused")
    if ui.button("Resume") or input.pressed("pause") or input.pressed("back") then states.pop() end
    if ui.button("Settings") then states.push("settings") end
    if ui.button("Restart") then leave_for("battle") end
    if ui.button("Main menu") then leave_for("title") end
  end),
}

state "settings" {
  ui = dialog(function()
    ui.title("Settings")
    ui.settings()
    if ui.button("Back") or input.pressed("back") then states.pop() end
  end),
}

state "result" {
  overlay = true,
  ui = dialog(function(self)
    local vars, has_won = world.vars, self.winner == "blue"
    local reason = has_won and "The red headquarters has fallen." or "Your headquarters has fallen."
    if vars.day > turns.LAST_DAY then
      reason = "Time ran out, and the stronger army holds the field."
    end
    ui.title(has_won and "Victory" or "Defeat", { size = 56, color = hud.SIDES[self.winner].color })
    ui.label(reason)
    ui.space()
    ui.stat("Days", math.min(vars.day, turns.LAST_DAY))
    ui.stat("Destroyed", vars.losses.red)
    ui.stat("Lost", vars.losses.blue)
    ui.space()
    if ui.button("Play again") then leave_for("battle") end
    if ui.button("Main menu") then leave_for("title") end
  end),
}
