entity "velite" {
  tags = { "soldier", "roman", "skirmisher" },
  sprite = "velite",
  max_health = 10,
  move = { orbit = 1 },
  standoff = 90,
  weapon = "javelin",
  joins = { roman_auxiliaries = 4 },
}
