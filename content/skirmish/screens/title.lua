local field = require("view.field")

local function cover_screen()
  local side = math.max(screen.size())
  field.frame(side, math.huge, 0, 0)
  field.dress_pieces()
end

state "title" {
  simulates = true,
  enter = function()
    map.load("two-bridges")
    cover_screen()
  end,
  update = cover_screen,
  ui = function()
    ui.dim(0.35)
    ui.panel(function()
      ui.title("SKIRMISH", { size = 64 })
      ui.label("Two armies, two bridges, one turn at a time.")
      ui.space()
      if ui.button("Play") then states.replace("battle") end
      if ui.button("Settings") then states.push("settings") end
      if ui.button("Quit") then states.quit() end
    end)
  end,
}
