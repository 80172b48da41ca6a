local warnings = require("lib.warnings")

tag "trampler" { radius = 9, mass = 6, contact_damage = 10, knockback = 200 }

tag "charger" {
  speed = 40,
  behaviour = {
    phase "root_about" {
      wait(1.5),
      wait_until(function(self) return self:nearest("enemy", 130) end),
    },
    phase "paw_the_ground" {
      speed = 0,
      function(self)
        self:aim()
        warnings.lane(self, 190, 0.7)
        sound.play("boar", self.x, self.y)
      end,
      wait(0.7),
    },
    phase "charge" { move = "forward", speed = 190, wait(1), go_to "root_about" },
  },
}
