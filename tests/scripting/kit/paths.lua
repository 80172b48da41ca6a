local arena = require("tests.kit.arena")

--- A wall across the way from the origin to 200, 0. It ends at y = -50 and y = 150.
local function fence() return arena.wall(100, 50, 20, 200) end

--- A body of radius 8 goes round the fence by two tangents, two arcs and its end.
local ROUND_THE_FENCE = 2 * (math.sqrt(90 ^ 2 + 50 ^ 2 - 8 ^ 2) + 8 * 0.585) + 20

--- Four walls round 200, 0, with a door of this width in the left one.
local function room(door)
  for side = -1, 1, 2 do
    arena.wall(200, side * 108, 232, 16)
    arena.wall(92, side * (50 + door / 4), 16, 100 - door / 2)
  end
  arena.wall(308, 0, 16, 200)
end

local function goal(x, y) return world:spawn("dummy", x or 200, y or 0, { flow_goal = true }) end

local function is_short(length, shortest)
  assert(length > shortest - 0.5 and length < shortest * 1.1, length .. " for " .. shortest)
end

test("world:path with nothing in the way is its two ends", function(t)
  arena.open(t)
  t:equal({ world:path(0, 0, 30, 40) }, { { { x = 0, y = 0 }, { x = 30, y = 40 } }, 50 })
  t:equal(select(2, world:path(5, 5, 5, 5, 8)), 0)
end)

test("world:path goes round the nearer end of a wall, with room for the body", function(t)
  arena.open(t)
  fence()
  is_short(select(2, world:path(0, 0, 200, 0)), 2 * math.sqrt(90 ^ 2 + 50 ^ 2) + 20)
  local points, length = world:path(0, 0, 200, 0, 8)
  is_short(length, ROUND_THE_FENCE)
  t:equal({ points[1], points[#points] }, { { x = 0, y = 0 }, { x = 200, y = 0 } })
  local top = 0
  for _, point in ipairs(points) do
    top = math.min(top, point.y)
  end
  t:near(top, -58, 0.5)
end)

test("a door lets through a body that fits it exactly, and none that is larger", function(t)
  arena.open(t)
  room(16)
  assert(world:path(0, 70, 200, 70, 8))
  t:equal(world:path(0, 70, 200, 70, 8.1), nil)
end)

test("world:path sees at once a wall that comes, moves, grows or goes", function(t)
  arena.open(t)
  room(16)
  local function is_open() return world:path(0, 70, 200, 70, 4) ~= nil end
  local seen, plug = { is_open() }, arena.wall(92, 0, 16, 16)
  for _, change in ipairs({ { "y", 0 }, { "y", 20 }, { "height", 60 }, { "solid", false } }) do
    plug[change[1]] = change[2]
    table.insert(seen, is_open())
  end
  t:equal(seen, { true, false, true, false, true })
  plug.solid = true
  t:equal(is_open(), false)
  plug:remove()
  t:equal(is_open(), true)
end)

test("an end that a wall overlaps is moved clear, and one inside a wall has no way", function(t)
  arena.open(t)
  local wall = fence()
  local points = assert(world:path(0, 0, 88, 0, 8))
  t:near(points[#points].x, 82, 0.1)
  t:equal(world:path(0, 0, 100, 0, 8), nil)
  t:equal(world:path(92, 0, 0, 0, 8), nil)
  wall.flow_goal = true
  assert(world:path(0, 0, 100, 0, 8))
end)

test("a keep that can be touched has a way to it, however tight its place", function(t)
  arena.open(t)
  room(16)
  local keep = world:spawn("dummy", 108, 0, { flow_goal = true, solid = true })
  local e = world:spawn("hero", 0, 70)
  for _, x in ipairs({ 108, 92, 310 }) do
    keep.x, keep.radius = x, 14
    assert(world:path(0, 70, x, 0, 8), x)
    assert(e:path_distance(), x)
  end
end)

test("path_distance is the way round to the target or the nearest enemy", function(t)
  arena.open(t)
  local e = world:spawn("hero", 0, 0)
  t:equal(e:path_distance(), nil)
  goal()
  t:near(e:path_distance(), 200)
  fence()
  is_short(e:path_distance(), ROUND_THE_FENCE)
  e.ghost = true
  t:near(e:path_distance(), 200)
  e.ghost, e.target = false, goal(-300, 0)
  t:near(e:path_distance(), 300)
  e.target = nil
  room(8)
  t:equal(e:path_distance(), nil)
end)

test("asking for ways changes nothing", function(t)
  local function play(ask)
    arena.open(t)
    room(16)
    goal()
    local e = world:spawn("hero", 0, 70, { move = "chase" })
    for tick = 1, 200 do
      if ask then assert(e:path_distance() and world:path(tick, 200, 200, 0, 1 + tick % 8)) end
      t:ticks(1)
    end
    return t:hash()
  end
  t:equal(play(true), play(false))
end)

local SQUARE = { { x = 120, y = 0 }, { x = 120, y = 120 }, { x = 0, y = 120 } }

test("follow goes through each point, and stops at the last", function(t)
  arena.open(t)
  local e = world:spawn("hero", 0, 0, { move = "chase" })
  goal(-500, 0)
  e:follow(SQUARE)
  for position, point in ipairs(SQUARE) do
    t:near(e:path_distance(), 480 - 120 * position, 3)
    t:seconds(2)
    t:near(e:distance_to(point.x, point.y), 0, 2)
  end
  t:seconds(1)
  t:near(e:distance_to(0, 120) + e:path_distance(), 0)
  t:equal(#SQUARE, 3)
end)

test("follow takes another path, or none, part of the way along", function(t)
  arena.open(t)
  local e = world:spawn("hero", 0, 0)
  e:follow(SQUARE)
  t:seconds(1)
  e:follow({ { x = 60, y = -60 }, { x = 60, y = -60 }, { x = 60, y = -500 } })
  t:seconds(2)
  e:follow(nil)
  t:seconds(1)
  t:near(e:distance_to(60, -120), 0, 3)
  t:equal(e:path_distance(), nil)
end)

test("a follower that turns to chase finds its way round walls", function(t)
  arena.open(t)
  room(16)
  local e, other = world:spawn("hero", 0, 80), goal(200, 70)
  e:follow({ { x = 0, y = 60 } })
  t:seconds(1)
  e.move = "chase"
  t:wait_for(function() return e:distance_to(other) < 1 end)
end)

test("an entity in a follower's slot has none of its path", function(t)
  arena.open(t)
  local first = world:spawn("hero", 0, 0)
  first:follow(SQUARE)
  first:remove()
  t:ticks(2)
  local second = world:spawn("hero", 0, 0, { move = "path" })
  t:seconds(1)
  t:equal({ second.x, second.y }, { 0, 0 })
end)

local MANNERS = {
  { "plainly", {} },
  { "fast", { speed = 600 } },
  { "with separation", { separation = 0.25 } },
  { "with a turn_rate", { turn_rate = 3 } },
  { "with acceleration", { acceleration = 100 } },
  { "with all three", { separation = 0.25, turn_rate = 4, acceleration = 200, speed = 120 } },
}

for _, manner in ipairs(MANNERS) do
  for _, how in ipairs({ "follow world:path", "chase" }) do
    test(("five %s through a door %s"):format(how, manner[1]), function(t)
      arena.open(t)
      room(16)
      local centre = goal(130, -70)
      for i = 1, 5 do
        local e = world:spawn("hero", 70 - 17 * i, -90 + 7 * i, manner[2])
        e.move, e.radius = "chase", 6
        if how ~= "chase" then e:follow(world:path(e.x, e.y, centre.x, centre.y, e.radius)) end
      end
      t:wait_for(function()
        for e in world:each("hero") do
          if e:distance_to(centre) < 20 then e:remove() end
        end
        return world:count("hero") == 0
      end, 12)
    end)
  end

  test("a follower comes to rest at its last point " .. manner[1], function(t)
    arena.open(t)
    local e = world:spawn("hero", 0, 0, manner[2])
    e:follow(SQUARE)
    t:seconds(15)
    for _ = 1, 60 do
      t:ticks(1)
      t:near(e:distance_to(0, 120), 0, 1)
    end
  end)
end

test("a follower goes on after a save, a restore and a reload", function(t)
  local source = [[state "s" { simulates = true } entity "runner" { speed = 60 }]]
  t:game(source, "s")
  world:spawn("runner", 0, 0):follow(SQUARE)
  t:seconds(1)
  storage.suspend()
  t:ticks(1)
  local taken = t:snapshot()
  t:seconds(4)
  local hash = t:hash()
  t:restore(taken)
  t:seconds(4)
  t:equal(t:hash(), hash)
  t:start("s")
  storage.resume()
  t:ticks(1)
  t:near(world:first("runner"):path_distance(), 300, 3)
  t:edit("game.lua", "60", "120")
  assert(t:reload())
  t:seconds(2)
  t:near(world:first("runner"):distance_to(60, 120), 0, 8)
end)

test("bad arguments are refused, and leave a path as it was", function(t)
  arena.open(t)
  local e = world:spawn("hero", 0, 0) --[[@as any]]
  local ask = world.path --[[@as any]]
  e:follow(SQUARE)
  t:fails(function() ask(world, 0, 0, 10) end, "the far y")
  t:fails(function() ask(world, 0 / 0, 0, 10, 10) end, "x")
  t:fails(function() ask(world, 0, 0, math.huge, 10) end, "the far x")
  t:fails(function() ask(world, 0, 0, 10, 10, -1) end, "the radius")
  t:fails(function() e:follow("home") end, "the path")
  t:fails(function() e:follow({ 10, 20 }) end, "a point of the path")
  t:fails(function() e:follow({ { 10, 20 } }) end, "a point's x")
  t:fails(function() e:follow({ x = 10, y = 20 }) end, "not one point")
  t:fails(function() e:follow({ { x = 1, y = 0 / 0 }, { x = 1, y = 1 } }) end, "a point's y")
  t:near(e:path_distance(), 360)
end)

test("a solid shooter's shots leave it, and stop at another wall", function(t)
  arena.open(t, [[weapon "gun" { projectile = "bolt", range = 300, cooldown = 10 }]])
  local victim = world:spawn("dummy", 200, 0)
  local tower = world:spawn("hero", 0, 0, { solid = true, width = 40, height = 40, weapon = "gun" })
  t:seconds(1)
  t:equal(victim.health, 90)
  fence()
  tower:shoot({ projectile = "bolt", aim = 0 })
  t:seconds(1)
  t:equal({ victim.health, world:count("bolt") }, { 90, 0 })
end)

for _, move in ipairs({ "arrive", "pursue", "keep_distance", "orbit" }) do
  test(move .. " goes round walls, even from within its standoff", function(t)
    for _, x in ipairs({ 0, 80 }) do
      arena.open(t)
      fence()
      local other = goal(120, 0)
      local e = world:spawn("hero", x, 0, { move = move, standoff = 50 })
      t:wait_for(
        function() return e:distance_to(other) < 55 and not world:wall_between(e.x, e.y, 120, 0) end,
        8
      )
    end
  end)
end

--- Those that come to the goal are removed, so that they do not block the door.
local CROWD = [[
entity "walker" {
  faction = "us", radius = 5, speed = 80, move = "chase", separation = 0.25,
  on_update = function(self) if self:distance_to(200, 70) < 30 then self:remove() end end,
}]]

local function crowd(t, count)
  arena.open(t, CROWD)
  room(16)
  goal(200, 70)
  for i = 0, count - 1 do
    world:spawn("walker", 60 - 11 * math.floor(i / 20), 11 * (i % 20) - 150)
  end
end

test("a crowd gets through a door of one tile, and none through a wall", function(t)
  crowd(t, 300)
  local was_inside = {}
  t:wait_for(function()
    for e in world:each("walker") do
      local is_inside = math.abs(e.x - 200) < 100 and math.abs(e.y) < 100
      assert(was_inside[e] or not is_inside or e:distance_to(100, 0) < 16)
      was_inside[e] = is_inside
    end
    return world:count("walker") == 0
  end, 40)
end)

test("restores change nothing while a crowd walks and walls change", function(t)
  local function play(restores)
    crowd(t, 100)
    local hashes = {}
    for step = 1, 40 do
      if step % 5 == 0 then arena.wall(200 - 5 * step, step * 37 % 100 - 30, 12, 30) end
      if restores then
        local taken = t:snapshot()
        arena.wall(92, 0, 16, 16)
        t:ticks(3)
        t:restore(taken)
      end
      t:ticks(7)
      hashes[step] = t:hash()
    end
    return hashes
  end
  t:equal(play(true), play(false))
end)
