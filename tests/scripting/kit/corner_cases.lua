local SIDES = 'faction "red" { foes = { "blue" } } faction "blue" { foes = { "red" } }\n'

test("a state pushed after a resume goes over the resumed game", function(t)
  t:game(
    [[game { start = "menu" } entity "rock" {}
    state "menu" {} state "pause" {}
    state "game" { simulates = true, enter = function() world:spawn("rock") end }]],
    "menu"
  )
  states.push("game")
  storage.suspend()
  states.reset()
  t:ticks(2)
  t:equal(world:count(), 0)
  storage.resume()
  states.push("pause")
  t:ticks(2)
  t:equal({ states.depth(), states.top(), world:count() }, { 3, "pause", 1 })
end)

test("tables as keys come in the order that they were added", function(t)
  local map, count, order = {}, 0, {}
  for _ = 1, 5 do
    map[{}] = true
  end
  for _ in next, map do
    count = count + 1
  end
  t:equal(count, 5)
  map = {}
  for i = 6, 1, -1 do
    map[{ at = { i } }] = i
  end
  for _, i in pairs(map) do
    order[#order + 1] = i
  end
  t:equal(order, { 6, 5, 4, 3, 2, 1 })
end)

test("entities above a lowered capacity are still drawn", function(t)
  t:game('game { capacity = 9000 } entity "rock" {}')
  for i = 1, 9000 do
    world:spawn("rock", i % 100, i / 100)
  end
  t:edit("game.lua", "9000", "10")
  assert(t:reload())
  t:draw()
  t:equal(world:count(), 9000)
end)

test("a shot hits a wall by its own rule", function(t)
  t:game(SIDES .. [[
    entity "tower" { solid = true, faction = "blue", max_health = 10 }
    entity "shot" { faction = "red", pierce = 0, contact_damage = 1, radius = 1 }]])
  local tower = world:spawn("tower", 50, 0)
  for hits, expected in pairs({ ally = 10, any = 9, enemy = 8 }) do
    world:spawn("shot", 0, 0, { vx = 600, hits = hits })
    t:ticks(10)
    t:equal(tower.health, expected, hits)
  end
end)

test("a shot that has changed sides hits its owner, whatever else is going on", function(t)
  t:game(SIDES .. [[
    entity "man" { faction = "red", max_health = 10 }
    entity "shot" { pierce = 0, contact_damage = 1 }]])
  local owner = world:spawn("man")
  owner:ignore(world:spawn("man", 500, 0))
  owner:spawn("shot").faction = "blue"
  t:ticks(1)
  t:equal(owner.health, 9)
end)

test("try_fire with nothing to strike keeps the weapon ready", function(t)
  t:game('weapon "club" { damage = 1, automatic = false } entity "man" { weapon = "club" }')
  local man = world:spawn("man")
  t:equal({ man:try_fire("club"), man:cooldown("club") }, { false, 0 })
end)

test("a status may change a var that only a phase declares", function(t)
  t:game([[
    status "keen" { add = { zeal = 2 } }
    entity "man" { behaviour = { phase "only" { vars = { zeal = 1 } } } }]])
  local man = world:spawn("man")
  man:apply("keen")
  t:equal(man.zeal, 3)
end)

test("counts and joins that could do nothing are refused", function(t)
  local function refused(source, part)
    t:fails(function() t:game('entity "man" {}\n' .. source) end, part)
  end
  refused('entity "nest" { behaviour = { spawn("man", { count = 3 }) } }', "only a factory")
  refused('factory "band" { entity = "man", set = { count = 3 } }', "inside `set`")
  refused(
    'factory "wave" { behaviour = { wait(1) } } entity "b" { joins = "wave" }',
    "chooses nothing"
  )
end)
