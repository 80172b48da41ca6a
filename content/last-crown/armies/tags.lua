-- What the fighters have in common.
local colors = require("lib.colors")
local run = require("lib.run")
local upgrades = require("lib.upgrades")

local TICKS_BETWEEN_NUMBERS = 4

tag "body" { radius = 6, separation = 0.3, shadow = true }
tag "shot" { radius = 3, pierce = 0, lifetime = 2, rotates = true, layer = "air" }

tag "foe" {
  tags = { "body", "quarry" },
  move = "chase",
  rehit = 0.9,
  on_hit = function(self)
    self:animate("attack")
    sound.play("clash", self.x, self.y, 0.25)
  end,
  on_damage = function(self, amount, source)
    local vars = world.vars
    if amount < 1 or not run.is_royal(source) then return end
    if math.abs(world.tick - vars.last_number) < TICKS_BETWEEN_NUMBERS then return end
    vars.last_number = world.tick
    effects.number(amount, self.x, self.y - 8, { size = 20 / run.zoom(), seconds = 0.5 })
    sound.play("hit", self.x, self.y, 0.7)
  end,
  on_death = function(self, killer)
    local is_royal = run.is_royal(killer)
    local tally = is_royal and "kills" or "infighting"
    world.vars[tally] = world.vars[tally] + 1
    if is_royal or math.random() < 0.3 + 0.2 * upgrades.rank("luck") then
      world:spawn("gem", self.x, self.y)
    end
    sound.play("death", self.x, self.y, is_royal and 0.7 or 0.3)
  end,
}

-- Later arrivals are tougher.
tag "drafted" {
  tags = { "foe" },
  on_spawn = function(self)
    for _ = 1, world.vars.seconds / 60 do
      self:apply("veteran")
    end
  end,
}

-- The rank and file, who can be charmed, flung, eaten and raised.
tag "soldier" { tags = { "drafted" }, drops = { corpse = 0.15, bread = 0.002, magnet = 0.0005 } }

tag "champion" {
  tags = { "drafted" },
  mass = 5,
  health_bar = true,
  drops = { big_gem = 2, bread = 0.3 },
}

tag "trojan" {
  faction = "trojans",
  on_death = function(self) effects.burst("trojan_death", self.x, self.y - 4) end,
}

tag "roman" {
  faction = "romans",
  on_death = function(self) effects.burst("roman_death", self.x, self.y - 4) end,
}

tag "skirmisher" { move = "keep_distance", standoff = 120 }

tag "giant" { mass = 400, ghost = true, contact_damage = 20, knockback = 260 }

tag "boss" {
  tags = { "foe", "giant" },
  vars = { title = "" },
  drops = { chest = 1, big_gem = 8, bread = 2 },
  on_spawn = function(self)
    self.target = run.king()
    run.announce(self.title, colors.danger, "boss_roar")
    music.play("boss")
    effects.shake(8, 0.8)
  end,
  on_death = function(self)
    world.vars.bosses = world.vars.bosses + 1
    run.announce(self.title .. " has fallen", colors.gold, "boss_death")
    if world:count("boss") == 0 then music.play("battle") end
    effects.burst("glory", self.x, self.y)
    effects.flash(colors.light, 0.5)
    effects.shake(14, 1)
    effects.hit_stop(0.2)
  end,
  timers = { hunt = { every = 1, run = function(self) self.target = run.king() end } },
}
