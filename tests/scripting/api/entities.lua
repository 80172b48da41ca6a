local PLAIN = [[
game { vars = { log = {} } }
local function note(...) table.insert(world.vars.log, { ... }) end
faction "a" { foes = "b" } faction "b" { foes = "a" }
entity "thing" {}
entity "man" { faction = "b", max_health = 10, vars = { friend = false } }
entity "spike" { faction = "a", contact_damage = 1, rehit = 0.5 }
entity "bomb" {
  max_health = 1, vars = { next = false },
  on_death = function(self, killer)
    note("start", self.x, killer and killer.x)
    if self.next then self.next:kill(self) end
    note("end", self.x)
  end,
}
entity "witness" {
  faction = "a", max_health = 10, vars = { ticks = 0 },
  on_spawn = function(self) note("spawn", self.speed) end,
  on_update = function(self, dt) self.ticks = self.ticks + dt * 60 end,
  on_hit = function(self, other) note("hit", other.kind) end,
  on_damage = function(self, amount, source) note("damage", amount, source.kind) end,
}
]]

test("a handle stays equal to itself and works as a key", function(t)
  t:game(PLAIN)
  local man = world:spawn("man")
  local names = { [man] = "him" }
  t:ticks(3)
  t:equal(names[world:first("man")], "him")
  t:equal(names[world:spawn("thing"):nearest("any")], "him")
end)

test(
  "death takes it out of queries at once, and its handle lasts to the end of the tick",
  function(t)
    t:game(PLAIN)
    local man, asker = world:spawn("man", 5, 0), world:spawn("thing")
    t:equal(man:damage(99), 10)
    t:equal({ man.alive, man.x, world:count("man"), asker:nearest("any") }, { false, 5, 0 })
    t:equal({ man:heal(5), man:damage(1), man.alive }, { 0, 0, false })
    man.health = 10
    t:equal(man.alive, false)
    t:ticks(1)
    local heir = world:spawn("man")
    t:equal({ man.alive, heir.alive, man == heir }, { false, true, false })
    t:fails(function() return man.x end, "this entity is gone")
    t:fails(function() man.friend = 1 end, "this entity is gone")
    t:fails(function() heir:damage(1, man) end, "this entity is gone")
  end
)

test("on_death is queued, never nested, and runs once in that tick", function(t)
  t:game(PLAIN)
  local first = world:spawn("bomb", 1, 0, { next = world:spawn("bomb", 2, 0) })
  first:kill()
  first:kill()
  t:equal(world.vars.log, {})
  t:ticks(1)
  t:equal(world.vars.log, { { "start", 1 }, { "end", 1 }, { "start", 2, 1 }, { "end", 2 } })
end)

test("remove runs no on_death", function(t)
  t:game(PLAIN)
  world:spawn("bomb"):remove()
  t:ticks(1)
  t:equal({ world:count(), world.vars.log }, { 0, {} })
end)

test("hooks get their arguments, and on_spawn sees the overrides", function(t)
  t:game(PLAIN)
  local witness, man = world:spawn("witness", 0, 0, { speed = 7 }), world:spawn("man", 5, 0)
  t:ticks(3)
  witness:damage(2, man)
  t:ticks(1)
  t:equal(world.vars.log, { { "spawn", 7 }, { "hit", "man" }, { "damage", 2, "man" } })
  t:near(witness.ticks, 4)
end)

test("a wrong override is an error, and leaves nothing behind", function(t)
  t:game(PLAIN)
  t:fails(function() world:spawn("man", 0, 0, { sped = 1 }) end, 'did you mean "speed"?')
  t:fails(function() world:spawn("mna") end, 'did you mean "man"?')
  t:equal(world:count(), 0)
end)

test("overrides and options are still read and checked once a loop is compiled", function(t)
  t:game(PLAIN)
  local function churn(last_override, last_option)
    for i = 1, 2000 do
      local overrides, options = { vx = i, vars = { friend = i } }, { radius = 1 }
      if i == 2000 then
        overrides[last_override], options[last_option] = 3, 3
      end
      local man = world:spawn("man", 0, 0, overrides)
      assert(man.vx == i and man.friend == i and man.vy == (overrides.vy or 0))
      man:blast(options)
      man:remove()
    end
  end
  churn("vy", "damage")
  t:fails(function() churn("sped", "damage") end, 'did you mean "speed"?')
  t:fails(function() churn(1, "damage") end, "has no field 1")
  t:fails(function() churn("kind", "damage") end, '"kind" cannot be set')
  t:fails(function() churn("vars", "damage") end, "vars must be a table")
  t:fails(function() churn("vy", "damge") end, 'did you mean "damage"?')
  t:fails(function() churn("vy", "inflicts") end, "inflicts must be a string")
end)

test("with no move it travels at vx, vy; with no max_health it cannot be hurt", function(t)
  t:game(PLAIN)
  local thing = world:spawn("thing", 0, 0, { vx = 60, vy = -120 })
  t:equal(thing:damage(1e9), 0)
  t:seconds(1)
  t:equal({ thing.alive, world.tick }, { true, 60 })
  t:near(thing.x, 60)
  t:near(thing.y, -120)
end)

test("lifetime ends it on the tick", function(t)
  t:game(PLAIN)
  local thing = world:spawn("thing", 0, 0, { lifetime = 0.1 })
  t:equal(t:wait_for(function() return not thing.alive end), 6)
end)

test("contact damage reaches each enemy once in `rehit` seconds", function(t)
  t:game(PLAIN)
  world:spawn("spike")
  local left, right = world:spawn("man", -10, 0), world:spawn("man", 10, 0)
  local ally = world:spawn("man", 0, 0, { faction = "a" })
  t:ticks(30)
  t:equal({ left.health, right.health, ally.health }, { 9, 9, 10 })
  t:ticks(1)
  t:equal({ left.health, right.health }, { 8, 8 })
end)

test("bodies that cross within one tick touch", function(t)
  t:game(PLAIN)
  world:spawn("spike", -100, 0, { vx = 12000 })
  local man = world:spawn("man", 0, -100, { vy = 12000 })
  t:ticks(1)
  t:equal(man.health, 9)
end)

test(
  "separation pushes by its share of the overlap, and only among those that separate",
  function(t)
    t:game(PLAIN)
    local a = world:spawn("thing", 0, 0, { separation = 0.25 })
    local b, other = world:spawn("thing", 8, 0, { separation = 0.5 }), world:spawn("thing", 4, 1)
    t:ticks(1)
    t:near(a.x, -2)
    t:near(b.x, 12)
    t:equal({ other.x, other.y }, { 4, 1 })
  end
)

test("5,000 on one point spread out", function(t)
  t:game(PLAIN)
  for _ = 1, 5000 do
    world:spawn("thing", 0, 0, { separation = 0.5, radius = 2 })
  end
  t:ticks(60)
  local outside = 0
  for thing in world:each() do
    t:equal(thing.x == thing.x and thing.y == thing.y, true)
    outside = outside + (thing:distance_to(0, 0) > 10 and 1 or 0)
  end
  t:equal(outside > 4500, true, outside .. " left the middle")
end)

test("a full world gives nil and one message, and weapons take no room", function(t)
  t:game([[
    game { capacity = 3 } weapon "w" {} entity "e" { weapon = { "w", "w" } }
    factory "some" { entity = "e", count = 1e6 } factory "lots" { entity = "some", count = 1e6 }
  ]])
  t:equal(#world:spawn("lots"), 3)
  t:equal({ world:spawn("e"), world:spawn("e"), #t:notes() }, { nil, nil, 1 })
  world:first("e"):kill()
  t:ticks(1)
  t:equal(world:spawn("e").alive, true)
end)

test("health keeps its fraction, and reset follows the definition again", function(t)
  t:game(PLAIN)
  local man = world:spawn("man", 0, 0, { health = 5, friend = 1 })
  man.max_health = 40
  t:equal(man.health, 20)
  man:reset("max_health")
  man:reset("friend")
  t:equal({ man.max_health, man.health, man.friend }, { 10, 5, false })
end)

test("a sign stands idle while a building produces units", function(t)
  t:game([[
    faction "a" {}
    entity "sign" { vars = { text = "Keep out" } }
    entity "recruit" {}
    entity "barracks" { faction = "a", behaviour = loop { wait(1), spawn "recruit" } }
  ]])
  local sign, barracks = world:spawn("sign", 3, 4), world:spawn("barracks", 50, 0)
  t:seconds(3.5)
  t:equal({ sign.x, sign.y, sign.text, #barracks:owned("recruit") }, { 3, 4, "Keep out", 3 })
  t:equal({ world:first("recruit").faction, world:first("recruit").x }, { "a", 50 })
end)

test("scripts have ordered pairs, seeded randomness and no way out", function(t)
  t:game([[game { vars = { roll = 0 } }
    state "s" { enter = function() world.vars.roll = math.random() end }]])
  local function roll(seed)
    t:start("s", seed)
    return world.vars.roll
  end
  t:equal({ roll(1) == roll(1), roll(1) == roll(2) }, { true, false })
  local keys = {}
  for key in pairs({ c = 1, a = 1, b = 1, 1 }) do
    table.insert(keys, key)
  end
  t:equal(keys, { 1, "a", "b", "c" })
  for _, name in ipairs({ "io", "os", "ffi", "debug" }) do
    t:fails(function() t:game("return " .. name) end, 'games have no "' .. name)
  end
  t:fails(function() t:game("return wrold") end, 'did you mean "world"?')
end)
