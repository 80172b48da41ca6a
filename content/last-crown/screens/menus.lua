-- What several screens share.
local colors = require("lib.colors")
local upgrades = require("lib.upgrades")

local menus = {}

---@param name string the state that Restart pushes
---@param data table and its data
function menus.pause(name, data) states.push("pause", { restart = name, restart_data = data }) end

--- Pauses when the player asks, or leaves the window.
---@param name string
---@param data table
function menus.offer_pause(name, data)
  if input.pressed("pause") or input.lost_focus() then menus.pause(name, data) end
end

--- A button that closes the screen, as the "back" action does.
function menus.back()
  if ui.button("Back") or input.pressed("back") then
    sound.play("ui_back")
    states.pop()
  end
end

--- The icons of the king's upgrades with their ranks, in a row.
---@param are_weapons boolean
---@param size number
function menus.upgrade_icons(are_weapons, size)
  local taken = {}
  for name in pairs(world.vars.ranks) do
    local upgrade = upgrades.all[name]
    if (upgrade.is_weapon or false) == are_weapons then table.insert(taken, upgrade) end
  end
  if not taken[1] then return end
  ui.row(function()
    for _, upgrade in ipairs(taken) do
      ui.column(function()
        ui.image(upgrade.icon, size)
        local share = upgrades.rank(upgrade.name) / upgrade.ranks
        ui.bar(share, { width = size, height = 7, color = colors.gold })
      end, { gap = 2 })
    end
  end, { gap = 5 })
end

return menus
