local arena = require("tests.kit.arena")

test("parts are held at an offset, turn with their owner, or trail it", function(t)
  arena.open(t, 'entity "part" {}')
  local owner = world:spawn("hero")
  local fixed, turning =
    owner:spawn("part", 10, 0, { attach = "fixed" }),
    owner:spawn("part", 10, 0, { attach = "turning" })
  local tail = owner:spawn("part", 0, -20, { attach = "trailing" })
  local tip = tail:spawn("part", 0, -40, { attach = "trailing" })
  owner.vy, owner.angle = 60, math.pi / 2
  t:seconds(1)
  for part, place in pairs({ [fixed] = { 10, 60 }, [turning] = { 0, 70 }, [tip] = { 0, 20 } }) do
    t:near(part:distance_to(place[1], place[2]), 0, 0.01)
  end
  t:equal({ tip.faction, tip.owner == tail, #owner:owned() }, { "us", true, 3 })
end)

test("dies_with_owner runs down a chain in one tick, and other parts stay", function(t)
  arena.open(t, 'entity "part" { dies_with_owner = true, on_death = says "part" }')
  local owner = world:spawn("hero")
  owner:spawn("part"):spawn("part")
  local free = owner:spawn("dummy")
  owner:kill()
  t:ticks(1)
  t:equal({ arena.log(), free.faction, free.owner }, { "part@0 part@0", "them" })
end)

test("parts share their owner's health", function(t)
  arena.open(t, 'entity "pillar" { shares_health = true, dies_with_owner = true }')
  local core = world:spawn("dummy")
  local a, b = core:spawn("pillar"), core:spawn("pillar", 0, 0, { damage_taken = 0.5 })
  t:equal({ a:damage(30), b:damage(20), b:heal(5) }, { 30, 10, 5 })
  t:equal({ core.health, a.health, b.max_health }, { 65, 65, 100 })
  a:damage(65)
  t:ticks(1)
  t:equal(world:count(), 0)
end)

test("drops are whole numbers that average what was asked", function(t)
  arena.open(
    t,
    [[entity "gem" {} entity "coin" {}
    entity "pot" { drops = { gem = 0.25, coin = 2 } }]]
  )
  for _ = 1, 400 do
    world:spawn("pot"):kill()
  end
  world:spawn("pot"):remove()
  t:ticks(1)
  t:equal(world:count("coin"), 800)
  t:near(world:count("gem"), 100, 30)
end)

test("a pick-up in range flies to a collector, and is taken once", function(t)
  arena.open(
    t,
    [[entity "gem" { radius = 2, move = "chase", speed = 120,
    on_pickup = function(_, collector) note(collector.kind) end }]]
  )
  world:spawn("hero", 0, 0, { pickup_range = 80 })
  world:spawn("hero", 0, 0, { pickup_range = 80 })
  world:spawn("dummy", 200, 0)
  local near, far = world:spawn("gem", 69, 0), world:spawn("gem", 200, 0)
  t:seconds(1)
  t:equal({ near.alive, far.x, arena.log() }, { false, 200, "hero@30" })
end)
