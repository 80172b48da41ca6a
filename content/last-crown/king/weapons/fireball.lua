local explode = require("lib.explode")
local upgrades = require("lib.upgrades")

upgrades.add_weapon("fireball", {
  title = "Greek Fire",
  text = "A fireball that bursts and burns.",
  better = "A wider, hotter burst.",
})

entity "fireball" {
  tags = { "shot" },
  sprite = "shots/fireball",
  radius = 5,
  speed = 190,
  lifetime = 1.2,
  on_death = function(self)
    local rank = upgrades.rank("fireball")
    local radius = upgrades.area(26 + 5 * rank)
    self:blast { radius = radius, damage = 10 + 6 * rank, knockback = 110, inflicts = "burning" }
    explode(self.x, self.y, radius)
    sound.play("explosion", self.x, self.y, 0.6)
  end,
}

weapon "fireball" {
  range = 210,
  cooldown = 2.2,
  sound = "fireball",
  attack = function(owner, _, _, angle)
    local count = upgrades.shots(1)
    owner:shoot { projectile = "fireball", aim = angle, count = count, spread = 0.5 * (count - 1) }
  end,
}
