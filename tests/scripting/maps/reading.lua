local fixtures = require("tests.maps.fixtures")

local EXPECTED = { 0, 1, false, 2, 3, 0 }
local BASE64 = {
  [""] = "AQAAAAIAAAAAAAAAAwAAAAQAAIABAAAA",
  zlib = "eJxjZGBgYGKAAGYgZmFgaGAE0gADIACM",
  gzip = "H4sIAAAAAAACA2NkYGBgYoAAZiBmYWBoYATSAHbSpBIYAAAA",
  zstd = "KLUv/SQYwQAAAQAAAAIAAAAAAAAAAwAAAAQAAIABAAAAN1aJeA==",
}
local TMJ = [[{ "orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 16,
  "tileheight": 16, "tilesets": [{ "firstgid": 1, "source": "%s" }],
  "layers": [{ "type": "tilelayer", "name": "ground", "width": 3, "height": 2, %s }] }]]
local TSJ = [[{ "name": "tiles", "tilewidth": 16, "tileheight": 16, "image": "../tiles.png",
  "tiles": [{ "id": 2, "type": "mud", "properties": [{ "name": "cost", "type": "int", "value": 3 }] }] }]]

local function ids()
  local found = {}
  for index = 0, 5 do
    local tile = map.tile(index % 3, math.floor(index / 3))
    found[index + 1] = tile and tile.id or false
  end
  return found
end

local function layer_with(data)
  return fixtures.tmx('<layer width="3" height="2">' .. data .. "</layer>")
end

test("CSV and <tile> elements give the same cells", function(t)
  fixtures.load(t, fixtures.tmx(fixtures.layer("\r\n1,2,0,\r\n3,2147483652,1\r\n")))
  t:equal(ids(), EXPECTED)
  t:equal({ map.name(), map.size() }, { "a", 3, 2 })
  t:equal({ map.bounds() }, { 0, 0, 48, 32 })
  local tiles = '<tile gid="1"/><tile gid="2"/><tile/><tile gid="3"/><tile gid="4"/><tile gid="1"/>'
  fixtures.load(t, layer_with("<data>" .. tiles .. "</data>"))
  t:equal(ids(), EXPECTED)
end)

for compression, data in pairs(BASE64) do
  test(('base64 with the compression "%s", in both formats'):format(compression), function(t)
    local xml = '<data encoding="base64" compression="%s">\n   %s\n  </data>'
    fixtures.load(t, layer_with(xml:format(compression, data)))
    t:equal(ids(), EXPECTED)
    local json = ('"encoding": "base64", "compression": "%s", "data": "%s"'):format(
      compression,
      data
    )
    fixtures.load(t, { ["maps/a.tmj"] = TMJ:format("sets/a.tsj", json), ["maps/sets/a.tsj"] = TSJ })
    t:equal(ids(), EXPECTED)
  end)
end

test("a tileset may be in either format, wherever a relative path leads", function(t)
  local data = '"data": [1, 2, 0, 3, 4, 1]'
  fixtures.load(
    t,
    { ["maps/a.TMJ"] = "\239\187\191" .. TMJ:format("./x/a.json", data), ["maps/x/a.json"] = TSJ }
  )
  t:equal(map.tile(0, 1), {
    id = 2,
    tileset = "tiles",
    source = "maps/x/a.json",
    layer = "ground",
    class = "mud",
    solid = false,
    properties = { cost = 3 },
  })
  local tsx = fixtures.TILESET:gsub("tiles.png", "..\\maps\\tiles.png")
  fixtures.load(
    t,
    { ["maps/a.tmj"] = TMJ:format("../sets/é b.tsx", data), ["sets/é b.tsx"] = tsx }
  )
  t:equal({ map.tile(1, 0).class, map.tile(1, 0).solid }, { "rock", true })
end)

test("the topmost tile wins, and a point allows for the offsets of layers and groups", function(t)
  local upper = fixtures.layer("3,0,0,0,0,0"):gsub('name="ground"', 'name="upper" offsetx="6"')
  fixtures.load(
    t,
    fixtures.tmx(fixtures.layer("1,1,1,1,1,1") .. '<group offsetx="10">' .. upper .. "</group>")
  )
  t:equal({ map.tile(0, 0).id, map.tile(0, 0, "ground").id, map.tile(1, 0).id }, { 2, 0, 0 })
  t:equal({ map.tile_at(15, 0).layer, map.tile_at(16, 0).layer }, { "ground", "upper" })
  t:equal({ map.tile(-1, 0), map.tile(3, 0), map.tile(1, 1, "upper") }, {})
  t:equal({ map.cell(-1, 17) }, { -1, 1 })
  t:equal({ map.center(2, 1) }, { 40, 24 })
  t:fails(function() map.tile(0, 0, "uper") end, 'did you mean "upper"')
end)

test("an infinite map is as large as its chunks", function(t)
  local chunk = '<chunk x="%d" y="%d" width="2" height="1">%s</chunk>'
  local chunks = chunk:format(-4, -1, "1,2") .. chunk:format(2, 3, "3,4")
  fixtures.load(t, fixtures.tmx(fixtures.layer(chunks), 'infinite="1"'))
  t:equal({ map.bounds() }, { -64, -16, 64, 64 })
  t:equal({ map.tile(-3, -1).id, map.tile(3, 3).id, map.tile(0, 0) }, { 1, 3 })
  t:equal({ world:first("(wall)").x, world:first("(wall)").y }, { -40, -8 })
end)

test("properties keep their types, and a script gets its own copy", function(t)
  fixtures.load(
    t,
    fixtures.tmx([[<properties><property name="a" type="float" value="0.5"/>
    <property name="b" type="color" value="#ff102030"/><property name="c">x &amp;
é</property><property name="d" type="class"><properties><property name="e" type="bool" value="false"/>
    </properties></property></properties>]])
  )
  map.properties().d.e = true
  t:equal(map.properties(), { a = 0.5, b = 0x102030, c = "x &\né", d = { e = false } })
end)

test("the map goes with the world, and asking with none is an error", function(t)
  fixtures.load(t, fixtures.tmx(""))
  t:start()
  t:equal(map.name(), nil)
  t:fails(map.size, "no map is loaded")
  t:fails(function() map.load("b") end, 'there is no map "b"')
end)
