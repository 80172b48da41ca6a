entity "ballista" {
  tags = { "champion", "roman", "skirmisher" },
  sprite = "ballista",
  max_health = 60,
  speed = 22,
  standoff = 190,
  weapon = "catapult",
  joins = { roman_champions = 2 },
}
