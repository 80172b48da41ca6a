local arena = require("tests.kit.arena")
local dummies, healths = arena.dummies, arena.healths

--- A thin wall down x = 0, a hero to its left, and a dummy on each side.
local function stand_off(t, source, fields)
  arena.open(t, source)
  arena.wall(0, 0, 2, 400)
  return world:spawn("hero", -40, 0, fields), dummies(-12, 0, 12, 0)
end

for name, fields in pairs({
  ["an arc"] = "arc = 3",
  ["an area"] = "area = 50",
  ["a wide beam"] = "beam = 60",
  ["a big shot"] = 'projectile = "ball"',
}) do
  for _, through in ipairs({ false, true }) do
    test(("%s with through_walls = %s"):format(name, through), function(t)
      local source = [[entity "ball" { radius = 20, speed = 300, pierce = 5 }
        weapon "w" { damage = 1, cooldown = 9, %s, through_walls = %s }]]
      local _, pair = stand_off(t, source:format(fields, through), { weapon = "w" })
      t:seconds(1)
      t:equal(healths(pair), { 99, through and 99 or 100 })
    end)
  end
end

test("blast, slash, beam and shoot stop at a wall unless told otherwise", function(t)
  local hero, pair = stand_off(t)
  for _, through in ipairs({ false, true }) do
    local hits = through and 2 or 1
    t:equal(hero:blast({ radius = 99, through_walls = through }), hits)
    t:equal(hero:slash({ range = 99, aim = 0, through_walls = through }), hits)
    t:equal({ hero:beam({ range = 99, aim = 0, width = 40, through_walls = through }) }, {
      hits,
      through and 59 or -1,
      0,
    })
    hero:shoot({ projectile = "bolt", aim = 0, offset = 50, through_walls = through })
    t:ticks(10)
    t:equal(pair[2].health, through and 90 or 100)
  end
end)

test("a blast beyond a wall does nothing, and one on or in it reaches the near side", function(t)
  local hero, pair = stand_off(t)
  local function hits_at(x) return hero:blast({ x = x, y = 30, radius = 60, damage = 1 }) end
  t:equal({ hits_at(-5), hits_at(-1), hits_at(0.5), hits_at(5) }, { 1, 1, 1, 0 })
  t:equal(healths(pair), { 97, 100 })
end)

test("a beam's width does not reach through a wall beside it", function(t)
  arena.open(t)
  arena.wall(100, 10, 100, 2)
  local pair = dummies(100, 20, 100, -20)
  world:spawn("hero"):beam({ range = 200, aim = 0, width = 60, damage = 1 })
  t:equal(healths(pair), { 100, 99 })
end)

test("a blast hits exactly those that can_see says, among random walls", function(t)
  arena.open(t)
  local function anywhere() return math.random() * 400 - 200 end
  for _ = 1, 30 do
    arena.wall(anywhere(), anywhere(), math.random(2, 40), math.random(2, 40))
  end
  local hero, crowd = world:spawn("hero"), {}
  for position = 1, 200 do
    crowd[position] = world:spawn("dummy", anywhere(), anywhere())
  end
  for _ = 1, 20 do
    hero.x, hero.y = anywhere(), anywhere()
    hero:blast({ radius = 1000, damage = 1 })
    for _, dummy in ipairs(crowd) do
      t:equal(dummy:heal(1) == 1, hero:can_see(dummy))
    end
  end
end)

test("a solid victim does not hide itself, nor a solid attacker block itself", function(t)
  arena.open(
    t,
    [[weapon "jab" { damage = 1 } weapon "bomb" { damage = 1, area = 60 }
      entity "turret" { attach = "fixed" }]]
  )
  local box = { solid = true, width = 40, height = 40 }
  local hero, tower = world:spawn("hero", 0, 0, box), world:spawn("dummy", 80, 0, box)
  local behind = world:spawn("dummy", 110, 0)
  for _, attacker in ipairs({ hero, hero:spawn("turret") }) do
    attacker:fire("jab", tower)
    attacker:fire("bomb", tower)
    attacker:slash({ range = 200, aim = 0, damage = 1 })
    attacker:beam({ range = 200, aim = 0, damage = 1 })
  end
  t:equal(healths({ tower, behind }), { 92, 100 })
end)

test("a wall that a blast breaks still shelters from it", function(t)
  arena.open(t)
  local door = world:spawn("dummy", 30, 0, { solid = true, health = 1 })
  local behind = world:spawn("dummy", 60, 0)
  world:spawn("hero"):blast({ radius = 99, damage = 5 })
  t:equal(healths({ door, behind }), { 0, 100 })
end)

test("bodies that touch across a wall do not hit, unless the attacker is a ghost", function(t)
  local hero, pair = stand_off(t, "", { contact_damage = 1, radius = 60, attach = "fixed" })
  t:ticks(1)
  t:equal(healths(pair), { 99, 100 })
  hero.ghost = true
  t:ticks(1)
  t:equal(healths(pair), { 99, 99 })
end)

test("a ghost in a wall can be hit where it sticks out", function(t)
  arena.open(t)
  arena.wall(100, 0, 100, 100)
  local pair = dummies(55, 0, 100, 0)
  pair[1].ghost, pair[2].ghost = true, true
  world:spawn("hero"):blast({ radius = 200, damage = 1 })
  t:equal(healths(pair), { 99, 100 })
end)

test("a part that is held out beyond a wall does not hit there", function(t)
  local hero, pair = stand_off(t, [[entity "blade" { attach = "fixed", contact_damage = 1 }]])
  local blade = hero:spawn("blade", 20, 0)
  t:ticks(1)
  t:equal(pair[2].health, 100)
  blade.ghost = true
  t:ticks(1)
  t:equal(pair[2].health, 99)
end)

test("a chain passes over a nearer victim that is behind a wall", function(t)
  local hero, pair = stand_off(t)
  local open = world:spawn("dummy", -20, 90)
  hero:shoot({ projectile = "bolt", aim = 0, set = { chain = 1 } })
  t:seconds(1)
  t:equal(healths({ pair[1], pair[2], open }), { 90, 100, 90 })
end)

test("what a shot splits into at a wall stays on its side", function(t)
  local hero, pair = stand_off(
    t,
    [[entity "shard" { radius = 15, speed = 300, contact_damage = 1, pierce = 0 }
      entity "shell" { radius = 1, speed = 300, pierce = 0, split = { into = "shard", count = 8 } }]]
  )
  pair[1]:remove()
  hero:shoot({ projectile = "shell", aim = 0 })
  t:seconds(1)
  t:equal(pair[2].health, 100)
end)

test("fire and try_fire do not attack a hidden target, or spend a cooldown on it", function(t)
  local hero, pair =
    stand_off(t, [[weapon "w" { damage = 1, automatic = false }]], { weapon = "w" })
  hero.target = pair[2]
  t:equal(
    { hero:fire("w", pair[2]), hero:try_fire("w", pair[2]), hero:fire("w") },
    { false, false, true }
  )
  t:equal(healths(pair), { 99, 100 })
  pair[1]:remove()
  t:equal({ hero:fire("w"), hero:try_fire("w"), hero:cooldown("w") }, { false, false, 0 })
end)
