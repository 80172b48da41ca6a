local upgrades = require("lib.upgrades")

upgrades.add_weapon("guards", {
  title = "Call the Guard",
  text = "Summons guards to fight at your side.",
  better = "One more answers, and all are stronger.",
})

entity "guard" {
  tags = { "body" },
  faction = "guards",
  sprite = "guard",
  max_health = 60,
  speed = 84,
  mass = 2,
  move = "arrive",
  standoff = 10,
  contact_damage = 7,
  knockback = 70,
  health_bar = true,
  timers = {
    -- It takes on whoever is nearest to the king, and otherwise keeps him company.
    watch = {
      every = 0.5,
      run = function(self)
        local king = self.owner
        self.target = king and (king:distance_to(self) < 110 and self:nearest("enemy", 70) or king)
        self.standoff = self.target == king and 34 or 6
      end,
    },
  },
  on_hit = function(self)
    self:animate("attack")
    sound.play("clash", self.x, self.y, 0.5)
  end,
  on_death = function(self) effects.burst("dust", self.x, self.y) end,
}

factory "retinue" { entity = "guard", count = 2, place = { shape = "ring", radius = 26 } }

weapon "guards" {
  range = 240,
  cooldown = 10,
  sound = "summon",
  through_walls = true,
  attack = function(owner)
    local rank = upgrades.rank("guards")
    owner:spawn("retinue", nil, nil, {
      count = 1 + rank,
      lifetime = upgrades.duration(14),
      max_health = 40 + 30 * rank,
      damage_dealt = owner.damage_dealt * (1 + 0.4 * rank),
    })
  end,
}
