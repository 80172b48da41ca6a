-- A battle that uses the whole kit, and the corners of Lua where runs could differ. Its first
-- argument is the size of each army.
local SIZE = tonumber(args[1]) or 40

game {
  title = "Kit scene",
  start = "battle",
  vars = { score = 0, tally = {}, noise = 0 },
  bot = function(actions)
    actions.right = world.tick % 90 < 45
    actions.down = math.random()
    actions.fire = world.tick % 20 == 0
  end,
}

faction "red" { foes = { "blue", "hero" } }
faction "blue" { foes = { "red", "hero" } }
faction "hero" { foes = { "red", "blue" } }

status "burning" { duration = 1, max_stacks = 3, add = { regen = -1 } }
status "dazed" { duration = 0.2, set = { stunned = true } }
status "eager" { duration = 0.5, scale = { speed = 1.5, morale = 2 } }

entity "bolt" { radius = 3, speed = 300, contact_damage = 2, pierce = 1, lifetime = 1.5, bounce = 1 }
entity "spark" { radius = 2, speed = 250, contact_damage = 1, pierce = 0, chain = 2, lifetime = 1 }
entity "shell" {
  radius = 4,
  speed = 150,
  pierce = 0,
  contact_damage = 1,
  lifetime = 0.6,
  split = { into = "spark", count = 4 },
}

weapon "sword" { range = 22, cooldown = 0.5, damage = 2, knockback = 80, health_modifier = 4 }
weapon "staff" { range = 160, cooldown = 1, projectile = "bolt", inflicts = "burning" }
weapon "flail" { range = 30, cooldown = 1, arc = 2, damage = 2, inflicts = "dazed" }
weapon "lance" { range = 90, cooldown = 1.2, beam = 4, damage = 1 }
weapon "mortar" { range = 400, cooldown = 0.3, projectile = "shell", count = 3, pattern = "spiral" }

entity "coin" {
  radius = 3,
  move = "chase",
  lifetime = 4,
  on_pickup = function() world.vars.score = world.vars.score + 1 end,
}

tag "soldier" {
  radius = 6,
  max_health = 12,
  move = "chase",
  separation = 0.25,
  drops = { coin = 0.3 },
  vars = { morale = 1, grudges = {} },
  on_damage = function(self, amount, source)
    if source then self.grudges[source] = (self.grudges[source] or 0) + amount end
  end,
  on_death = function(self)
    local tally = world.vars.tally
    tally[self.kind] = (tally[self.kind] or 0) + 1
    for other, amount in pairs(self.grudges) do
      if other.alive then other:heal(amount * math.random()) end
    end
  end,
}

entity "levy" { tags = { "soldier" }, faction = "red", speed = 70 }
entity "legionary" {
  tags = { "soldier" },
  faction = "blue",
  timers = { rally = { every = 0.7, run = function(self) self:apply("eager") end } },
}
entity "bird" {
  faction = "red",
  max_health = 3,
  contact_damage = 1,
  move = { chase = 1, wander = 1, align = 1, cohere = 0.5, separate = 1 },
  acceleration = 200,
  on_update = function(self, dt)
    local wave = math.sin(self.age) ^ 2 + math.abs(self.vx) ^ 0.3 + math.ceil(-0.5)
    self.angle = math.min(wave * dt, math.atan2(self.vy, self.vx), math.max(-0, 0)) + self.x ^ 2 % 1
  end,
}
entity "blade" { attach = "turning", revolve = 3, contact_damage = 2, dies_with_owner = true }
entity "rock" { solid = true, width = 40, height = 120 }

entity "warden" {
  tags = { "soldier" },
  faction = "blue",
  radius = 16,
  max_health = 300,
  on_spawn = function(self) self:spawn("blade", self.x + 30, self.y) end,
  behaviour = {
    phase "stalk" {
      duration = 1.5,
      loop { wait(0.2, 0.4), times(2) { fire "mortar", wait(0.1) } },
    },
    phase "rage" {
      speed = 110,
      loop {
        function(self) self:tween("radius", math.random(12, 24), 0.4) end,
        together {
          { wait(0.3), function(self) self:blast { radius = 50, damage = 2 } end },
          choose { { spawn "legionary", wait(0.5) }, wait(0.2) },
        },
      },
    },
  },
}

entity "hero" {
  faction = "hero",
  max_health = 1e5,
  pickup_range = 120,
  flow_goal = true,
  on_update = function(self)
    self.vx, self.vy = 90 * input.value("right") - 40, 60 * input.value("down") - 30
    if input.pressed("fire") then self:fire("mortar") end
    for other in self:near("enemy", 30) do
      other:push_toward(self, -20)
    end
  end,
}

local ARMS = { sword = 3, staff = 1, flail = 1, lance = 1 }
local CAMP = { shape = "circle", radius = 12 * math.sqrt(SIZE) }
factory "reds" { entity = { levy = 4, bird = 1 }, count = SIZE, weapon = ARMS, place = CAMP }
factory "blues" { entity = "legionary", count = SIZE, weapon = ARMS, place = CAMP }
factory "wedge" { entity = "levy", count = 7, formation = { shape = "wedge", spacing = 16 } }
factory "waves" { behaviour = { loop { spawn "wedge", wait(2) } } }

state "battle" {
  simulates = true,
  vars = { seconds = 0 },
  enter = function()
    world:spawn("hero", 0, 120)
    world:spawn("reds", -CAMP.radius - 20, 0)
    world:spawn("blues", CAMP.radius + 20, 0)
    world:spawn("warden", 60, -90)
    world:spawn("waves", -200, -150)
    world:spawn("rock", 0, 0)
  end,
  update = function(self, dt)
    self.seconds = self.seconds + dt
    for kind, count in pairs(world.vars.tally) do
      world.vars.noise = (world.vars.noise * 31 + #kind * count) % 1009
    end
  end,
  draw = function() draw.text(world.vars.score, 640 + math.random(), 8) end,
}
