entity "hoplite" {
  tags = { "soldier", "trojan" },
  sprite = "hoplite",
  max_health = 26,
  speed = 34,
  mass = 2,
  weapon = "spear",
  joins = { trojan_auxiliaries = 2 },
}
