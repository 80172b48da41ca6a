-- The horde with one part of the kit at work on every entity.
local scene = require("scene")

local scenes, horde_of = {}, scene.horde_of

local function nothing() end

for _, way in ipairs({ "flee", "arrive", "pursue", "orbit", "keep_distance", "wander" }) do
  scenes[way] = function() return horde_of({ move = way, standoff = 100 }) end
end

function scenes.flock()
  return horde_of({ move = { chase = 1, align = 1, cohere = 0.5, separate = 1 }, flock_range = 32 })
end

function scenes.facing()
  return horde_of({ move = "chase", face = "motion", acceleration = 200, turn_rate = 3 })
end

function scenes.mass()
  entity "heavy" { tags = { "grunt" }, move = "chase", mass = 10 }
  return horde_of(
    { move = "chase" },
    { kind = function(i) return i % 20 == 0 and "heavy" or "walker" end }
  )
end

function scenes.walls()
  entity "wall" { solid = true, width = 120, height = 16 }
  entity "column" { solid = true, radius = 24 }
  status "slow" { duration = 60, scale = { speed = 0.8 } }
  local chosen = horde_of({ move = "chase" }, { each = function(grunt) grunt:apply("slow") end })
  local enter = chosen.enter
  function chosen.enter()
    enter()
    for i = 1, math.ceil(scene.n / 500) do
      world:spawn(
        i % 2 == 0 and "wall" or "column",
        math.random() * scene.side,
        math.random() * scene.side
      )
    end
    world:first("beacon").vx = 30
  end
  return chosen
end

function scenes.burning()
  status "burn" { duration = 60, add = { regen = -2 } }
  return horde_of({ move = "chase" }, { each = function(grunt) grunt:apply("burn") end })
end

function scenes.steps()
  return horde_of({ move = "chase", behaviour = { loop { wait(0.2, 0.8), nothing } } })
end

function scenes.timers()
  local function stagger(grunt) grunt:start_timer("beat", math.random() / 2) end
  return horde_of(
    { move = "chase", timers = { beat = { every = 0.5, run = nothing } } },
    { each = stagger }
  )
end

function scenes.tweens()
  return horde_of({ move = "chase" }, { each = function(grunt) grunt:tween("scale", 2, 60) end })
end

-- Half as many bullets as the horde has enemies.
local function bullets(behaviour)
  entity "bullet" {
    faction = "crown",
    radius = 3,
    speed = 200,
    contact_damage = 1,
    pierce = math.huge,
    behaviour = behaviour,
  }
  entity "mark" { tags = { "grunt" } }
  return {
    enter = function()
      for i = 1, scene.n / 2 + scene.n / 100 do
        world:spawn(
          i <= scene.n / 2 and "bullet" or "mark",
          math.random() * scene.side,
          math.random() * scene.side,
          { angle = i }
        )
      end
    end,
  }
end

local function halt(self)
  self.vx, self.vy = 0, 0
end

local function turn(self) self:launch(self.angle + 1) end

-- Each stops, turns and goes on.
function scenes.bullets() return bullets({ loop { turn, wait(0.2, 0.6), halt, wait(0.1, 0.3) } }) end

-- The same, as a function with a helper that waits.
function scenes.waiting()
  local function dash(self, legs)
    for _ = 1, legs do
      turn(self)
      wait(0.2, 0.6)
      halt(self)
      wait(0.1, 0.3)
    end
  end
  return bullets(function(self)
    while true do
      dash(self, 3)
    end
  end)
end

-- Each wakes on every tick.
function scenes.restless()
  return bullets(function(self)
    for age = 1, math.huge do
      self.vy = self.vy + age % 3 - 1
      wait(0)
    end
  end)
end

local function skirmish(fields)
  entity "rival" { tags = { "grunt" }, faction = "crown", move = "chase" }
  fields.move = "chase"
  return horde_of(
    fields,
    { shots = 0, kind = function(i) return i % 10 == 0 and "rival" or "walker" end }
  )
end

function scenes.melee()
  weapon "sword" { range = 24, cooldown = 1, damage = 1, arc = 2, knockback = 20 }
  return skirmish({ weapon = "sword" })
end

function scenes.projectiles()
  entity "dart" {
    radius = 2,
    speed = 300,
    contact_damage = 1,
    pierce = 0,
    chain = 1,
    lifetime = 0.5,
    move = "chase",
    turn_rate = 6,
  }
  weapon "bow" { range = 24, cooldown = 2, projectile = "dart" }
  return skirmish({ weapon = "bow" })
end

function scenes.parts()
  entity "part" { radius = 2, attach = "fixed", revolve = 3, dies_with_owner = true }
  return horde_of({
    move = "chase",
    on_spawn = function(self) self:spawn("part", self.x + 10, self.y) end,
  })
end

function scenes.formations()
  entity "walker" { tags = { "grunt" }, move = "chase" }
  factory "squad" { entity = "walker", count = 20, formation = { shape = "wedge", spacing = 17 } }
  return {
    enter = function()
      local overrides = { target = world:spawn("beacon", scene.centre, scene.centre) }
      for _ = 1, scene.n / 20 do
        world:spawn("squad", math.random() * scene.side, math.random() * scene.side, overrides)
      end
    end,
  }
end

function scenes.pickups()
  entity "gem" { radius = 3, move = "chase", speed = 100, on_pickup = nothing }
  return horde_of(
    { move = "chase", pickup_range = 30 },
    { is_free = true, kind = function(i) return i % 100 == 0 and "walker" or "gem" end }
  )
end

return scenes
