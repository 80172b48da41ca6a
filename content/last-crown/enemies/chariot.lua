entity "chariot" {
  tags = { "soldier", "trojan", "trampler" },
  sprite = "chariot",
  max_health = 50,
  speed = 115,
  move = { pursue = 1 },
  turn_rate = 1.3,
  joins = { trojan_auxiliaries = 1 },
}
