-- Fires a spiral whose bullets stop, re-aim and split. They vanish when its phase ends.

tag "omen" { tags = { "shot" }, sprite = "shots/hex", contact_damage = 7 }

entity "lesser_omen" { tags = { "omen" }, scale = 0.6, speed = 105 }

entity "greater_omen" {
  tags = { "omen" },
  speed = 70,
  lifetime = 4,
  behaviour = {
    function(self)
      wait(0.8)
      self:launch(self.angle, 0)
      wait(0.5)
      self:aim()
      self:launch(self.angle, 110)
      wait(0.4)
      self:shoot { projectile = "lesser_omen", count = 2, spread = 0.6, aim = self.angle }
      self:remove()
    end,
  },
}

weapon "augury" {
  projectile = "greater_omen",
  pattern = "spiral",
  count = 2,
  turn = 2.4,
  sound = "hex",
}

entity "augur" {
  tags = { "champion", "roman", "skirmisher" },
  sprite = "augur",
  max_health = 70,
  speed = 42,
  joins = { roman_champions = 2 },
  behaviour = {
    phase "watch" {
      wait(3),
      wait_until(function(self) return self:nearest("enemy", 170) end),
    },
    phase "foretell" {
      speed = 0,
      on_leave = function(self)
        for _, omen in ipairs(self:owned("omen")) do
          omen:remove()
        end
      end,
      times(6) { fire "augury", wait(0.22) },
      wait(2.6),
      go_to "watch",
    },
  },
}
