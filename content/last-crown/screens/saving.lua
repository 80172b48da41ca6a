-- The two questions about a saved run. Neither is saved with it when the window closes.
local colors = require("lib.colors")

local function dismiss() states.pop() end

state "give_up" {
  overlay = true,
  vars = { next = false, data = {} },
  close = dismiss,
  ui = function(self)
    ui.dim()
    ui.panel(function()
      ui.title("Give up your run?")
      ui.label("You will not be able to continue it.")
      if ui.button("Keep It") or input.pressed("back") then return dismiss() end
      if ui.button("Give Up") then
        storage.discard()
        states.reset(self.next or nil, self.data)
      end
    end)
  end,
}

state "not_saved" {
  overlay = true,
  vars = { problem = "" },
  close = dismiss,
  ui = function(self)
    ui.dim()
    ui.panel(function()
      ui.title("The run was not saved", { color = colors.roman })
      ui.label(self.problem .. ".")
      ui.label("You can play on, and try again later.")
      if ui.button("Back") or input.pressed("back") then dismiss() end
    end)
  end,
}
