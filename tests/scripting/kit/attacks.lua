local arena = require("tests.kit.arena")
local dummies, healths = arena.dummies, arena.healths

local function shoot(fields, angle)
  return world:spawn("hero"):shoot({ projectile = "bolt", aim = angle or 0, set = fields })
end

local function angles_of(name)
  local angles = {}
  for shot in world:each(name) do
    table.insert(angles, math.floor(shot.angle * 100 + 0.5) / 100)
  end
  return angles
end

test("500 pixels a tick hits a 2 pixel target", function(t)
  arena.open(t)
  local target = world:spawn("dummy", 1234, 0, { radius = 1 })
  shoot({ speed = 30000 })
  t:ticks(3)
  t:equal(target.health, 90)
end)

test("pierce = n is spent after n + 1 hits, earliest first", function(t)
  arena.open(t)
  local row = dummies(400, 0, 300, 0, 200, 0, 100, 0)
  local shot = shoot({ pierce = 2, speed = 60000 })
  t:ticks(1)
  t:equal({ healths(row), shot.alive }, { { 100, 90, 90, 90 }, false })
end)

test("chasers, contacts and relation queries skip a projectile unless asked", function(t)
  arena.open(t)
  local shot = shoot({ speed = 0, x = 500, max_health = 1 })
  local e = world:spawn("dummy", 520, 0, { move = "chase", sight = 100 })
  t:ticks(5)
  t:equal({ e.x, e:nearest("enemy", 100) }, { 520 })
  t:equal(e:nearest("enemy", 100, { projectiles = true }) == shot, true)
end)

test("a chain jumps to new targets in range", function(t)
  arena.open(t)
  local group = dummies(100, 0, 100, 100, 0, 150, -100, 150)
  shoot({ chain = 2 })
  t:seconds(2)
  t:equal({ healths(group), world:count("bolt") }, { { 90, 90, 90, 100 }, 0 })
end)

test("a shot bounces, and the next wall spends it", function(t)
  arena.open(t)
  arena.wall(100, 0, 10, 1000)
  arena.wall(-100, 0, 10, 1000)
  local shot = shoot({ bounce = 1 }, 0.5)
  t:ticks(15)
  t:near(shot.angle, math.pi - 0.5)
  t:ticks(25)
  t:equal(shot.alive, false)
end)

test("a homing shot turns to its quarry, and flies on with none", function(t)
  arena.open(t)
  local shot = shoot({ move = "chase", turn_rate = 8 })
  t:ticks(10)
  t:near(shot.x, 100)
  local target = dummies(-200, 300)
  t:seconds(2)
  t:equal(healths(target), { 90 })
end)

test("orbiting shots circle their moving owner and cut what they pass", function(t)
  arena.open(
    t,
    [[entity "blade" { radius = 2, contact_damage = 1, pierce = math.huge,
    attach = "fixed", revolve = math.pi, dies_with_owner = true }]]
  )
  local hero, target = world:spawn("hero"), dummies(0, 50)
  local blade =
    hero:shoot({ projectile = "blade", count = 2, pattern = "ring", offset = 50, aim = 0 })
  t:seconds(2)
  t:equal(healths(target), { 98 })
  hero.vx = 100
  t:seconds(1)
  t:near(blade:distance_to(hero), 50, 0.01)
  hero:kill()
  t:ticks(1)
  t:equal(world:count("blade"), 0)
end)

test("a shot splits along its course, past what it hit, and credits the shooter", function(t)
  arena.open(
    t,
    [[entity "shell" { radius = 1, speed = 600, contact_damage = 1, pierce = 0,
    move = "chase", split = { into = "bolt", count = 3, spread = 1 } }]]
  )
  local hero, target = world:spawn("hero"), dummies(0, 100)
  hero:shoot({ projectile = "shell", aim = 0 })
  t:seconds(1)
  t:equal({ healths(target), angles_of("bolt") }, { { 99 }, { 1.07, 1.57, 2.07 } })
  t:equal(#hero:owned("bolt"), 3)
end)

test("a volley is not put off by those that its shots fire as they spawn", function(t)
  arena.open(
    t,
    [[entity "carrier" { pierce = 0, on_spawn = function(self)
      self:shoot { projectile = "bolt", count = 2, spread = 0.2, aim = self.angle }
    end }]]
  )
  world:spawn("hero"):shoot({ projectile = "carrier", count = 3, spread = 2, aim = 0 })
  t:equal(angles_of("carrier"), { -1, 0, 1 })
  t:equal(angles_of("bolt"), { -1.1, -0.9, -0.1, 0.1, 0.9, 1.1 })
end)

test("a shot in a dead entity's slot has a handle of its own", function(t)
  arena.open(t)
  local hero = world:spawn("hero")
  local first = hero:shoot({ projectile = "bolt", aim = 0 })
  first:remove()
  t:ticks(1)
  local second = hero:shoot({ projectile = "bolt", aim = 0 })
  t:equal({ first.alive, second.alive }, { false, true })
end)

test("fan, ring and spiral", function(t)
  local function pattern(options, ticks)
    arena.open(t)
    t:ticks(ticks)
    options.projectile, options.aim = "bolt", 1
    world:spawn("hero"):shoot(options)
    return angles_of("bolt")
  end
  t:equal(pattern({ count = 3, spread = 1 }, 0), { 0.5, 1, 1.5 })
  t:equal(pattern({ count = 4, pattern = "ring" }, 0), { 1, 2.57, 4.14, 5.71 })
  t:equal(pattern({ count = 2, pattern = "spiral", turn = 3 }, 30), { 1.5, 4.64 })
end)

test("a bullet has steps of its own", function(t)
  arena.open(
    t,
    [[entity "sly" { radius = 1, speed = 600, contact_damage = 10, pierce = 0,
    behaviour = { wait(0.5), function(self) self:launch(0, 0) end, wait(0.5),
      function(self) self:aim() self:launch(self.angle) end } }]]
  )
  local target = dummies(300, 200)
  local shot = world:spawn("hero"):shoot({ projectile = "sly", aim = 0 })
  t:seconds(0.9)
  t:near(shot.x, 300)
  t:seconds(0.5)
  t:equal(healths(target), { 90 })
end)

test("blocks_shots spends any shot, and ignore lets one pass", function(t)
  arena.open(t)
  local row = dummies(100, 0, 200, 0, 300, 0)
  row[2].blocks_shots = true
  row[1]:ignore(shoot({ pierce = 9 }))
  t:seconds(1)
  t:equal(healths(row), { 100, 90, 100 })
end)

for form, expected in pairs({
  ["damage = 5"] = { 95, 100, 100, 100, 100 },
  ["damage = 5, projectile = 'bolt'"] = { 95, 100, 100, 100, 100 },
  ["damage = 5, arc = 2"] = { 95, 95, 95, 100, 100 },
  ["damage = 5, beam = 2"] = { 95, 95, 100, 100, 100 },
  ["damage = 5, area = 25"] = { 95, 100, 95, 100, 100 },
  ["vars = { n = 7 }, attack = function(o, target, w) target:damage(w.n, o) end"] = {
    93,
    100,
    100,
    100,
    100,
  },
}) do
  test("a weapon with " .. form, function(t)
    arena.open(t, ('weapon "w" { range = 100, %s }'):format(form))
    local group, ally = dummies(40, 0, 90, 0, 40, 25, -60, 0, 150, 0), world:spawn("hero", 30, 0)
    world:spawn("hero", 0, 0, { weapon = "w" })
    t:seconds(0.5)
    t:equal({ healths(group), ally.health }, { expected, 100 })
  end)
end

test("a wall stops a beam; a blast pushes and inflicts", function(t)
  arena.open(t, 'status "mark" {}')
  local hero, row = world:spawn("hero"), dummies(50, 0, 150, 0)
  arena.wall(100, 0, 10, 100)
  local hits, x = hero:beam({ range = 500, damage = 1, aim = 0 })
  t:equal({ hits, healths(row) }, { 1, { 99, 100 } })
  t:near(x, 95, 0.1)
  t:equal(hero:blast({ radius = 60, knockback = 150, inflicts = "mark" }), 1)
  t:seconds(0.9)
  t:near(row[1].x, 70, 0.5)
  t:equal(row[1]:stacks("mark"), 1)
end)

local WEAPONS = [[
weapon "sword" { range = 24, cooldown = 0.5, health_modifier = 10, damage = 1, on_fire = says "sword" }
weapon "staff" { range = 300, cooldown = 0.75, health_modifier = -5, on_fire = says "staff" }
weapon "wand" { automatic = false, cooldown = 1, projectile = "bolt" }
weapon "balm" { targets = "ally", automatic = false, attack = function(o, ally) ally:heal(5, o) end }
]]

test("several weapons each keep their own range and cooldown", function(t)
  arena.open(t, WEAPONS)
  local hero, target = world:spawn("hero", 0, 0, { weapon = { "sword", "staff" } }), dummies(100, 0)
  t:ticks(10)
  target[1].x = 30
  t:ticks(50)
  t:equal(arena.log(), "staff@0 sword@10 sword@40 staff@45")
  t:equal({ hero.max_health, hero.health, hero:weapons() }, { 105, 105, { "sword", "staff" } })
  t:equal({ hero:unequip("sword"), hero.max_health }, { true, 95 })
  hero:reset("weapon")
  t:equal({ hero.max_health, hero.weapon }, { 100 })
end)

test("try_fire heeds the cooldown, and fire does not", function(t)
  arena.open(t, WEAPONS)
  local hero = world:spawn("hero")
  t:equal(hero:try_fire("wand", 0), false)
  hero:equip("wand")
  t:equal(
    { hero:try_fire("wand", 0), hero:try_fire("wand", 0), hero:fire("wand") },
    { true, false, true }
  )
  t:equal({ hero:cooldown("wand"), world:count("bolt") }, { 1, 2 })
end)

test("a weapon for allies is fired at an ally", function(t)
  arena.open(t, WEAPONS)
  local priest, ally = world:spawn("hero"), world:spawn("hero", 50, 0, { health = 1 })
  priest.target = dummies(10, 0)[1]
  priest:fire("balm")
  t:equal(ally.health, 6)
end)

test("two who strike in the same tick both fall", function(t)
  arena.open(t, WEAPONS)
  local fields = { weapon = "sword", health = 1 }
  world:spawn("hero", 0, 0, fields)
  world:spawn("dummy", 10, 0, fields)
  t:ticks(1)
  t:equal(world:count(), 0)
end)
