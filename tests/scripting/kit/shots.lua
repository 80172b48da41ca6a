local arena = require("tests.kit.arena")

local function shoot(projectile, fields, angle)
  return world:spawn("hero"):shoot({ projectile = projectile, aim = angle or 0, set = fields })
end

local function velocity(shot)
  return { math.floor(shot.vx * 100 + 0.5) / 100, math.floor(shot.vy * 100 + 0.5) / 100 }
end

local SLOPE = math.atan2(4, 3)

test("a finite pierce hits each victim once, unless something sets rehit", function(t)
  arena.open(
    t,
    [[tag "slow" { radius = 1, speed = 0, contact_damage = 1, pierce = 9 }
      entity "lance" { tags = "slow" }
      entity "drill" { tags = "slow", rehit = 0.5 }
      status "spinning" { duration = 9, set = { rehit = 0.5 } }]]
  )
  local function damage_by(projectile, fields, status)
    local dummy, shot = world:spawn("dummy"), shoot(projectile, fields)
    if status then shot:apply(status) end
    t:ticks(100)
    local damage = 100 - dummy.health
    dummy:remove()
    shot:remove()
    return damage
  end
  t:equal(damage_by("lance"), 1)
  t:equal(damage_by("drill"), 4)
  t:equal(damage_by("lance", { rehit = 0.5 }), 4)
  t:equal(damage_by("lance", nil, "spinning"), 4)
  t:equal(damage_by("lance", { pierce = math.huge }), 4)
end)

test("a bouncing shot hits a solid victim once", function(t)
  arena.open(t)
  local tower = world:spawn("dummy", 100, 0, { solid = true, width = 40, height = 40 })
  arena.wall(-100, 0, 10, 100)
  shoot("bolt", { pierce = 5, bounce = 9 })
  t:seconds(2)
  t:equal(tower.health, 90)
end)

test("a shot follows its speed when that is set, reset or tweened", function(t)
  arena.open(t)
  local shot = shoot("bolt", nil, SLOPE)
  shot.speed = 50
  t:equal(velocity(shot), { 30, 40 })
  shot:reset("speed")
  t:equal(velocity(shot), { 360, 480 })
  shot:tween("speed", 100, 1)
  t:ticks(30)
  t:equal(velocity(shot), { 210, 280 })
end)

for name, fields in pairs({
  plain = {},
  spinning = { spin = 3 },
  homing = { move = "chase" },
  accelerating = { move = "chase", acceleration = 6000 },
}) do
  test(("a %s shot keeps its course through a speed of 0"):format(name), function(t)
    arena.open(t)
    local shot = shoot("bolt", fields, SLOPE)
    shot.speed = 0
    t:ticks(20)
    t:equal(velocity(shot), { 0, 0 })
    t:restore(t:snapshot())
    shot.speed = 50
    t:ticks(2)
    t:equal(velocity(shot), { 30, 40 })
  end)
end

test("a shot that is fired at a speed of 0 sets off the way that it was aimed", function(t)
  arena.open(t)
  local shot = shoot("bolt", { speed = 0 }, SLOPE)
  shot:tween("speed", 50, 0.5)
  t:seconds(1)
  t:equal(velocity(shot), { 30, 40 })
end)

test("a status scales a shot's velocity, and comes off", function(t)
  arena.open(t, [[status "slow" { scale = { speed = 0.5 } } status "held" { set = { speed = 0 } }]])
  local shot = shoot("bolt")
  shot:launch(SLOPE, 100)
  shot:apply("slow")
  t:equal(velocity(shot), { 30, 40 })
  shot:apply("held")
  t:equal(velocity(shot), { 0, 0 })
  t:seconds(2)
  t:equal(velocity(shot), { 60, 80 })
end)

test("a phase and a live edit change how fast a shot flies", function(t)
  arena.open(
    t,
    [[entity "dart" { pierce = 0, speed = 500, behaviour = {
      phase "out" { duration = 0.1 }, phase "on" { speed = 50 },
    } }]]
  )
  local shot = shoot("dart", nil, SLOPE)
  t:ticks(10)
  t:equal(velocity(shot), { 30, 40 })
  t:edit("game.lua", "speed = 50 }", "speed = 5 }")
  assert(t:reload())
  t:equal(velocity(shot), { 3, 4 })
end)

test("speed does not move a shot at rest, or overrule a velocity given with it", function(t)
  arena.open(t)
  local resting = world:spawn("bolt", 0, 0, { speed = 50 })
  local moving = world:spawn("bolt", 0, 0, { vx = 7, speed = 50, vy = 9 })
  t:equal({ velocity(resting), velocity(moving) }, { { 0, 0 }, { 7, 9 } })
end)
