entity "legionary" {
  tags = { "soldier", "roman" },
  sprite = "legionary",
  max_health = 18,
  speed = 36,
  mass = 1.5,
  contact_damage = 5,
}
