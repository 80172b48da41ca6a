-- What all enemies share. One that has this tag joins the waves, so a new enemy is one new file.
tag "monster" {
  faction = "monsters",
  move = "chase",
  separation = 0.25,
  shadow = true,
  contact_damage = 1,
  joins = "wave",
  on_death = function(self)
    world.vars.score = world.vars.score + 1
    effects.burst("splash", self.x, self.y)
    sound.play("hit", self.x, self.y)
  end,
}

particles "splash" { count = 10, color = 0x9be564, size = 2, speed = 70 }

factory "wave" { place = { shape = "ring", radius = 260, around = "hero" } }

factory "waves" {
  behaviour = {
    function()
      for size = 3, math.huge do
        world:spawn("wave", 0, 0, { count = size })
        wait(4)
      end
    end,
  },
}
