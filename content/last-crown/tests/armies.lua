local function dummy(name, x, y) return world:spawn(name, x, y, { speed = 0, weapon = {} }) end

test("the armies fight each other and the king, guards are his, and pilgrims nobody's", function(t)
  local king, trojan, roman = dummy("king", 0, 0), dummy("levy", 0, 0), dummy("legionary", 0, 0)
  t:equal(trojan:relation(dummy("hoplite", 0, 0)), "ally")
  t:equal(king:relation(dummy("guard", 0, 0)), "ally")
  local pilgrim = dummy("pilgrim", 0, 0)
  for _, one in ipairs({ king, trojan, roman }) do
    t:equal({ one:relation(pilgrim), pilgrim:relation(one) }, { "neutral", "neutral" })
    for _, other in ipairs({ king, trojan, roman }) do
      t:equal(one:is_enemy(other), one ~= other)
    end
  end
end)

test("a warband arms its levies four ways, and each changes their health", function(t)
  local health = {}
  for _, levy in ipairs(world:spawn("warband", 0, 0, { count = 200 })) do
    health[levy.weapon] = levy.max_health
  end
  t:equal(health, { sword = 16, dagger = 8, shield = 28, staff = 7 })
end)

test("a shield protects allies and a priest heals them, but neither helps an enemy", function(t)
  local ally, enemy = dummy("hoplite", 20, 0), dummy("legionary", -20, 0)
  ally.health, enemy.health = 1, 1
  world:spawn("levy", 0, 0, { weapon = "shield", speed = 0 })
  world:spawn("priest", 0, 20, { speed = 0 })
  t:ticks(2)
  t:equal({ ally.health, ally.shielding }, { 9, 5 })
  t:equal({ enemy.health, enemy.shielding }, { 1, 0 })
end)

test("an edit to the staves' tag changes the levy's staff and the king's", function(t)
  t:edit("armies/arms.lua", "damage = 4", "damage = 10")
  assert(t:reload())
  local king, levy = dummy("king", 0, 0), dummy("levy", 900, 0)
  king:fire("royal_staff", 0)
  levy:fire("staff", 0)
  t:equal(world:first("ember").contact_damage, 10)
  t:equal(world:first("royal_bolt").contact_damage, 30)
end)

test("a boar charges straight past where its victim stood", function(t)
  local king, boar = dummy("king", 0, 0), world:spawn("boar", 160, 0)
  t:wait_for(function() return boar.phase == "charge" end)
  king.y = 80
  t:seconds(0.9)
  assert(boar.x < -40)
  t:near(boar.y, 0)
end)

test("pilgrims who get across leave a chest, and a battle tramples them", function(t)
  world:spawn("pilgrimage", 0, 0)
  dummy("king", 900, 0)
  local unlucky = world:first("pilgrim")
  unlucky.x, unlucky.speed = -300, 0
  dummy("legionary", unlucky.x, unlucky.y).separation = 0
  unlucky.separation = 0
  t:wait_for(function() return world.vars.pilgrims == 2 end, 40)
  assert(not unlucky.alive)
  t:wait_for(function() return world.vars.choices_owed > 0 end)
end)

for _, name in ipairs({ "horse", "warden" }) do
  test(name .. " warns before it strikes, and changes phase as it weakens", function(t)
    local king = world:spawn("king", 0, 0, { weapon = {} })
    local boss = world:spawn(name, 260, 0)
    local first = boss.phase
    t:wait_for(function() return world:count("warning") > 0 end)
    t:equal(king.health, king.max_health)
    boss:damage(boss.max_health * 0.6)
    t:ticks(2)
    assert(boss.phase ~= first)
  end)
end
