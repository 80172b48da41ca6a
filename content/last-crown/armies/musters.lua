-- How the armies take the field. Trojans swarm and skirmish; Romans march in close order.
-- An enemy's own file `joins` the factories that may choose it.

factory "warband" {
  entity = "levy",
  weapon = { sword = 12, dagger = 4, shield = 1, staff = 1 },
}
factory "phalanx" {
  entity = "hoplite",
  formation = { shape = "line", spacing = 14, columns = 16 },
}
factory "procession" {
  entity = "hoplite",
  formation = { shape = "ring", spacing = 18, leader = "priest" },
}
factory "trojan_auxiliaries" {}
factory "trojan_champions" {}

factory "maniple" { entity = "legionary" }
factory "testudo" {
  entity = "legionary",
  formation = { shape = "line", spacing = 13, columns = 7 },
}
factory "wedge" {
  entity = "legionary",
  formation = { shape = "wedge", spacing = 14, leader = "centurion" },
}
factory "roman_auxiliaries" {}
factory "roman_champions" {}

factory "wilds" {}
