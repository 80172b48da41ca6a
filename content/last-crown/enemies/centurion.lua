entity "centurion" {
  tags = { "soldier", "roman" },
  sprite = "centurion",
  max_health = 60,
  speed = 38,
  contact_damage = 9,
  weapon = "whistle",
  joins = { roman_auxiliaries = 1 },
}
