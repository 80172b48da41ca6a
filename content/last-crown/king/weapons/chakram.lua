local upgrades = require("lib.upgrades")

upgrades.add_weapon("chakram", {
  title = "Discus",
  text = "Cuts through a whole rank, and comes back.",
  better = "It cuts deeper. Every second rank throws one more.",
})

entity "chakram" {
  tags = { "shot" },
  sprite = "shots/chakram",
  radius = 9,
  speed = 220,
  pierce = math.huge,
  ghost = true,
  lifetime = 3,
  dies_with_owner = true,
  behaviour = {
    phase "out" { duration = 0.7 },
    phase "back" {
      move = "chase",
      acceleration = 900,
      function(self) self.target = self.owner end,
      wait_until(function(self) return not self.owner or self:distance_to(self.owner) < 14 end),
      function(self) self:remove() end,
    },
  },
}

weapon "chakram" {
  range = 170,
  cooldown = 2.2,
  sound = "throw",
  through_walls = true,
  attack = function(owner, _, _, angle)
    local rank = upgrades.rank("chakram")
    local count = upgrades.shots(1 + (rank - 1) / 2)
    owner:shoot {
      projectile = "chakram",
      aim = angle,
      count = count,
      pattern = "ring",
      damage = 8 + 4 * rank,
    }
  end,
}
