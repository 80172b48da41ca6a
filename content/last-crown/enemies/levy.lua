entity "levy" {
  tags = { "soldier", "trojan" },
  sprite = "levy",
  max_health = 12,
  speed = 42,
  weapon = "sword",
}
