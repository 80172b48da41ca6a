entity "hero" {
  faction = "heroes",
  sprite = "hero",
  shadow = true,
  radius = 5,
  speed = 90,
  max_health = 10,
  weapon = "wand",
  on_update = function(self)
    local x, y = input.move()
    self.vx, self.vy = x * self.speed, y * self.speed
  end,
  on_damage = function() effects.shake(6) end,
}

weapon "wand" { projectile = "shot", range = 140, cooldown = 0.3, sound = "shoot" }

entity "shot" {
  sprite = "shot",
  rotates = true,
  radius = 3,
  speed = 260,
  lifetime = 1,
  contact_damage = 1,
  knockback = 80,
  pierce = 0,
}
