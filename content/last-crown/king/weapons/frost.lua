local upgrades = require("lib.upgrades")

upgrades.add_weapon("frost", {
  title = "North Wind",
  text = "A fan of ice that slows what it hits.",
  better = "Two more shards, and sharper.",
})

entity "shard" {
  tags = { "shot" },
  sprite = "shots/frost",
  speed = 240,
  lifetime = 0.7,
  inflicts = "chilled",
}

weapon "frost" {
  range = 150,
  cooldown = 1.6,
  sound = "frost",
  attack = function(owner, _, _, angle)
    local rank = upgrades.rank("frost")
    owner:shoot {
      projectile = "shard",
      aim = angle,
      count = upgrades.shots(2 + 2 * rank),
      damage = 5 + 2 * rank,
      set = { pierce = 2 + 2 * upgrades.rank("pierce") },
    }
  end,
}
