state "pause" {
  overlay = true,
  vars = { restart = "game", restart_data = {} },
  update = function()
    -- A resumed run comes back here, perhaps with the option as it was when it was saved.
    world.vars.auto_aim = storage.get("auto-aim", true)
    if input.pressed("pause") or input.pressed("back") then states.pop() end
  end,
  ui = function(self)
    if states.top() ~= "pause" then return end
    ui.dim()
    ui.panel(function()
      ui.title("Paused")
      if ui.button("Resume") then states.pop() end
      if ui.button("Restart") then states.reset(self.restart, self.restart_data) end
      if ui.button("Options") then states.push("options") end
      if self.restart == "game" and ui.button("Save and Quit") then
        -- A fresh copy is what is saved, so that the run comes back with Resume in focus.
        states.replace("pause", self)
        storage.suspend()
        states.reset()
      end
      if ui.button("Main Menu") then states.reset() end
    end)
  end,
}
