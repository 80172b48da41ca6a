local menus = require("screens.menus")

state "options" {
  overlay = true,
  ui = function()
    if states.top() ~= "options" then return end
    ui.dim()
    ui.panel(function()
      ui.title("Options")
      ui.settings()
      local was_on = storage.get("auto-aim", true)
      if ui.toggle("Auto-aim", was_on) ~= was_on then
        storage.set("auto-aim", not was_on)
        world.vars.auto_aim = not was_on
      end
      if ui.button("Controls") then states.push("controls") end
      menus.back()
    end, { gap = 8 })
  end,
}

state "controls" {
  overlay = true,
  ui = function()
    ui.dim()
    ui.panel(function()
      ui.title("Controls")
      ui.bindings({ "up", "down", "left", "right", "fire", "dash", "pause" })
      menus.back()
    end)
  end,
}
