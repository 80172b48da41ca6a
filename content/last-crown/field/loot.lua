local run = require("lib.run")

tag "loot" { layer = "items", radius = 5, move = "chase", sight = 0, speed = 260, ghost = true }

tag "jewel" {
  tags = { "loot" },
  vars = { worth = 1 },
  on_pickup = function(self)
    run.gain_experience(self.worth)
    sound.play("gem", nil, nil, 0.6)
  end,
}

entity "gem" { tags = { "jewel" }, sprite = "items/gem", lifetime = 30 }
entity "big_gem" { tags = { "jewel" }, sprite = "items/gem_big", vars = { worth = 8 } }

entity "bread" {
  tags = { "loot" },
  sprite = "items/bread",
  lifetime = 90,
  on_pickup = function(_, king)
    king:heal(20)
    effects.burst("mending", king.x, king.y)
    sound.play("bread")
  end,
}

entity "magnet" {
  tags = { "loot" },
  sprite = "items/magnet",
  lifetime = 90,
  on_pickup = function(_, king)
    for jewel in world:each("jewel") do
      jewel.target = king
    end
    sound.play("chest")
  end,
}

entity "chest" {
  tags = { "loot" },
  sprite = "items/chest",
  on_pickup = function(self)
    world.vars.choices_owed = world.vars.choices_owed + 1
    effects.burst("glory", self.x, self.y)
    sound.play("chest")
  end,
}
