local saves = require("lib.saves")

state "pause" {
  overlay = true,
  vars = { restart = "game", restart_data = {}, is_leaving = false },
  enter = function(self)
    if self.restart == "game" then saves.keep(self.is_leaving and states.reset or nil) end
  end,
  update = function()
    -- A resumed run comes back here, perhaps with the option as it was when it was saved.
    world.vars.auto_aim = storage.get("auto-aim", true)
    if input.pressed("pause") or input.pressed("back") then states.pop() end
  end,
  ui = function(self)
    if states.top() ~= "pause" then return end
    local is_run = self.restart == "game"
    ui.dim()
    ui.panel(function()
      ui.title("Paused")
      if ui.button("Resume") then states.pop() end
      if ui.button("Restart") then saves.leave_for(is_run, self.restart, self.restart_data) end
      if ui.button("Options") then states.push("options") end
      if is_run and ui.button("Save and Quit") then
        -- A fresh copy is what is saved, so that the run comes back with Resume in focus.
        states.replace("pause", { restart_data = self.restart_data, is_leaving = true })
      end
      if ui.button(is_run and "Give Up" or "Main Menu") then saves.leave_for(is_run) end
    end)
  end,
}
