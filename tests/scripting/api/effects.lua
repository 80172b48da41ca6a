local arena = require("tests.kit.arena")

local FEEL = [[
effects.burst("sparks", self.x, self.y) effects.number(amount, self.x, self.y)
effects.shake(5) effects.hit_stop(0.1) effects.flash() self:flash(0xff0000)
]]

test("effects leave the hash alone, whether or not they are drawn", function(t)
  local function hash_after_fight(feel, is_drawn)
    arena.open(
      t,
      ([[
      particles "sparks" {}
      entity "victim" { faction = "them", max_health = 100, move = "wander",
        on_damage = function(self, amount) %s self.x = math.random() end }
    ]]):format(feel)
    )
    local victim = world:spawn("victim")
    world:spawn("hero", 0, 0, { contact_damage = 1, rehit = 0 })
    for _ = 1, 4 do
      t:ticks(2)
      if is_drawn then t:draw() end
    end
    t:equal(victim.health, 92)
    return t:hash()
  end
  local plain = hash_after_fight("", false)
  t:equal({ hash_after_fight(FEEL, false), hash_after_fight(FEEL, true) }, { plain, plain })
end)
