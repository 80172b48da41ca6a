entity "hound" {
  tags = { "soldier", "roman" },
  sprite = "hound",
  max_health = 7,
  speed = 82,
  move = { pursue = 1, wander = 0.4 },
  contact_damage = 4,
  joins = { roman_auxiliaries = 5 },
}
