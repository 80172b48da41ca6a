-- The upgrades that are not weapons.
local colors = require("lib.colors")
local run = require("lib.run")
local upgrades = require("lib.upgrades")

local add, rank = upgrades.add, upgrades.rank

--- Each rank multiplies one of the king's fields.
---@param name string
---@param factor number
---@return fun(king: Entity)
local function times_field(name, factor)
  return function(king) king[name] = king:base(name) * factor end
end

add("might", {
  title = "Might",
  text = "All your damage +18%.",
  on_take = times_field("damage_dealt", 1.18),
})
add("haste", {
  title = "Haste",
  text = "Every weapon is 14% faster.",
  on_take = times_field("attack_rate", 1.14),
})
add("boots", {
  title = "Winged Boots",
  text = "Walk 10% faster.",
  ranks = 3,
  on_take = times_field("speed", 1.1),
})
add("heart", {
  title = "Lion Heart",
  text = "Health +25%.",
  on_take = times_field("max_health", 1.25),
})
add("armour", {
  title = "Gilded Mail",
  text = "Take 14% less damage.",
  on_take = times_field("damage_taken", 0.86),
})
add("magnet", {
  title = "Lodestone",
  text = "Draw gems from 45% further.",
  ranks = 3,
  on_take = times_field("pickup_range", 1.45),
})
add("dash", {
  title = "Royal Progress",
  text = "Dash 25% more often.",
  ranks = 3,
  on_take = times_field("dash_cooldown", 0.8),
})
add("regen", {
  title = "Ambrosia",
  text = "Regain half a point of health a second.",
  on_take = function(king) king.regen = king:base("regen") + 0.5 end,
})

add("area", { title = "Dominion", text = "Blasts, sweeps and auras reach 15% further." })
add("clock", {
  title = "Long Reign",
  text = "Charms, guards and banners last 30% longer.",
  ranks = 3,
})
add("multishot", { title = "Volley", text = "One more shot in every volley.", ranks = 2 })
add("pierce", {
  title = "Bodkin",
  text = "Bolts and shards pass through two more foes.",
  ranks = 3,
})
add("ricochet", {
  title = "Ricochet",
  text = "Bolts leap on to another foe, and bounce off ruins.",
  ranks = 3,
})
add("luck", {
  title = "Spoils of War",
  text = "The armies drop more gems when they kill each other.",
  ranks = 3,
})
add("pilgrim", {
  title = "Safe Conduct",
  text = "Pilgrims are tougher and faster, and heal you as they arrive.",
  ranks = 2,
})
add("vampire", { title = "Blood Tithe", text = "Your kills sometimes heal you.", ranks = 3 })
add("skull", { title = "Funeral Pyre", text = "Your kills sometimes explode.", ranks = 3 })
add("thorns", {
  title = "Crown of Thorns",
  text = "When you are hurt, hurl back all who are near.",
  ranks = 3,
})
add("discord", {
  title = "Apple of Discord",
  text = "Soldiers that you dash past turn on everyone.",
  ranks = 3,
})
add("crown", { title = "The King Lives", text = "Rise from death, once.", ranks = 1 })

tag "blessed" {
  on_update = function(self)
    if rank("discord") == 0 or self:stacks("dashing") == 0 then return end
    for other in self:near("enemy", upgrades.area(14 + 8 * rank("discord"))) do
      if other:is("soldier") then other:apply("maddened", self, upgrades.duration(6)) end
    end
  end,
  on_damage = function(self)
    if rank("thorns") == 0 then return end
    local radius = upgrades.area(56)
    self:blast { radius = radius, damage = 25 * rank("thorns"), knockback = 300 }
    effects.ring(self.x, self.y, radius, { color = colors.healing })
  end,
}

-- What the king's side gains by killing one.
tag "quarry" {
  on_death = function(self, killer)
    local king = run.is_royal(killer) and run.king()
    if not king then return end
    if math.random() < 0.02 * rank("vampire") then king:heal(1) end
    if math.random() < 0.07 * rank("skull") then
      king:blast {
        x = self.x,
        y = self.y,
        radius = upgrades.area(24),
        damage = 24,
        through_walls = true,
      }
      effects.sprite("shots/blast", self.x, self.y)
    end
  end,
}

-- Puts the king back where he fell, with all his upgrades.
entity "second_coming" {
  intangible = true,
  lifetime = 0.6,
  vars = { lives = 0 },
  on_death = function(self)
    local king = world:spawn("king", self.x, self.y, { lives = self.lives })
    local ranks = world.vars.ranks
    world.vars.ranks = { royal_staff = ranks.royal_staff }
    for name, taken in pairs(ranks) do
      for _ = rank(name) + 1, taken do
        upgrades.take(king, name)
      end
    end
    king:apply("reeling", king, 3)
    king:blast { radius = 160, damage = 150, knockback = 600, through_walls = true }
    effects.ring(self.x, self.y, 160, { color = colors.light, thickness = 12 })
    run.announce("Long live the king!", colors.gold, "revive")
  end,
}
