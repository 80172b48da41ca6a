local arena = require("tests.kit.arena")

local function blows_to_kill(victim, amount)
  local blows = 0
  while victim.alive do
    victim:damage(amount)
    blows = blows + 1
  end
  return blows
end

test("equal shares of its health kill it on the last, at any size", function(t)
  arena.open(t)
  for _, health in ipairs({ 1e-5, 0.3, 1, 1.1 * 100, 12345.678, 1e9, 1e15, 1e200 }) do
    for _, shares in ipairs({ 1, 3, 7, 10, 49, 1000, 100000 }) do
      local victim = world:spawn("dummy", 0, 0, { max_health = health })
      t:equal({ health, blows_to_kill(victim, health / shares) }, { health, shares })
    end
  end
end)

test("random hundredths kill it when whole numbers say so", function(t)
  arena.open(t)
  for _ = 1, 300 do
    local left, shield = math.random(1, 100000), math.random(0, 1) * math.random(1, 100000)
    local victim = world:spawn("dummy", 0, 0, { max_health = left / 100, shielding = shield / 100 })
    left = left + shield
    while left > 0 do
      assert(victim.alive)
      local blow = math.min(math.random(1, 2000), left)
      victim:damage(blow / 100)
      left = left - blow
    end
    assert(not victim.alive)
  end
end)

test("a small remainder that is real is kept", function(t)
  arena.open(t)
  for _, case in ipairs({ { 1e15, 1e15 - 1 }, { 1e12, 1e12 - 0.5 }, { 1, 1 - 1e-12 } }) do
    local victim = world:spawn("dummy", 0, 0, { max_health = case[1] })
    victim:damage(case[2])
    t:equal(victim.health, case[1] - case[2])
  end
end)

test("healing, multipliers and shared health leave no sliver", function(t)
  arena.open(t, [[entity "tail" { shares_health = true, damage_taken = 0.1 }]])
  local healed = world:spawn("dummy", 0, 0, { max_health = 1, health = 0.1 })
  for _ = 1, 7 do
    healed:heal(0.1)
  end
  t:equal(blows_to_kill(healed, 0.1), 8)
  local head = world:spawn("dummy", 0, 0, { max_health = 1 })
  local tail = head:spawn("tail")
  for _ = 1, 10 do
    assert(head.alive)
    tail:damage(1)
  end
  assert(not head.alive)
end)

test("a shield that has taken its worth is gone", function(t)
  arena.open(t)
  local victim = world:spawn("dummy", 0, 0, { shielding = 1 })
  for _ = 1, 10 do
    victim:damage(0.1)
  end
  t:equal({ victim.shielding, victim.health }, { 0, 100 })
end)

test("a burn kills on the tick that it adds up, through a restore", function(t)
  arena.open(t)
  local group = {}
  for health = 1, 20 do
    group[health] = world:spawn("dummy", 0, 0, { max_health = health, regen = -health })
  end
  t:ticks(59)
  t:restore(t:snapshot())
  t:equal(world:count("dummy"), #group)
  t:ticks(1)
  t:equal(world:count("dummy"), 0)
end)

test("until_health ends a phase on the blow that adds up to it", function(t)
  arena.open(
    t,
    [[entity "boss" { max_health = 1, behaviour = { phase "a" { until_health = 0.5 }, phase "b" {} } }]]
  )
  local boss = world:spawn("boss")
  for _ = 1, 5 do
    t:equal(boss.phase, "a")
    boss:damage(0.1)
    t:ticks(2)
  end
  t:equal(boss.phase, "b")
end)
