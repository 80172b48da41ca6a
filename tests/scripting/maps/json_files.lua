local fixtures = require("tests.maps.fixtures")

local MAP = [[{ "height": 1, "infinite": false, "orientation": "orthogonal", "layers": [
  { "type": "tilelayer", "width": 1, "height": 1, "data": [2] }, { "type": "objectgroup", "objects": [%s] }],
  "tileheight": 16, "tilesets": [%s], "tilewidth": 16, "type": "map", "width": 1 }]]
local INLINE = '{ "firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16 }'

test("a map, its tileset and its template may all be .json, in any folder", function(t)
  fixtures.load(t, {
    ["maps/a.JSON"] = MAP:format(
      '{ "template": "../kit/bat.json", "x": 7 }',
      '{ "firstgid": 1, "source": "../set.json" }'
    ),
    ["set.json"] = [[{ "type": "tileset", "name": "set", "image": "maps/tiles.png",
      "tilewidth": 16, "tileheight": 16 }]],
    ["kit/bat.json"] = '{ "type": "template", "object": { "type": "bat" } }',
  })
  t:equal({ map.tile(0, 0).tileset, map.tile(0, 0).id, world:first("bat").x }, { "set", 1, 7 })
end)

test("JSON from before Tiled 1.2 keeps its properties and tiles", function(t)
  fixtures.load(t, {
    ["maps/a.json"] = [[{ "version": 1, "orientation": "orthogonal", "width": 2, "height": 1,
      "tilewidth": 16, "tileheight": 16,
      "properties": { "sky": "#ff102030", "code": "#ff102030", "waves": 3 },
      "propertytypes": { "sky": "color", "code": "string", "waves": "int" },
      "tilesets": [{ "firstgid": 1, "image": "tiles.png", "tilewidth": 16, "tileheight": 16,
        "tiles": { "0": { "type": "mud" } }, "tileproperties": { "1": { "solid": "true" } } }],
      "layers": [{ "type": "tilelayer", "width": 2, "height": 1, "data": [1, 2] },
        { "type": "objectgroup", "objects": [{ "gid": 1, "width": 0, "height": 0 }] }] }]],
  })
  t:equal(map.properties(), { sky = 0x102030, code = "#ff102030", waves = 3 })
  t:equal({ map.tile(0, 0).class, map.tile(1, 0).solid }, { "mud", true })
  t:equal(map.objects()[1].width, 16)
end)

test("a map that was saved wins over its export", function(t)
  fixtures.load(t, { ["maps/a.json"] = MAP:format("", INLINE), ["maps/a.tmx"] = fixtures.tmx("") })
  t:equal({ map.size() }, { 3, 2 })
end)

test("other JSON in maps/ is no error until it is loaded, nor are Tiled's other files", function(t)
  fixtures.load(t, {
    ["maps/a.json"] = MAP:format("", INLINE),
    ["maps/rooms.json"] = '{ "type": "map", "layers": [] }',
    ["maps/count.json"] = "3",
    ["maps/notes.json"] = "{\n// to do\n}",
    ["land.json"] = '{ "type": "world", "maps": [] }',
    ["project.json"] = '{ "folders": ["."], "extensionsPath": "extensions" }',
    ["propertytypes.json"] = '[{ "name": "Loot", "type": "class", "members": [] }]',
  })
  t:fails(function() map.load("rooms") end, "maps/rooms.json is not a map from Tiled")
  t:fails(function() map.load("notes") end, "maps/notes.json:2: this is not valid JSON")
end)

test("a .json map that is cut short is refused, and the last good one plays on", function(t)
  local whole = MAP:format("", INLINE)
  fixtures.load(t, { ["maps/a.json"] = whole })
  t:write("maps/a.json", whole:sub(1, 60))
  t:equal(t:reload(), false)
  t:contains(t:errors()[1], "maps/a.json:1: this is not valid JSON")
  t:equal(map.tile(0, 0).id, 1)
end)
