entity "sapper" {
  tags = { "soldier", "roman" },
  sprite = "sapper",
  max_health = 14,
  speed = 68,
  weapon = "fire_pot",
  joins = { roman_auxiliaries = 2 },
}
