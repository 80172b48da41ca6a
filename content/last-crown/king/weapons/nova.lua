local colors = require("lib.colors")
local upgrades = require("lib.upgrades")

upgrades.add_weapon("nova", {
  title = "Royal Decree",
  text = "A shock wave throws the crowd back.",
  better = "It reaches further and hits harder.",
})

weapon "nova" {
  range = 56,
  cooldown = 3,
  sound = "nova",
  through_walls = true,
  attack = function(owner)
    local rank = upgrades.rank("nova")
    local radius = upgrades.area(54 + 8 * rank)
    owner:blast { radius = radius, damage = 6 + 6 * rank, knockback = 280, through_walls = true }
    effects.ring(owner.x, owner.y, radius, { color = colors.royal, thickness = 9, seconds = 0.45 })
  end,
}
