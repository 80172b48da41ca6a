-- A snake. The tail blocks shots, and only the head can be hurt.

local SEGMENTS, SPACING = 9, 10

entity "serpent_tail" {
  sprite = "serpent_body",
  radius = 7,
  rotates = true,
  shadow = true,
  attach = "trailing",
  dies_with_owner = true,
  blocks_shots = true,
  contact_damage = 4,
  rehit = 1,
  on_death = function(self) effects.burst("trojan_death", self.x, self.y) end,
}

entity "serpent" {
  tags = { "champion", "trojan" },
  sprite = "serpent_head",
  radius = 8,
  rotates = true,
  face = "motion",
  max_health = 80,
  speed = 76,
  move = { chase = 1, wander = 0.7 },
  turn_rate = 2.2,
  contact_damage = 10,
  joins = { trojan_champions = 2 },
  on_spawn = function(self)
    local last = self
    for _ = 1, SEGMENTS do
      last = last and last:spawn("serpent_tail", last.x - SPACING, last.y)
    end
  end,
}
