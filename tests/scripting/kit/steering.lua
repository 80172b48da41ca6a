local arena = require("tests.kit.arena")

--- A mover at the origin, and an enemy 200 to its right.
local function pair(t, fields)
  arena.open(t)
  return world:spawn("hero", 0, 0, fields), world:spawn("dummy", 200, 0)
end

local function is_at(t, e, x, y, tolerance)
  t:near(e.x, x, tolerance or 0.1)
  t:near(e.y, y, tolerance or 0.1)
end

test("chase heads for the nearest enemy in sight, or for its target", function(t)
  local e = pair(t, { move = "chase", sight = 100 })
  t:seconds(1)
  is_at(t, e, 0, 0)
  e.sight = 300
  t:seconds(1)
  is_at(t, e, 60, 0)
  e.target = world:spawn("hero", 60, 900)
  t:seconds(1)
  is_at(t, e, 60, 60)
  e.target:kill()
  t:seconds(4)
  is_at(t, e, 200, 0)
end)

for _, case in ipairs({
  { "flee", { move = "flee" }, -300, 0 },
  { "arrive", { move = "arrive", standoff = 50 }, 150, 0 },
  { "arrive never backs off", { move = "arrive", standoff = 300 }, 0, 0 },
  { "keep_distance closes", { move = "keep_distance", standoff = 100 }, 100, 0 },
  { "keep_distance backs off", { move = "keep_distance", standoff = 300 }, -100, 0 },
  { "forward", { move = "forward", angle = math.pi / 2 }, 0, 300 },
  { "weights blend", { move = { flee = 0.75, chase = 0.25 } }, -150, 0 },
  { "a blend keeps to its speed", { move = { flee = 9, forward = 1 } }, -300, 0 },
}) do
  test("steering: " .. case[1], function(t)
    local e = pair(t, case[2])
    t:seconds(5)
    is_at(t, e, case[3], case[4])
  end)
end

test("pursue catches a runner sooner than chase", function(t)
  local function ticks_to_catch(move)
    local e, runner = pair(t, { move = move, speed = 100 })
    runner.vy = 70
    return t:wait_for(function() return e:distance_to(runner) < 16 end)
  end
  t:equal(ticks_to_catch("pursue") < ticks_to_catch("chase") - 20, true)
end)

test("orbit circles at the standoff, clockwise unless its weight is negative", function(t)
  for _, weight in ipairs({ 1, -1 }) do
    local e, centre = pair(t, { move = { orbit = weight }, standoff = 200 })
    t:seconds(5)
    t:near(e:distance_to(centre), 200, 2)
    t:near(centre:angle_to(e), -weight * (math.pi - 1.5), 0.02)
  end
end)

test("wander keeps its speed, and each goes its own way", function(t)
  local e = pair(t, { move = "wander" })
  local other = world:spawn("hero", 0, 0, { move = "wander" })
  t:ticks(1)
  local course = math.atan2(e.vy, e.vx)
  t:seconds(3)
  t:near(math.sqrt(e.vx ^ 2 + e.vy ^ 2), 60)
  t:equal({ e:distance_to(other) > 5, math.atan2(e.vy, e.vx) ~= course }, { true, true })
end)

for move, velocity in pairs({ align = { 0, 1 }, cohere = { 1, 0 }, separate = { -1, 0 } }) do
  test(move .. " heeds allies in range, and nobody else", function(t)
    local e = pair(t, { move = move })
    world:spawn("hero", 20, 0, { vy = 60 })
    world:spawn("hero", 0, 200, { vx = 60 })
    world:spawn("dummy", 0, -20, { vx = -60 })
    t:ticks(1)
    local speed = math.sqrt(e.vx ^ 2 + e.vy ^ 2)
    t:near(e.vx / speed, velocity[1])
    t:near(e.vy / speed, velocity[2])
  end)
end

test("acceleration and turn_rate limit how fast its course changes", function(t)
  local e = pair(t, { move = "chase", acceleration = 30 })
  t:seconds(1)
  t:near(e.vx, 30)
  e = pair(t, { move = "chase", turn_rate = 1, vy = 60 })
  t:seconds(0.5)
  t:near(math.atan2(e.vy, e.vx), math.pi / 2 - 0.5)
end)

test("facing follows motion, a target or a spin", function(t)
  for _, case in ipairs({
    { { face = "motion", vy = 10 }, math.pi / 2 },
    { { face = "target", angle = 2 }, 0 },
    { { face = "target", angle = 2, turn_rate = 0.5 }, 1.5 },
    { { spin = 2 }, 2 },
    { { vy = 10 }, 0 },
  }) do
    local e = pair(t, case[1])
    t:seconds(1)
    t:near(e.angle, case[2])
  end
end)

test("knockback fades, and mass divides it", function(t)
  local light, heavy = pair(t)
  heavy.mass = 10
  light:push(0, 600)
  heavy:push_toward(light, -600)
  t:seconds(2)
  is_at(t, light, 0, 80, 0.5)
  is_at(t, heavy, 208, 0, 0.5)
end)

test("a boss shoves a crowd and is not shoved by it", function(t)
  arena.open(t)
  local boss = world:spawn("hero", 0, 0, { radius = 30, mass = 1000, separation = 0.5, vx = 60 })
  for n = 0, 24 do
    world:spawn("dummy", 60 + n % 5 * 16, math.floor(n / 5) * 16 - 30, { separation = 0.5 })
  end
  t:seconds(2)
  is_at(t, boss, 120, 0, 2)
  t:equal(boss:nearest("enemy", 25), nil)
end)

test("nothing tunnels through a thin wall, however it is moved", function(t)
  arena.open(t)
  arena.wall(0, 0, 1, 2e6)
  local movers = {}
  for n = 1, 200 do
    local fields = { radius = math.random(12), separation = 1 }
    if n % 2 == 0 then
      fields.vx, fields.vy = 10 ^ (1 + math.random() * 5), math.random(-500, 500)
    end
    movers[n] = world:spawn("hero", -20, 0, fields)
    movers[n]:push(10 ^ math.random(6), 0)
  end
  for _ = 1, 60 do
    t:ticks(1)
    for _, e in ipairs(movers) do
      t:equal(e.x <= -e.radius, true, "x is " .. e.x)
    end
  end
end)

test("bodies slide along boxes and round circles; a ghost passes", function(t)
  arena.open(t, 'entity "feeler" { on_wall = function(self) note("wall") self:remove() end }')
  arena.wall(50, 0, 20, 400)
  world:spawn("wall", 50, 1000, { radius = 20 })
  local slider = world:spawn("hero", 0, 0, { vx = 60, vy = 30 })
  local ghost = world:spawn("hero", 0, 0, { vx = 60, ghost = true })
  local rounder = world:spawn("hero", 0, 1015, { vx = 60 })
  world:spawn("feeler", 0.5, 0, { vx = 60 })
  t:seconds(2)
  is_at(t, slider, 32, 60, 0.5)
  is_at(t, ghost, 120, 0)
  t:near(rounder.y, 1028, 1)
  t:equal({ rounder.x > 80, arena.log() }, { true, "wall@31" })
end)

local function horde_arrives(t, goal, x, y, seconds)
  for n = 1, 20 do
    world:spawn("dummy", x + n % 4, y + n % 5, { move = "chase", speed = 240, separation = 0.3 })
  end
  t:wait_for(function()
    for e in world:each("dummy") do
      if e:distance_to(goal) < 20 then e:kill() end
    end
    return world:count("dummy") == 0
  end, seconds)
end

test("a horde finds its way out of a U, but only to a flow_goal", function(t)
  arena.open(t)
  arena.wall(100, 0, 20, 320)
  arena.wall(0, -150, 200, 20)
  arena.wall(0, 150, 200, 20)
  local goal = world:spawn("hero", 300, 0)
  t:fails(function() horde_arrives(t, goal, 0, 0, 5) end, "did not happen")
  goal.flow_goal = true
  horde_arrives(t, goal, 0, 0, 6)
end)

test("a horde finds its way through a maze, and follows when a wall goes", function(t)
  arena.open(t)
  local maze =
    { "#########", "#   #   #", "### # # #", "#   # # #", "# ### # #", "#     # #", "#########" }
  local door
  for row, line in ipairs(maze) do
    for column in line:gmatch("()#") do
      local wall = arena.wall(column * 48, row * 48, 48, 48)
      door = row == 2 and column == 5 and wall or door
    end
  end
  local goal = world:spawn("hero", 8 * 48, 6 * 48, { flow_goal = true })
  horde_arrives(t, goal, 96, 96, 8)
  door:kill()
  horde_arrives(t, goal, 96, 96, 3.5)
end)

local function squad(t, shape, count)
  arena.open(
    t,
    ([[factory "squad" { entity = "dummy", count = %d,
    formation = { shape = "%s", spacing = 20, leader = "hero" } }]]):format(count, shape)
  )
  local members = world:spawn("squad")
  return table.remove(members, 1), members
end

test("a ring, a wedge and a line hold their places behind a moving leader", function(t)
  for shape, places in pairs({
    ring = { 20, 0, 0, 20, -20, 0, 0, -20 },
    wedge = { -20, -10, -20, 10, -40, -20, -40, 0 },
    line = { 0, 20, 0, -20, 0, 40, 0, -40 },
  }) do
    local leader, members = squad(t, shape, 4)
    leader.vx = 30
    t:seconds(2)
    for rank, member in ipairs(members) do
      is_at(t, member, 60 + places[2 * rank - 1], places[2 * rank], 1)
    end
  end
end)

test("the last member fills a gap, and the first succeeds the leader", function(t)
  local leader, members = squad(t, "wedge", 5)
  local x, y = members[1].x, members[1].y
  members[1]:kill()
  t:seconds(3)
  is_at(t, members[5], x, y)
  leader:kill()
  members[4]:kill()
  t:ticks(1)
  t:equal({ #members[5]:followers(), members[2].leader == members[5] }, { 2, true })
end)

test("members of a disbanded formation move by themselves again", function(t)
  local leader, members = squad(t, "ring", 1)
  leader:form({})
  members[1].vy = 60
  t:seconds(1)
  t:equal(members[1].leader, nil)
  is_at(t, members[1], 20, 60)
end)

test("a formation still closes its ranks after a reload and a restore", function(t)
  local _, members = squad(t, "line", 4)
  t:ticks(5)
  local taken = t:snapshot()
  local function lose_one()
    members[2]:kill()
    t:seconds(2)
    return t:hash()
  end
  local expected = lose_one()
  t:restore(taken)
  t:reload()
  members = world:first("hero"):followers()
  t:equal(lose_one(), expected)
end)
