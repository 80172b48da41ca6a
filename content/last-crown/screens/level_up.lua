local colors = require("lib.colors")
local run = require("lib.run")
local saves = require("lib.saves")
local upgrades = require("lib.upgrades")

-- The button that dashes also chooses, so a press that was meant for the fight is let pass.
local DEAF_SECONDS = 0.3

---@param name string
---@return table
local function card(name)
  local upgrade, rank = upgrades.all[name], upgrades.rank(name)
  local novelty = upgrade.is_weapon and "New weapon" or "New blessing"
  return {
    icon = upgrade.icon,
    title = upgrade.title,
    text = rank > 0 and upgrade.better or upgrade.text,
    footnote = rank == 0 and novelty or ("Rank %d of %d"):format(rank + 1, upgrade.ranks),
    color = upgrade.is_weapon and colors.gold or colors.royal,
  }
end

state "level_up" {
  overlay = true,
  vars = { seconds = 0 },
  enter = function()
    sound.play("level_up")
    saves.keep()
  end,
  update = function(self, dt) self.seconds = self.seconds + dt end,
  ui = function(self)
    if states.top() ~= "level_up" then return end
    local cards = {}
    for position, name in ipairs(world.vars.offers) do
      cards[position] = card(name)
    end
    ui.dim()
    ui.title("Your power grows")
    ui.space()
    local chosen, king = ui.cards(cards), run.king()
    if chosen and king and self.seconds > DEAF_SECONDS then
      upgrades.take(king, world.vars.offers[chosen])
      states.pop()
    end
  end,
}
