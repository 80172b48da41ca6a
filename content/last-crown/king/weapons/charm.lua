local colors = require("lib.colors")
local upgrades = require("lib.upgrades")

upgrades.add_weapon("charm", {
  title = "Helen's Favour",
  text = "Soldiers that it touches fight for you.",
  better = "It wins over more of them, for longer.",
})

entity "favour" {
  tags = { "shot" },
  sprite = "shots/heart",
  rotates = false,
  speed = 150,
  move = "chase",
  turn_rate = 5,
  on_death = function(self)
    local rank = upgrades.rank("charm")
    local radius = upgrades.area(12 + 4 * rank)
    for other in self:near("enemy", radius) do
      if other:is("soldier") then
        other:apply("charmed", self.owner, upgrades.duration(6 + rank))
        world.vars.turned = world.vars.turned + 1
      end
    end
    effects.ring(self.x, self.y, radius, { color = colors.hex })
    sound.play("charm", self.x, self.y)
  end,
}

weapon "charm" { range = 180, cooldown = 3.5, projectile = "favour" }
