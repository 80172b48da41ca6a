status "chilled" { duration = 2.5, scale = { speed = 0.5 }, set = { color = 0x9fd8ff } }
status "burning" { duration = 3, max_stacks = 3, add = { regen = -4 }, set = { color = 0xffb070 } }
status "stunned" { duration = 0.8, set = { stunned = true } }
status "rooted" { duration = 1, scale = { speed = 0 } }
status "rallied" { duration = 2, scale = { speed = 1.35, attack_rate = 1.3 } }
status "veteran" {
  duration = math.huge,
  max_stacks = 30,
  scale = { max_health = 1.2, damage_dealt = 1.1 },
}

tag "turncoat" { on_apply = function(self) self.target = nil end }

status "charmed" {
  tags = { "turncoat" },
  scale = { damage_dealt = 3, damage_taken = 0.4 },
  set = { faction = "guards", color = 0xff9cf0 },
}

status "maddened" {
  tags = { "turncoat" },
  scale = { damage_dealt = 4 },
  set = { faction = "wild", color = 0xffe060 },
}
