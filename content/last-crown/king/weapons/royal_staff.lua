local upgrades = require("lib.upgrades")

upgrades.add_weapon("royal_staff", {
  title = "Royal Staff",
  text = "Casts a bolt where you aim.",
  better = "Harder bolts, and at every second rank one more.",
  icon = "staff",
})

entity "royal_bolt" {
  tags = { "shot" },
  sprite = "shots/bolt",
  speed = 330,
  lifetime = 0.9,
  knockback = 60,
  on_hit = function(self) effects.burst("sparks", self.x, self.y) end,
}

weapon "royal_staff" {
  tags = { "staves" },
  sprite = "held/royal_staff",
  projectile = "royal_bolt",
  automatic = false,
  health_modifier = inherit.remove,
  damage = inherit.scale(3),
  cooldown = inherit.scale(0.15),
  attack = function(owner, _, staff, angle)
    local rank, leaps = upgrades.rank("royal_staff"), upgrades.rank("ricochet")
    owner:shoot {
      projectile = staff.projectile,
      aim = angle,
      count = upgrades.shots(1 + rank / 2),
      damage = staff.damage + 3 * (rank - 1),
      set = { pierce = 1 + 2 * upgrades.rank("pierce"), chain = leaps, bounce = leaps },
    }
  end,
}
