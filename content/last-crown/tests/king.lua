local function upgrades() return require("lib.upgrades") end

local function dummy(x, y)
  return world:spawn("hoplite", x, y, { speed = 0, weapon = {}, max_health = 1000, mass = 1000 })
end

test("the king walks, and a dash is faster, safe, and has to recharge", function(t)
  local king = world:spawn("king")
  t:hold("right")
  t:seconds(1)
  t:near(king.x, king.speed, 0.1)
  t:press("dash")
  assert(king.vx > 3 * king.speed)
  t:equal(king:damage(10), 0)
  t:seconds(0.5)
  t:press("dash")
  t:equal(king.vx, king.speed)
end)

test("without auto-aim he fires only where he is told to", function(t)
  world.vars.auto_aim = false
  world:spawn("king")
  local above, below = dummy(0, -60), dummy(0, 90)
  t:seconds(1)
  t:hold("aim_down")
  t:seconds(1)
  assert(above.health == 1000 and below.health < 1000)
end)

for _, name in ipairs({
  "blades",
  "fireball",
  "lightning",
  "frost",
  "nova",
  "chakram",
  "beam",
  "kings_sword",
  "guards",
}) do
  test(name .. " hurts an enemy", function(t)
    local king, enemy = world:spawn("king", 0, 0, { weapon = {} }), dummy(40, 0)
    upgrades().take(king, name)
    t:wait_for(function() return enemy.health < 1000 end, 3)
  end)
end

test("a charmed soldier changes sides, and changes back", function(t)
  local king, enemy = world:spawn("king", 0, 0, { weapon = {} }), dummy(60, 0)
  upgrades().take(king, "charm")
  t:wait_for(function() return king:is_ally(enemy) end, 2)
  t:wait_for(function() return king:is_enemy(enemy) end, 8)
end)

test("the banner heals and shields the king's side alone", function(t)
  local king, enemy = world:spawn("king", 0, 0, { weapon = {}, health = 50 }), dummy(40, 0)
  enemy.health = 50
  upgrades().take(king, "banner")
  t:seconds(1.5)
  t:equal({ king.health, king.shielding, enemy.health, enemy.shielding }, { 52, 1, 50, 0 })
end)

test("he rises once, with his upgrades", function(t)
  local king = world:spawn("king")
  for _, name in ipairs({ "crown", "heart", "heart", "nova" }) do
    upgrades().take(king, name)
  end
  local health, weapons = king.max_health, king:weapons()
  king:kill()
  t:seconds(1)
  king = world.vars.king
  t:equal({ king.health, king:weapons(), world.vars.outcome }, { health, weapons, false })
  king:kill()
  t:ticks()
  t:equal(world.vars.outcome.has_won, false)
end)

test("with every upgrade he fights a battle, and nothing is left to offer", function(t)
  t:start("game")
  local king = world.vars.king
  for name, upgrade in pairs(upgrades().all) do
    for _ = upgrades().rank(name) + 1, upgrade.ranks do
      upgrades().take(king, name)
    end
  end
  t:equal(upgrades().offer(king), {})
  world:spawn("maniple", 60, 0, { count = 200 })
  t:press("dash")
  t:seconds(5)
  assert(world.vars.kills > 100)
end)

test("the Apple of Discord turns a soldier on its own side", function(t)
  local king, passed, far = world:spawn("king", 0, 0, { weapon = {} }), dummy(40, 15), dummy(40, 90)
  upgrades().take(king, "discord")
  t:hold("right")
  t:press("dash")
  t:seconds(0.3)
  assert(passed:is_enemy(far) and far:is_enemy(passed) and passed:is_enemy(king))
end)

test("the Crown of Thorns strikes back", function(t)
  local king, enemy = world:spawn("king", 0, 0, { weapon = {} }), dummy(40, 0)
  upgrades().take(king, "thorns")
  king:damage(1, enemy)
  t:ticks()
  t:equal(enemy.health, 975)
end)

test("catapults hit a king who stands still, and spare one who moves", function(t)
  local king = world:spawn("king", -800, 0)
  world:spawn("siege")
  t:hold("right")
  t:seconds(11)
  t:equal(king.health, king.max_health)
  t:release("right")
  t:wait_for(function() return king.health < king.max_health end, 12)
end)
