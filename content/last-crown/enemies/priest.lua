entity "priest" {
  tags = { "soldier", "trojan", "skirmisher" },
  sprite = "priest",
  max_health = 24,
  speed = 36,
  standoff = 60,
  weapon = "blessing",
  joins = { trojan_auxiliaries = 1 },
}
