local fixtures = require("tests.maps.fixtures")

local tmx, layer, objects = fixtures.tmx, fixtures.layer, fixtures.objects

local function bat_with(...)
  return objects('\n<object class="bat">' .. fixtures.properties({ { ... } }) .. "</object>")
end

local function packed(compression, data)
  local xml =
    '<layer width="3" height="2"><data encoding="base64" compression="%s">%s</data></layer>'
  return tmx(xml:format(compression, data))
end

local LAUGHS = '<!DOCTYPE map [<!ENTITY a "'
  .. ("a"):rep(99)
  .. '"><!ENTITY b "'
  .. ("&a;"):rep(99)
  .. '">]>'

-- stylua: ignore
local CASES = {
  { tmx(""):gsub("orthogonal", "isometric"), ':1: the map is "isometric"; only orthogonal maps' },
  { tmx("\n<layer>"), ":6: this is not valid XML: mismatched tag" },
  { "", ":1: this is not valid XML" },
  { fixtures.TILESET, ':1: this is "tileset", where a Tiled map is needed' },
  { tmx(layer("1,1,1,\n1,x,1")), ':6: "x" is not a tile\'s number' },
  { tmx(layer("1,1,1,1,1,5")), ":5: it uses tile number 5, which is in none of the tilesets" },
  { packed("zlib", "eJxjZGBgYGKAAGYg"), ":5: its data is damaged" },
  { packed("", "AQAA!"), ":5: its data is damaged" },
  { packed("lzma", "AQAA"), ':5: compression must be "", "gzip", "zlib" or "zstd", not "lzma"' },
  { tmx('<tileset source="b.tsx"/>'), ':5: there is no tileset "maps/b.tsx"' },
  { tmx('<tileset source="../../b.tsx"/>'), ':5: "../../b.tsx" is outside the game' },
  { tmx('<tileset source="C:\\art\\b.tsx"/>'), ':5: "C:/art/b.tsx" is outside the game' },
  { tmx(""):gsub("tiles.png", "Tiles.png"), ':2: there is no image "maps/Tiles.png"; did you mean "maps/tiles.png"?' },
  { tmx(""):gsub("tiles.png", "tiles.aseprite"), ":2: maps/tiles.aseprite: Throng does not read .aseprite files as images; export it as PNG" },
  { tmx('<tileset source="b.xml"/>'), ":5: Throng does not read maps/b.xml as a tileset; save it from Tiled as TSX or TSJ" },
  { tmx(""):gsub("<tileset", '%0 fillmode="crop"'), ':2: fillmode must be "preserve-aspect-fit" or "stretch"' },
  { objects('<object opacity="2"/>'), ":5: opacity must be a number from 0 to 1" },
  { objects('<object class="bta"/>'), ':5: there is no entity or factory "bta"; did you mean "bat"?' },
  { objects('<object x="1,5"/>'), ':5: x must be a number' },
  { bat_with("sped", "int", "1"), ':6: "bat" has no field "sped"; did you mean "speed"?' },
  { bat_with("speed", "string", "fast"), ":6: speed must be a number" },
  { bat_with("faction", "string", "blue"), ':6: there is no faction "blue"' },
  { bat_with("target", "int", "3"), ":6: target must be a property of type object" },
  { tmx(layer("1", 5000, 5000)), ":5: the map's layers have more than 16777216 cells" },
  { tmx(("<group>"):rep(40) .. ("</group>"):rep(40)), ":5: groups go more than 32 deep" },
  { tmx(("<group>"):rep(10000)), ":5: elements are nested more than 64 deep" },
  { tmx(("<objectgroup/>"):rep(1001)), ":5: the map has more than 1000 layers" },
  { objects(("<object/>"):rep(20001)), ":5: the map has more than 20000 objects" },
  { LAUGHS .. "<map>&b;</map>", ":1: its entities expand to too much text" },
}

for _, case in ipairs(CASES) do
  test(case[2], function(t)
    t:fails(function() fixtures.load(t, case[1]) end, "maps/a.tmx" .. case[2])
  end)
end

test("an error in JSON gives the line of bad syntax, or else the key path", function(t)
  local start = '{ "orientation": "orthogonal", "tilewidth": 8, "tileheight": 8,\n "layers": '
  local function load(rest)
    return function() fixtures.load(t, { ["maps/a.tmj"] = start .. rest }) end
  end
  t:fails(load("[,] }"), "maps/a.tmj:2: this is not valid JSON")
  t:fails(
    load('[{ "type": "objectgroup", "objects": [{}, { "y": [] }] }] }'),
    "maps/a.tmj: layers[1].objects[2]: y must be a number"
  )
end)

test("two maps cannot share a name", function(t)
  local files = { ["maps/a.tmx"] = tmx(""), ["maps/a.tmj"] = "{}" }
  t:fails(function() fixtures.load(t, files) end, "maps/a.tmx: maps/a.tmj has the same name")
end)

test("an error in an entity is not blamed on the maps that use it", function(t)
  local files = {
    ["game.lua"] = 'entity "bat" { tags = { "moody" } }',
    ["maps/a.tmx"] = bat_with("mood", "string", "sly"),
  }
  local _, problem = pcall(fixtures.load, t, files)
  t:equal(problem:find("maps/a.tmx", 1, true), nil)
  t:contains(problem, 'there is no tag "moody"')
end)
