local arena = require("tests.kit.arena")
local dummies, healths = arena.dummies, arena.healths

test("a weapon passes over what is hidden, at its full rate", function(t)
  arena.open(t, [[weapon "w" { damage = 1, cooldown = 0.1 }]])
  arena.wall(20, 0, 2, 100)
  local pair = dummies(40, 0, -80, 0)
  world:spawn("hero", 0, 0, { weapon = "w", target = pair[1] })
  t:seconds(1)
  t:equal(healths(pair), { 100, 90 })
end)

test("a weapon with nothing that it can hit stays ready", function(t)
  arena.open(t, [[weapon "w" { damage = 1, on_fire = says "x" }]])
  local wall = arena.wall(20, 0, 2, 100)
  dummies(40, 0)
  world:spawn("hero", 0, 0, { weapon = "w" })
  t:ticks(100)
  wall:remove()
  t:ticks(1)
  t:equal(arena.log(), "x@100")
end)

test("a weapon does not aim a shot through a gap that is too narrow for it", function(t)
  arena.open(
    t,
    [[entity "ball" { radius = 6, speed = 600, pierce = 0 }
      weapon "w" { damage = 1, projectile = "ball" }]]
  )
  arena.wall(20, 24, 2, 40)
  arena.wall(20, -24, 2, 40)
  local pair = dummies(50, 0, -90, 0)
  world:spawn("hero", 0, 0, { weapon = "w" })
  t:ticks(30)
  t:equal(healths(pair), { 100, 99 })
end)

for prefer, expected in pairs({ nearest = 1, weakest = 2, strongest = 3 }) do
  for _, automatic in ipairs({ true, false }) do
    test(("prefer = %s, automatic = %s"):format(prefer, automatic), function(t)
      local source = [[weapon "w" { prefer = %q, automatic = %s, attack = function(_, target)
        world.vars.log = target
      end }]]
      arena.open(t, source:format(prefer, automatic))
      arena.wall(-20, 0, 2, 100)
      -- After the first three: two that tie but are further, two hidden, and two out of range.
      local group = dummies(20, 0, 40, 0, 60, 0, 0, 70, 0, 80, -40, 0, -60, 0, 200, 0, 300, 0)
      for position, health in ipairs({ 50, 20, 80, 20, 80, 1, 99, 1, 99 }) do
        group[position].health = health
      end
      world:spawn("dummy", 30, 0, { max_health = math.huge })
      local hero = world:spawn("hero", 0, 0, { weapon = "w" })
      if not automatic then hero:try_fire("w") end
      t:ticks(1)
      assert(world.vars.log == group[expected])
      hero.target = group[5]
      t:ticks(60)
      if not automatic then hero:try_fire("w") end
      assert(world.vars.log == group[5])
    end)
  end
end

test("prefer = furthest picks the one with the least way left, round walls", function(t)
  arena.open(
    t,
    [[entity "gate" { flow_goal = true }
      weapon "w" { prefer = "furthest", range = 500, damage = 1, through_walls = true }]]
  )
  arena.wall(30, 0, 4, 400)
  local gate, group = world:spawn("gate"), dummies(60, 0, -150, 0, -250, 0, -290, 0)
  for position = 1, 3 do
    group[position].move, group[position].target = "chase", gate
  end
  t:ticks(2)
  world:spawn("hero", -300, 0, { weapon = "w" })
  t:ticks(1)
  t:equal(healths(group), { 100, 99, 100, 100 })
end)
