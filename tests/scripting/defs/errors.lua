-- Each source has one mistake, which must be reported in these words and with nothing else.
-- stylua: ignore
local MISTAKES = {
  { '\nentity "e" { sped = 1 }', 'game.lua:2: entity "e" has no field "sped"; did you mean "speed"?' },
  { 'entity "e" { speed = "fast" }', 'speed must be a number from 0 to 10000000, not "fast"' },
  { 'entity "e" { radius = 0 / 0 }', "not NaN" },
  { 'entity "e" { move = "chse" }', 'move must be "align"' },
  { 'faction "romans" {} entity "e" { faction = "roman" }', 'no faction "roman"; did you mean "romans"?' },
  { 'entity "e" { sprite = "bat" }', 'there is no sprite "bat"' },
  { 'entity "e" {}\nentity "e" {}', 'game.lua:2: entity "e" is defined twice; the first is at game.lua:1' },
  { 'tag "e" {} factory "e" {}', 'factory "e" is defined twice; tag "e" is at' },
  { "game { capacity = 1e12 }", "game.lua:1: game: capacity must be a whole number from 1 to" },
  { 'game { player = "nobody" }', 'there is no entity "nobody"' },
  { 'entity "e"', "has no fields" },
  { 'entity "e" { "speed" }', "has a value with no field name" },
  { 'tag "a" { tags = { "b" } } tag "b" { tags = { "a" } } entity "e" { tags = { "b" } }', "has itself as a tag: a → b → a" },
  { 'tag "t" { sped = 1 } entity "a" { tags = "t" } entity "b" { tags = "t" }', 'tag "t" has no field "sped"' },
  { 'tag "t" { cooldown = 1 } entity "e" { tags = "t" }', 'has the field "cooldown", which no entity has' },
  { '\n\nentity "e" { speed = inherit.append { 1 } }', 'game.lua:3: entity "e": speed is not a list' },
  { 'tag "t" { vars = { n = 1 } } entity "e" { tags = "t", vars = { n = inherit.append { 1 } } }', "vars.n is not a list" },
  { 'entity "e" { move = inherit.scale(2) }', "move is not a number" },
  { 'entity "e" { pierce = inherit.scale(2) }', "pierce has no number" },
  { 'tag "shot" { pierce = 1 } entity "e" { tags = "shto", pierce = inherit.scale(2) }', 'did you mean "shot"?' },
  { 'entity "e" { vars = { health = 1 } }', 'the var "health" has the name of a built-in' },
  { 'entity "e" { width = 1, behaviour = { phase "a" {}, phase "b" {} } }', "needs both width and height" },
  { 'entity "e" { width = 1, height = "2" }', "height must be a number" },
  { 'entity "e" { split = { count = 2 } }', "split needs `into`" },
  { 'weapon "w" { arc = 1, beam = 2 }', "has both `arc` and `beam`" },
  { 'factory "f" {}', "has nothing to spawn" },
  { 'factory "f" { entity = "nobody" }', 'there is no entity or factory "nobody"' },
  { 'factory "f" { entity = "f" }', "spawns itself" },
  { 'factory "f" { count = 3, behaviour = { wait(1) } }', "so `count` does nothing" },
  { 'entity "e" {} factory "f" { entity = "e", set = { sped = 1 } }', 'did you mean "speed"?' },
  { 'entity "e" { behaviour = { spawn("e", { speed = "x" }) } }', "speed must be a number" },
  { 'status "s" { scale = { sped = 2 } }', 'did you mean "speed"?' },
  { 'entity "e" { behaviour = {\nloop { function() end } } }', 'game.lua:2: entity "e": this loop can go round with no wait' },
  { 'entity "e" { behaviour = loop { when(print) { wait(1) } } }', "no wait" },
  { 'entity "e" { behaviour = loop { choose { wait(1), print } } }', "no wait" },
  { 'entity "e" { behaviour = loop { times(0) { wait(1) } } }', "no wait" },
  { 'entity "e" { behaviour = loop {\n\nwait("long") } }', 'game.lua:3: entity "e": the seconds to wait must be a number' },
  { 'entity "e" { behaviour = loop { times(3), wait(1) } }', "times needs a list of steps" },
  { 'entity "e" { behaviour = { fire "bow" } }', 'there is no weapon "bow"' },
  { 'entity "e" { behaviour = { phase "rage" { go_to "rag" } } }', 'did you mean "rage"?' },
  { 'entity "e" { behaviour = { phase "a" { sped = 1 } } }', 'phase "a" has no field "sped"' },
  { 'entity "e" { behaviour = { phase "a" {}, wait(1) } }', "both phases and loose steps" },
  { 'entity "e" { behaviour = { phase "a" {}, phase "a" {} } }', 'two phases named "a"' },
  { 'entity "e" { behaviour = { phase "a" {}, phase "b" } }', "the body of a phase" },
  { 'local s = {} s[1], s[2] = s, s entity "e" { behaviour = loop(s) }', "nested more than 50 deep" },
  { 'local s = {} for _ = 1, 40 do s = { s, s } end entity "e" { behaviour = s }', "at most 100000 steps" },
  { 'faction "a" { friends = { "b" }, foes = { "b" } } faction "b" {}', "they are allies" },
  { 'faction "a" { friends = "c", foes = "b" } faction "b" { friends = "c" } faction "c" {}', 'both are on the side of "c"' },
  { 'for n = 1, 33 do faction("f" .. n, {}) end', "at most 32 factions" },
  { { ["a.json"] = '{ "entities": { "e": { "sped": 1 } } }' }, 'a.json:1: entities.e.sped: entity "e" has no field "sped"' },
  { { ["a.json"] = '{ "entities": { "e": { "on_death": "x" } } }' }, "on_death must be a function" },
  { { ["a.json"] = '{ "entitys": {} }' }, 'did you mean "entities"?' },
  { { ["a.json"] = '{ "tags": {\n "t": { "speed": } } }', ["b.lua"] = 'entity "e" { tags = "t" }' }, "a.json:2:" },
  { { ["a.lua"] = 'tag "t" {\npierce = = 1 }', ["b.lua"] = 'entity "e" { tags = "t", pierce = inherit.scale(2) }' }, "a.lua:2:" },
  { { ["a.lua"] = 'entity "e" { speed = fast }\nweapon "w" {}', ["b.lua"] = 'factory "f" { entity = "e", weapon = "w" }' }, '"fast" is not declared' },
  { { ["a.lua"] = 'require("b") factory "f" { entity = "e" }', ["b.lua"] = "return {" }, "b.lua:1:" },
}

for _, mistake in ipairs(MISTAKES) do
  local sources, expected = mistake[1], mistake[2]
  test("one error: " .. expected, function(t)
    local is_accepted, message = pcall(t.game, t, sources)
    t:equal(is_accepted, false)
    t:contains(message, expected)
    t:equal(message:match("\n.*"), nil, "further errors")
  end)
end

test("every mistake is reported at once", function(t)
  local _, message = pcall(t.game, t, {
    ["a.lua"] = 'entity "a" { sped = 1, radius = -1, behaviour = { wait(-1), fire "none" } }',
    ["b.lua"] = "entity (",
    ["c.json"] = '{ "weapons": { "w": { "range": "far" } } }',
  })
  for _, part in ipairs({ '"sped"', "radius must", "to wait", '"none"', "b.lua:1", "range must" }) do
    t:contains(message, part)
  end
end)
