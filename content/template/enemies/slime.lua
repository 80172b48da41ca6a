entity "slime" {
  tags = { "monster" },
  sprite = "slime",
  radius = 6,
  speed = 40,
  max_health = 2,
}
