local colors = require("lib.colors")
local upgrades = require("lib.upgrades")

upgrades.add_weapon("beam", {
  title = "Burning Glass",
  text = "A ray of sun scorches a long line.",
  better = "A broader, fiercer ray.",
})

weapon "beam" {
  range = 220,
  cooldown = 2.8,
  sound = "beam",
  attack = function(owner, _, _, angle)
    local rank = upgrades.rank("beam")
    local width = upgrades.area(6 + 2 * rank)
    local _, x, y = owner:beam { aim = angle, range = 320, width = width, damage = 14 + 10 * rank }
    local from_x, from_y = owner.x + 16 * math.cos(angle), owner.y + 16 * math.sin(angle)
    effects.beam(
      from_x,
      from_y - 6,
      x,
      y - 6,
      { color = colors.gold, thickness = width, seconds = 0.35 }
    )
  end,
}
