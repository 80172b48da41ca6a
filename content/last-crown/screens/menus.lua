-- What several screens share.
local colors = require("lib.colors")
local upgrades = require("lib.upgrades")

local menus = {}

--- Pauses when the player asks, or leaves the window.
---@param name string the state that Restart pushes
---@param data table and its data
function menus.offer_pause(name, data)
  if input.pressed("pause") or input.lost_focus() then
    states.push("pause", { restart = name, restart_data = data })
  end
end

--- A button that closes the screen, as the "back" action does.
function menus.back()
  if ui.button("Back") or input.pressed("back") then
    sound.play("ui_back")
    states.pop()
  end
end

--- The icons of the king's upgrades with their ranks, in rows.
---@param are_weapons boolean
---@param size number
function menus.upgrade_icons(are_weapons, size)
  ui.row(function()
    for name, rank in pairs(world.vars.ranks) do
      local upgrade = upgrades.all[name]
      if (upgrade.is_weapon or false) == are_weapons then
        ui.column(function()
          ui.image(upgrade.icon, size)
          ui.bar(rank / upgrade.ranks, { width = size, height = 7, color = colors.gold })
        end, { gap = 2 })
      end
    end
  end, { gap = 5 })
end

return menus
