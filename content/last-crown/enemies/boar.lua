entity "boar" {
  tags = { "soldier", "trampler", "charger" },
  faction = "wild",
  sprite = "boar",
  max_health = 40,
  joins = { wilds = 6 },
}
