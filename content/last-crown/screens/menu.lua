local colors = require("lib.colors")
local saves = require("lib.saves")

local HALF, THIRD = { width = 205, height = 42 }, { width = 133, height = 42 }

state "menu" {
  enter = function()
    ui.theme { accent = colors.gold, move_sound = "ui_move", select_sound = "ui_select" }
  end,

  update = function() music.play("menu") end,

  draw = function()
    local width, height = screen.size()
    draw.sprite("ui/title", width / 2, height / 2, { scale = math.max(width / 640, height / 360) })
    if states.top() ~= "menu" then return end
    draw.sprite(
      "ui/logo",
      width / 2,
      height / 2 - 226 + 3 * math.sin(draw.time() * 1.5),
      { scale = 2 }
    )
  end,

  ui = function()
    if states.top() ~= "menu" then return end
    ui.at("center", 0, -22)
    local can_resume = storage.can_resume()
    ui.row(function()
      local size = { width = can_resume and HALF.width or 420, height = 52 }
      if ui.button("Play", size) then saves.leave_for(can_resume, "game") end
      if can_resume and ui.button("Continue", size) then storage.resume() end
    end)
    ui.row(function()
      if ui.button("Boss Rush", HALF) then
        saves.leave_for(can_resume, "game", { mode = "boss_rush" })
      end
      if ui.button("Throng", HALF) then states.push("throng") end
    end)
    ui.row(function()
      if ui.button("Scores", THIRD) then states.push("scores") end
      if ui.button("Options", THIRD) then states.push("options") end
      if ui.button("Quit", THIRD) then states.quit() end
    end)
  end,
}
