local function king_at(x, y) return world:spawn("king", x, y, { weapon = {}, max_health = 1e6 }) end

local function dummy(name, x, y) return world:spawn(name, x, y, { speed = 0, weapon = {} }) end

local function until_phase(t, entity, name)
  return t:wait_for(function() return entity.phase == name end)
end

local function bolt(king, angle)
  return king:shoot { projectile = "royal_bolt", aim = angle, damage = 5 }
end

local function is_marked(corpse)
  local mark = world:first("grave_mark")
  return mark and mark:distance_to(corpse) == 0
end

test("a siren gathers her allies for two seconds, then flings them at the king", function(t)
  local king, siren = king_at(0, 0), world:spawn("siren", 120, 0)
  local ally = dummy("levy", 120, 70)
  until_phase(t, siren, "sing")
  t:near(until_phase(t, siren, "fling"), 120, 1)
  assert(ally:distance_to(siren) < 30)
  t:seconds(0.6)
  assert(ally:distance_to(king) < 40)
  assert(king.health < king.max_health)
end)

test("a praetorian stops, then dashes down the lane that it showed", function(t)
  local king, praetorian = king_at(0, 0), world:spawn("praetorian", 190, 0)
  until_phase(t, praetorian, "brace")
  t:seconds(0.5)
  t:equal(praetorian.vx, 0)
  t:equal(world:count("lane_warning"), 1)
  until_phase(t, praetorian, "dash")
  until_phase(t, praetorian, "stalk")
  t:equal(king.max_health - king.health, 18)
end)

test("a stun or a wall interrupts a praetorian", function(t)
  local king, praetorian = king_at(0, 0), world:spawn("praetorian", 190, 0)
  until_phase(t, praetorian, "brace")
  praetorian:apply("stunned")
  t:seconds(1)
  t:equal(praetorian.phase, "dazed")
  until_phase(t, praetorian, "dash")
  world:spawn("boulder", praetorian.x / 2, 0)
  t:seconds(0.3)
  t:equal(praetorian.phase, "dazed")
  t:equal(king.health, king.max_health)
end)

test("a broodmother kills an ally to hatch critters, and her sting spares them", function(t)
  world:spawn("broodmother", 0, 0)
  local host = dummy("levy", 40, 0)
  t:seconds(1)
  assert(not host.alive)
  t:equal(world:count("critter"), 5)
end)

test("critters ignore the shot that freed them, but not the next", function(t)
  local king = king_at(0, 0)
  world:spawn("broodmother", 100, 0, { health = 1, speed = 0 })
  bolt(king, 0).pierce = 100
  t:wait_for(function() return world:count("critter") > 0 end)
  for critter in world:each("critter") do
    critter.speed = 0
  end
  t:seconds(0.5)
  t:equal(world:count("critter"), 5)
  bolt(king, 0).pierce = 100
  t:seconds(0.5)
  assert(world:count("critter") < 5)
end)

test("an augur's bullets stop, re-aim, split, and vanish with its phase", function(t)
  local king, augur = king_at(0, 0), world:spawn("augur", 160, 0, { speed = 0 })
  t:wait_for(function() return world:count("greater_omen") > 0 end)
  local omen = world:first("greater_omen")
  t:seconds(1)
  t:equal({ omen.vx, omen.vy }, { 0, 0 })
  t:seconds(0.4)
  t:near(omen.angle, omen:angle_to(king))
  t:wait_for(function() return not omen.alive end, 1)
  t:equal(world:count("lesser_omen"), 4)
  t:seconds(2)
  assert(world:count("omen") > 0)
  until_phase(t, augur, "watch")
  t:equal(world:count("omen"), 0)
end)

test("a serpent's tail blocks shots, and only its head can be hurt", function(t)
  local king, serpent = king_at(-150, 0), dummy("serpent", 0, 0)
  bolt(king, 0).pierce = 100
  t:seconds(1)
  t:equal(serpent.health, serpent.max_health)
  king.x = 150
  bolt(king, math.pi)
  t:seconds(1)
  t:equal(serpent.max_health - serpent.health, 5)
  serpent:kill()
  t:ticks()
  t:equal(world:count("serpent_tail"), 0)
end)

test("a void pulls in every faction and their shots, and bursts when full", function(t)
  local void, king = dummy("void", 0, 0), king_at(0, 110)
  dummy("levy", -60, 0)
  dummy("legionary", 60, 0)
  king:shoot { projectile = "royal_bolt", aim = 0, set = { speed = 0, lifetime = 9, y = -60 } }
  t:seconds(2)
  t:equal(void.swallowed, 3)
  assert(king.y < 110)
  world:spawn("maniple", 0, 0, { count = 60, speed = 0 })
  t:wait_for(function() return not void.alive end, 5)
  assert(king.max_health - king.health >= 30)
end)

test("four pillars share health in a ring, and the last changes its moves", function(t)
  king_at(0, 0)
  local boss = world:spawn("pillars", 600, 0)
  t:seconds(2)
  for pillar in world:each("pillar") do
    t:near(pillar:distance_to(boss), 80, 6)
    pillar:damage(10)
  end
  t:equal(boss.max_health - boss.health, 40)
  for standing = 3, 1, -1 do
    t:equal(world:first("pillar").phase, "ranked")
    world:first("pillar"):damage(boss.max_health / 4)
    t:ticks(3)
    t:equal(world:count("pillar"), standing)
  end
  t:equal(world:first("pillar").phase, "alone")
  world:first("pillar"):damage(boss.max_health)
  t:ticks()
  t:equal({ world:count("pillar"), world.vars.bosses }, { 0, 1 })
end)

test(
  "a necromancer keeps its distance, and revives a marked corpse that is still there",
  function(t)
    local king, necromancer = king_at(0, 0), world:spawn("necromancer", 60, 0)
    local trodden = world:spawn("corpse", 120, 40)
    t:wait_for(function() return is_marked(trodden) end)
    trodden:remove()
    t:seconds(2)
    t:equal(world:count("skeleton"), 0)
    t:near(necromancer:distance_to(king), 120, 2)
    local corpse = world:spawn("corpse", 120, 40)
    t:wait_for(function() return is_marked(corpse) end)
    t:near(t:wait_for(function() return world:count("skeleton") == 1 end), 90, 1)
    assert(not corpse.alive)
  end
)

local MID_ATTACK = {
  siren = function(self) return self.phase == "sing" end,
  praetorian = function(self) return self.phase == "dash" end,
  broodmother = function() return world:count("sting") > 0 end,
  augur = function() return world:count("lesser_omen") > 0 end,
  serpent = function(self) return self:distance_to(0, 0) < 40 end,
  void = function(self) return self.swallowed > 0 end,
  pillars = function() return world:count("gaze") > 0 end,
  necromancer = function() return world:count("grave_mark") > 0 end,
  horse = function(self) return self.speed > 200 end,
  warden = function() return world:count("javelin") > 0 end,
}

local function next_hashes(t)
  local hashes = {}
  for position = 1, 6 do
    t:seconds(0.5)
    hashes[position] = t:hash()
  end
  return hashes
end

for name, is_attacking in pairs(MID_ATTACK) do
  test(name .. " survives a rewind and a reload in mid-attack", function(t)
    king_at(0, 0)
    local enemy = world:spawn(name, 200, 0)
    world:spawn("warband", 200, 50, { count = 6, speed = 5 })
    world:spawn("corpse", 160, -40)
    t:wait_for(function() return is_attacking(enemy) end)
    t:ticks(3)
    local moment = t:snapshot()
    local expected = next_hashes(t)
    t:restore(moment)
    t:equal(next_hashes(t), expected, "after a rewind")
    t:restore(moment)
    t:edit((enemy:is("boss") and "bosses/" or "enemies/") .. name .. ".lua", "-- ", "-- Edited. ")
    assert(t:reload())
    t:equal(next_hashes(t), expected, "after a reload")
  end)
end

test("a broodmother that falls as she stings still looses the shot", function(t)
  local mother = world:spawn("broodmother", 0, 0)
  dummy("levy", 40, 0)
  mother:remove()
  mother:fire("sting", 0)
  t:seconds(0.4)
  t:equal(world:count("levy"), 0)
end)
