-- How the armies take the field. Trojans swarm and skirmish; Romans march in close order.
-- An enemy's own file `joins` the factories that may choose it.

-- Later arrivals are tougher.
tag "drafted" {
  on_spawn = function(self)
    for _ = 1, world.vars.seconds / 60 do
      self:apply("veteran")
    end
  end,
}

factory "warband" {
  tags = { "drafted" },
  entity = "levy",
  weapon = { sword = 12, dagger = 4, shield = 1, staff = 1 },
}
factory "phalanx" {
  tags = { "drafted" },
  entity = "hoplite",
  formation = { shape = "line", spacing = 14, columns = 16 },
}
factory "procession" {
  tags = { "drafted" },
  entity = "hoplite",
  formation = { shape = "ring", spacing = 18, leader = "priest" },
}
factory "trojan_auxiliaries" { tags = { "drafted" } }
factory "trojan_champions" { tags = { "drafted" } }

factory "maniple" { tags = { "drafted" }, entity = "legionary" }
factory "testudo" {
  tags = { "drafted" },
  entity = "legionary",
  formation = { shape = "line", spacing = 13, columns = 7 },
}
factory "wedge" {
  tags = { "drafted" },
  entity = "legionary",
  formation = { shape = "wedge", spacing = 14, leader = "centurion" },
}
factory "roman_auxiliaries" { tags = { "drafted" } }
factory "roman_champions" { tags = { "drafted" } }

factory "wilds" { tags = { "drafted" } }
