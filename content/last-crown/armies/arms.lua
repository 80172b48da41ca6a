-- The weapons of the rank and file. A levy is a different fighter with each of the first four.
local colors = require("lib.colors")
local warnings = require("lib.warnings")

tag "melee" { on_fire = function(owner) sound.play("clash", owner.x, owner.y, 0.25) end }

weapon "sword" {
  tags = { "melee" },
  sprite = "held/sword",
  range = 15,
  cooldown = 1.2,
  health_modifier = 4,
  attack = function(owner, _, _, angle)
    owner:slash { aim = angle, range = 16, damage = 5, knockback = 40 }
  end,
}

weapon "dagger" {
  tags = { "melee" },
  sprite = "held/dagger",
  range = 40,
  cooldown = 0.6,
  health_modifier = -4,
  attack = function(owner, target)
    if owner:distance_to(target) > target.radius + 12 then return owner:push_toward(target, 130) end
    target:damage(3, owner)
  end,
}

weapon "shield" {
  sprite = "held/shield",
  targets = "ally",
  range = 28,
  cooldown = 4,
  health_modifier = 16,
  attack = function(owner, _, shield)
    for ally in owner:near("ally", shield.range) do
      ally:shield(math.max(5 - ally.shielding, 0), owner)
    end
    effects.ring(owner.x, owner.y, shield.range, { color = colors.trojan, thickness = 1 })
    sound.play("shield", owner.x, owner.y, 0.2)
  end,
}

-- The king's staff has this tag too.
tag "staves" { range = 120, cooldown = 3, damage = 4, health_modifier = -5, sound = "cast" }

entity "ember" {
  tags = { "shot" },
  sprite = "shots/ember",
  scale = 0.7,
  speed = 95,
  contact_damage = 8,
}

weapon "staff" {
  tags = { "staves" },
  sprite = "held/staff",
  projectile = "ember",
  on_fire = function(owner) owner:apply("rooted", owner, 2) end,
}

entity "arrow" { tags = { "shot" }, sprite = "shots/arrow", speed = 150, lifetime = 1.3 }
weapon "bow" { range = 150, cooldown = 2.8, projectile = "arrow", damage = 5, sound = "arrow" }

entity "javelin" {
  tags = { "shot" },
  sprite = "shots/javelin",
  speed = 160,
  lifetime = 1.1,
  pierce = 1,
}
weapon "javelin" { range = 110, cooldown = 3, projectile = "javelin", damage = 7, sound = "throw" }

weapon "spear" { tags = { "melee" }, range = 24, cooldown = 1.4, damage = 6, knockback = 60 }

weapon "blessing" {
  targets = "ally",
  range = 60,
  cooldown = 2,
  attack = function(owner, _, blessing)
    for ally in owner:near("ally", blessing.range) do
      if ally:heal(8, owner) > 0 then effects.burst("mending", ally.x, ally.y) end
    end
    effects.ring(owner.x, owner.y, blessing.range, { color = colors.healing, thickness = 1 })
    sound.play("heal", owner.x, owner.y, 0.3)
  end,
}

weapon "whistle" {
  targets = "ally",
  range = 70,
  cooldown = 3,
  through_walls = true,
  attack = function(owner, _, whistle)
    owner:blast {
      radius = whistle.range,
      targets = "ally",
      inflicts = "rallied",
      through_walls = true,
    }
    effects.ring(owner.x, owner.y, whistle.range, { color = colors.roman, thickness = 1 })
    sound.play("horn_roman", owner.x, owner.y, 0.15)
  end,
}

weapon "fire_pot" {
  range = 26,
  cooldown = 4,
  attack = function(owner)
    owner:apply("rooted")
    warnings.blast(owner, owner.x, owner.y, { radius = 40, force = 22, lifetime = 0.8 })
  end,
}

weapon "catapult" {
  range = 260,
  cooldown = 4.5,
  through_walls = true,
  attack = function(owner, target)
    warnings.blast(owner, target.x, target.y, { radius = 28, force = 16, lifetime = 1.4 })
  end,
}
