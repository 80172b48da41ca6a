local upgrades = require("lib.upgrades")

upgrades.add_weapon("kings_sword", {
  title = "King's Sword",
  text = "A wide sweep at whoever comes close.",
  better = "A longer, heavier blade.",
  icon = "sword",
})

weapon "kings_sword" {
  range = 42,
  cooldown = 1,
  sound = "slash",
  attack = function(owner, _, _, angle)
    local rank = upgrades.rank("kings_sword")
    local range = upgrades.area(40 + 4 * rank)
    owner:slash { aim = angle, range = range, arc = 2.6, damage = 10 + 7 * rank, knockback = 150 }
    local x, y = owner.x + math.cos(angle) * range / 3, owner.y + math.sin(angle) * range / 3
    effects.sprite("shots/slash", x, y, { angle = angle, scale = range / 20 })
  end,
}
