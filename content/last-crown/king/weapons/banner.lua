local colors = require("lib.colors")
local upgrades = require("lib.upgrades")

upgrades.add_weapon("banner", {
  title = "Royal Banner",
  text = "Plants a banner that heals and shields your side.",
  better = "It heals more, and shields more.",
})

entity "banner" {
  sprite = "banner",
  intangible = true,
  shadow = true,
  timers = {
    pulse = {
      every = 1,
      run = function(self)
        local rank, radius = upgrades.rank("banner"), upgrades.area(70)
        for ally in self:near("ally", radius) do
          if ally:heal(1 + rank, self) > 0 then effects.burst("mending", ally.x, ally.y) end
          if ally.shielding < 5 * rank then ally:shield(rank, self) end
        end
        effects.ring(self.x, self.y, radius, { color = colors.gold, thickness = 2, seconds = 1 })
      end,
    },
  },
}

weapon "banner" {
  range = 240,
  cooldown = 14,
  sound = "banner",
  through_walls = true,
  attack = function(owner) owner:spawn("banner", nil, nil, { lifetime = upgrades.duration(8) }) end,
}
