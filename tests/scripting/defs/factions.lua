local ARMIES = [[
faction "crown" { foes = { "trojans", "romans" } }
faction "guards" { friends = { "crown" }, foes = { "trojans", "romans" } }
faction "trojans" { foes = { "romans", "crown" } }
faction "romans" { foes = { "trojans", "crown" } }
faction "wolves" { foes = { "pacifists" } }
faction "pacifists" {}
entity "man" { max_health = 10 }
entity "bolt" { radius = 1, speed = 600, contact_damage = 4, pierce = 0 }
]]

local function man(faction, x) return world:spawn("man", x or 0, 0, { faction = faction }) end

test("allies, enemies and neutrals", function(t)
  t:game(ARMIES)
  local sides = { man("trojans"), man("romans"), man("crown") }
  t:equal(sides[1]:relation(man("trojans")), "ally")
  for _, a in ipairs(sides) do
    for _, b in ipairs(sides) do
      t:equal({ a:is_ally(b), a:is_enemy(b) }, { a == b, a ~= b })
    end
    for _, bystander in ipairs({ man("pacifists"), man(nil) }) do
      t:equal({ a:relation(bystander), bystander:relation(a) }, { "neutral", "neutral" })
    end
  end
  t:equal(man(nil):relation(man(nil)), "neutral")
end)

test("a friend is an ally both ways, and shares its enemies", function(t)
  t:game(ARMIES)
  local king, guard = man("crown"), man("guards")
  t:equal({ king:is_ally(guard), guard:is_ally(king) }, { true, true })
  t:equal(man("romans"):relation(guard), "enemy")
end)

test("hostility can be one-way", function(t)
  t:game(ARMIES)
  local wolf, sheep = man("wolves"), man("pacifists")
  t:equal({ wolf:relation(sheep), sheep:relation(wolf) }, { "enemy", "neutral" })
  t:equal({ wolf:nearest("enemy") == sheep, sheep:nearest("enemy") }, { true })
end)

test("each of the 32 bits works, for relations, queries and shots", function(t)
  t:game([[
    for n = 1, 32 do faction(("f%02d"):format(n), { foes = ("f%02d"):format(n % 32 + 1) }) end
    entity "man" { max_health = 10 }
    entity "burst" { radius = 100, contact_damage = 1, pierce = math.huge, lifetime = 0.01 }
  ]])
  local men = {}
  for n = 1, 32 do
    men[n] = man(("f%02d"):format(n), n)
  end
  for n, a in ipairs(men) do
    for m, b in ipairs(men) do
      t:equal(a:relation(b), n == m and "ally" or m == n % 32 + 1 and "enemy" or "neutral")
    end
    t:equal(a:nearest("enemy") == men[n % 32 + 1], true)
    a:spawn("burst")
  end
  t:ticks(2)
  for n, a in ipairs(men) do
    t:equal(a.health, 9)
    local other = men[(n + 15) % 32 + 1]
    a:add_relations({ foes = { other.faction } })
    t:equal(a:is_enemy(other), true)
    a:remove_relations({ foes = { other.faction } })
    t:equal(a:relation(other), "neutral")
  end
end)

test("no harm to allies and no help for enemies, unless it is meant", function(t)
  t:game(ARMIES)
  local a, friend, foe, meant =
    man("romans"), man("romans"), man("trojans"), { friendly_fire = true }
  t:equal({ a:damage(4, friend), a:damage(4, friend, meant), a:damage(2, foe) }, { 0, 4, 2 })
  t:equal({ a:heal(1, foe), a:heal(1, foe, meant), a:heal(99, friend) }, { 0, 1, 5 })
  t:equal({ a:shield(3, foe), a:shield(3, foe, meant), a:shield(1, friend) }, { 0, 3, 1 })
  t:equal({ a:damage(5, man("pacifists")), a.shielding, a.health }, { 5, 0, 9 })
end)

test("a shot passes an ally and a neutral after its owner has died", function(t)
  t:game(ARMIES)
  local archer = man("romans")
  local ally, neutral, enemy = man("romans", 100), man("pacifists", 150), man("trojans", 200)
  archer:shoot({ projectile = "bolt", aim = 0 })
  archer:kill()
  t:ticks(30)
  t:equal({ ally.health, neutral.health, enemy.health }, { 10, 10, 6 })
end)

test("changed relations pass to shots, and end when the faction is set", function(t)
  t:game(ARMIES)
  local traitor, comrade = man("romans"), man("romans", 100)
  traitor:remove_relations({ friends = { "romans" } })
  traitor:add_relations({ friends = { "trojans" }, foes = { "romans" } })
  traitor:shoot({ projectile = "bolt" })
  t:ticks(20)
  t:equal({ comrade.health, comrade:relation(traitor) }, { 6, "enemy" })
  traitor.faction = "romans"
  t:equal(traitor:relation(comrade), "ally")
  traitor.faction = nil
  t:equal(traitor:relation(comrade), "neutral")
end)
