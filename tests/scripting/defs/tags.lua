local UNITS_IN_LUA = [[
tag "Units" { vars = { can_move_and_attack = true, can_be_attacked = true } }
tag "IndirectUnit" { vars = { can_move_and_attack = false } }
entity "Infantry" { tags = { "Units" }, vars = { range = 1 } }
entity "Artillery" { tags = { "Units", "IndirectUnit" }, vars = { range = 2 } }
]]
local UNITS_IN_JSON = [[{
  "tags": {
    "Units": { "vars": { "can_move_and_attack": true, "can_be_attacked": true } },
    "IndirectUnit": { "vars": { "can_move_and_attack": false } }
  },
  "entities": {
    "Infantry": { "tags": ["Units"], "vars": { "range": 1 } },
    "Artillery": { "tags": ["Units", "IndirectUnit"], "vars": { "range": 2 } }
  }
}]]

for path, source in pairs({ ["units.lua"] = UNITS_IN_LUA, ["units.json"] = UNITS_IN_JSON }) do
  test("a later tag overrides one var and keeps the rest, in " .. path, function(t)
    t:game({ [path] = source })
    local function abilities(name)
      local unit = world:spawn(name)
      return { unit.can_move_and_attack, unit.can_be_attacked, unit.range }
    end
    t:equal(abilities("Infantry"), { true, true, 1 })
    t:equal(abilities("Artillery"), { false, true, 2 })
    t:equal({ world:count("Units"), world:count("IndirectUnit") }, { 2, 1 })
  end)
end

test("tags apply left to right, and the entity last", function(t)
  t:game([[
    tag "a" { speed = 1, radius = 1, mass = 1 }
    tag "b" { speed = 2, radius = 2 }
    entity "e" { tags = { "a", "b" }, speed = 3 }
  ]])
  local e = world:spawn("e")
  t:equal({ e.speed, e.radius, e.mass, e.tags }, { 3, 2, 1, { "a", "b" } })
end)

test("hooks all run in order, and a shared ancestor applies once", function(t)
  t:game([[
    local function says(word) return function(self) table.insert(self.log, word) end end
    tag "root" { vars = { log = {} }, on_spawn = says("root") }
    tag "left" { tags = { "root" }, on_spawn = says("left") }
    tag "right" { tags = { "root" }, on_spawn = says("right") }
    entity "all" { tags = { "left", "right" }, on_spawn = says("own") }
    entity "replaced" { tags = { "left" }, on_spawn = inherit.replace(says("only")) }
    entity "removed" { tags = { "left" }, on_spawn = inherit.remove }
    entity "appended" { tags = "root", on_spawn = inherit.append { says("one"), says("two") } }
  ]])
  t:equal(world:spawn("all").log, { "root", "left", "right", "own" })
  t:equal(world:spawn("replaced").log, { "only" })
  t:equal(world:spawn("removed").log, {})
  t:equal(world:spawn("appended").log, { "root", "one", "two" })
end)

test("a key that is set, removed and set again has the last value, or else the default", function(t)
  t:game([[
    tag "a" { speed = 5, vars = { v = 5 } }
    tag "b" { speed = inherit.remove, vars = { v = inherit.remove } }
    tag "c" { speed = 7, vars = { v = 7 } }
    entity "abc" { tags = { "a", "b", "c" } }
    entity "ab" { tags = { "a", "b" } }
    entity "plain" {}
  ]])
  local abc, ab = world:spawn("abc"), world:spawn("ab")
  t:equal({ abc.speed, abc.v, ab.speed }, { 7, 7, world:spawn("plain").speed })
  t:fails(function() return ab.v end, 'has no field "v"')
end)

test("a short list replaces a long one, and an append through a diamond happens once", function(t)
  t:game([[
    tag "four" { vars = { list = { 1, 2, 3, 4 } } }
    entity "three" { tags = { "four" }, vars = { list = { 7, 8, 9 } } }
    tag "more" { tags = { "four" }, vars = { list = inherit.append { 5 } } }
    tag "left" { tags = { "more" } }
    tag "right" { tags = { "more" } }
    entity "diamond" { tags = { "left", "right" } }
    entity "untouched" { tags = { "four" } }
  ]])
  t:equal(world:spawn("three").list, { 7, 8, 9 })
  t:equal(world:spawn("diamond").list, { 1, 2, 3, 4, 5 })
  t:equal(world:spawn("untouched").list, { 1, 2, 3, 4 })
end)

test("inherit.scale multiplies a tag's number, a var or the default", function(t)
  t:game([[
    tag "a" { max_health = 10, vars = { worth = 3, other = 1 } }
    tag "elite" { max_health = inherit.scale(2), vars = { worth = inherit.scale(3) } }
    entity "e" { tags = { "a", "elite" }, max_health = inherit.scale(1.5), radius = inherit.scale(2) }
    entity "fresh" { tags = { "a" }, vars = inherit.replace { worth = 1 } }
  ]])
  local e = world:spawn("e")
  t:equal({ e.max_health, e.worth, e.radius }, { 30, 9, 16 })
  t:fails(function() return world:spawn("fresh").other end, 'has no field "other"')
end)

test("JSON has the same operators, and takes hooks from a Lua tag", function(t)
  t:game({
    ["z.lua"] = [[tag "base" { speed = 10, mass = 4, vars = { list = { 1 } },
      on_spawn = function(self) self.x = 5 end }]],
    ["a.JSON"] = [[{ "entities": { "e": { "tags": ["base"], "speed": { "inherit.scale": 3 },
      "mass": null, "vars": { "list": { "inherit.append": [2] } } } } }]],
  })
  local e = world:spawn("e")
  t:equal({ e.speed, e.mass, e.list, e.x }, { 30, 1, { 1, 2 }, 5 })
end)

test("JSON defines factions, weapons, factories and statuses", function(t)
  t:game({
    ["all.json"] = [[{
      "factions": { "red": { "foes": ["blue"] }, "blue": {} },
      "statuses": { "slow": { "scale": { "speed": 0.5 } } },
      "weapons": { "club": { "damage": 3, "inflicts": "slow", "health_modifier": 5 } },
      "entities": { "man": { "max_health": 10 } },
      "factories": { "pair": { "entity": "man", "count": 2, "weapon": "club",
        "set": { "faction": "red" } } }
    }]],
  })
  local pair, victim = world:spawn("pair"), world:spawn("man", 30, 0, { faction = "blue" })
  t:ticks(1)
  t:equal({ #pair, pair[1].max_health, victim.health, victim.speed }, { 2, 15, 4, 30 })
end)

test("weapons, factories and statuses take tags", function(t)
  t:game([[
    tag "heavy" { health_modifier = 10 }
    tag "many" { count = 3 }
    tag "lasting" { max_stacks = 2 }
    weapon "maul" { tags = { "heavy" }, health_modifier = inherit.scale(2) }
    status "mark" { tags = { "lasting" } }
    entity "man" { max_health = 1 }
    factory "gang" { tags = { "many" }, entity = "man", weapon = "maul" }
  ]])
  local gang = world:spawn("gang")
  gang[1]:apply("mark")
  t:equal({ #gang, gang[1].max_health, gang[1]:apply("mark") }, { 3, 21, 2 })
end)

test("no table is shared between definitions or entities", function(t)
  t:game([[
    local fields = { vars = { bag = { inner = { 1 } } } }
    entity "first" (fields)
    fields.vars.bag.inner[1] = 2
    entity "second" (fields)
  ]])
  local a, b = world:spawn("first"), world:spawn("first")
  a.bag.inner[1] = 9
  t:equal({ b.bag.inner, world:spawn("first").bag.inner }, { { 1 }, { 1 } })
  t:equal(world:spawn("second").bag.inner, { 2 })
end)

test("a var holds any kind of value, whatever its default", function(t)
  t:game([[entity "e" { vars = { v = 0 } }]])
  local e = world:spawn("e")
  for _, value in ipairs({ 1.5, false, "text", e, { e }, print, setmetatable({}, {}) }) do
    e.v = value
    t:equal(e.v == value, true)
  end
  e.v = nil
  t:equal(e.v, nil)
end)

test("a var may take the name of a lesser built-in, for its own kind only", function(t)
  t:game([[entity "odd" { vars = { mass = "huge", push = 3, phase = 1 } } entity "plain" {}]])
  local odd, plain = world:spawn("odd"), world:spawn("plain")
  odd.mass, odd.phase = "vast", 2
  plain:push(60, 0)
  t:ticks(1)
  t:equal({ odd.mass, odd.push, odd.phase, plain.mass }, { "vast", 3, 2, 1 })
  t:near(plain.x, 1)
end)

test("only entities, tags and factories share their names", function(t)
  t:game([[
    faction "x" {} weapon "x" {} status "x" {} state "x" {}
    entity "x" { faction = "x", weapon = "x" }
  ]])
  local x = world:spawn("x")
  t:equal({ x.kind, x.faction, x.weapon }, { "x", "x", "x" })
end)
