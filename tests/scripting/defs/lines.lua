-- Each source has one mistake, on the line with the "@".
-- stylua: ignore
local LUA = {
  'entity "e" {\n radius = 1,\n @sped = 1,\n}',
  'entity("e", {\n @speed = "x" })',
  'entity("e") {\n @sprite = "none" }',
  'entity "e"\n{\n @sped = 1 }',
  'entity(\n"e",\n{\n @sped = 1 })',
  'game {\n title = "t";\n @start = "none" }',
  'game({\n @widht = 100 })',
  'tag "t" {\n @sped = 1 }\nentity "e" { tags = "t" }',
  'tag "t" {\n move = {\n @chse = 1 } }',
  'tag "t" {\n @cooldown = 1 }\nentity "e" {\n tags = "t" }',
  'tag "t" {\n @tags = "t" }',
  'weapon "w" {\n @rnage = 1 }',
  'weapon "w" {\n arc = 1,\n @beam = 1 }',
  'status "s" {\n add = { speed = 1 },\n scale = {\n speed = 1,\n @sped = 1 } }',
  'state "s" {\n @updat = print }',
  'particles "p" {\n @count = -1 }',
  'action "a" {\n keys = {\n "Left Shift",\n @"spcae" } }',
  'faction "b" {} faction "c" {}\nfaction "a" { friends = "b",\n foes = { "c",\n @"b" } }',
  'entity "e" {}\nfactory "f" { entity = {\n e = 1,\n @d = 1 } }',
  'entity "e" {}\nfactory "f" { entity = "e",\n count = 1,\n set = {\n @count = 1 } }',
  'factory "f" {\n behaviour = { wait(1) },\n @count = 1 }',
  'factory "f" { behaviour = { wait(1) } } entity "e" {\n joins = {\n @f = 1 } }',
  'entity "e" {\n @split = { count = 2 } }',
  'entity "e" {\n speed = 1,\n @"loose" }',
  'entity "e" {\n vars = {\n n = 1,\n @health = 1 } }',
  'tag "t" {} entity "e" {\n tags = {\n "t",\n @"u" } }',
  'entity "e" { timers = {\n a = { after = 1 },\n b = {\n every = 1,\n @after = "x" } } }',
  'entity "e" { timers = { a = {\n @aftr = {\n x = 1 } } } }',
  'entity "e" {\n @speed = {\n fast = 1 } }',
  'weapon "w" {} entity "e" { weapon = inherit.append {\n "w",\n @"v" } }',
  'tag "t" { vars = { m = 1, n = 1 } } entity "e" { tags = "t", vars = {\n m = inherit.scale(2),\n @n = inherit.append { 1 } } }',
  -- The same word elsewhere.
  'entity "e" {\n vars = { sped = 1 },\n @sped = 1 }',
  'entity "e" {\n speed = 1,\n move = {\n @speed = 1 } }',
  'entity "e" {\n speed = 1,\n @speed = "x" }',
  'entity "e" { -- sped = 1 }\n --[==[ ]] \n sped = 1, ]==]\n @sped = 1,\n -- sped = 1\n}',
  'entity "e" { vars = { a = "\\" sped = }", b = [[\n sped = }]], c = \'\\\\\', d = "\\\n}" },\n @sped = 1 }',
  'entity "e" {\n @sped = 1,\n on_hit = function() local a\n a, sped = 1, 2\n if a then repeat until a end for _ = 1, 2 do end end }',
  'entity "e" {\n @["sped"] = 1 }',
  "entity 'e' {\n @[ 'sp\\101d' ] = 1 }",
  'entity "a" {\n speed = 1 } entity "b" { speed = 1 } weapon "e" {} entity "e" {\n @speed = "x" }\nentity "c" {\n speed = 1 }',
  'for n = 1, 1 do entity("e" .. n, {\n @sped = 1 }) end',
  'local define = entity\ndefine "e" {\n @sped = 1 }',
  '#!shebang "\nentity "e" {\n @sped = 1 }',
  -- Steps.
  'entity "e" { behaviour = {\n phase "a" { speed = 1 },\n phase "b" {\n wait(1),\n @sped = 1 } } }',
  'entity "e" { behaviour = { phase "a" {\n speed = 1,\n wait(1),\n @5 } } }',
  'entity "e" {\n behaviour = {\n wait(1),\n @"rest" } }',
  'entity "e" {\n @behaviour = { phase "a" {},\n wait(1) } }',
  'entity "e" { behaviour = {\n spawn("e", {\n radius = 1,\n @speed = "x" }) } }',
  'entity "e" { behaviour = {\n when(print) {\n wait(1),\n @otherwse = {} } } }',
  'entity "e" { behaviour = choose {\n { weight = 1 },\n {\n @weight = -1 } } }',
  'entity "e" { behaviour = {\n @loop {\n print } } }',
  -- Built elsewhere.
  'local fields = {\n sped = 1 }\n@entity("e", fields)\nlocal other = {\n sped = 1 }',
  'local shared = {\n chse = 1 }\nentity "e" {\n @move = shared }',
  'local key = "sped"\n@entity "e" {\n [key] = 1 }',
  'local function make() return { sped = 1 } end\n@entity("e", make {\n sped = 2 })',
}

-- stylua: ignore
local JSON = {
  ["entities.e.sped"] = '{ "entities": {\n "d": { "vars": { "sped": "\\"}" } },\n "e": {\n "vars": { "sped": [[1]] },\n @"sped": 1 } } }',
  ["entities.e.move.chase"] = '{ "entities": { "e": { "move": {\n "flee": 1e-1,\n @"chase":\n "x" } } } }',
  ["entities.a.b.tags[2]"] = '{ "tags": { "t": {} }, "entities": { "a.b": { "tags": [\n "t",\n @"u" ] } } }',
  ["entities.e.weapon[1]"] = '{ "entities": { "e": { "weapon": { "inherit.append": [\n @"w" ] } } } }',
  ["entities.e.speed.inherit.scale"] = '{ "entities": { "e": {\n @"speed": { "inherit.scale": "x" } } } }',
  ["game.width"] = '{ "game": {\n @"w\\u0069dth": 1 } }',
  ["factories.f"] = '{ "factories": {\n @"f": {\n} } }',
  ["entitys"] = '{\n @"entitys": {} }',
}

local function check_line(t, file, marked, after)
  local line = select(2, marked:match("^(.-)@"):gsub("\n", "")) + 1
  local source = marked:gsub("@", "")
  for _, saved in ipairs({ source, "\239\187\191" .. source:gsub("\n", "\r\n") }) do
    local _, message = pcall(t.game, t, { [file] = saved })
    local expected = ("%s:%d: %s"):format(file, line, after)
    t:equal(tostring(message):sub(1, #expected), expected)
    t:equal(message:match("\n.*"), nil, "further errors")
  end
end

for _, source in ipairs(LUA) do
  test(source:gsub("\n", " ") .. "", function(t) check_line(t, "game.lua", source, "") end)
end

for path, source in pairs(JSON) do
  test("in JSON: " .. path, function(t) check_line(t, "a.json", source, path .. ": ") end)
end
