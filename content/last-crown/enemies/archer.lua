entity "archer" {
  tags = { "soldier", "trojan", "skirmisher" },
  sprite = "archer",
  max_health = 9,
  speed = 46,
  weapon = "bow",
  joins = { trojan_auxiliaries = 5 },
}
