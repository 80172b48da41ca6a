-- Tiles that were set in play are state like any other.
local fixtures = require("tests.maps.fixtures")

local SET = '<tileset firstgid="1" source="stone.tsx"/>'
local function tmx(csv) return (fixtures.tmx(fixtures.layer(csv)):gsub("<tileset.*</tileset>", SET)) end

local DIGGER = [[
entity "bat" { speed = 80, radius = 3, move = "wander" }
state "dig" {
  simulates = true,
  enter = function()
    map.create { columns = 40, rows = 40, tilesets = "stone", tiles = { mud = { color = 1 } }, fill = "mud" }
    for _ = 1, 10 do world:spawn("bat", math.random(600), math.random(600)) end
  end,
  update = function()
    local tiles = { 0, 1, "mud", { color = math.random(3), solid = true } }
    map.set_tile(math.random(0, 39), math.random(0, 39), tiles[math.random(5)])
    if world.tick % 3 == 0 then map.stamp("a", math.random(13, 16), math.random(14, 15)) end
  end,
}]]

local function files()
  return { ["maps/a.tmx"] = tmx("2,1,1,1,1,1"), ["maps/stone.tsx"] = fixtures.TILESET }
end

local function edit(t, path, old, new)
  t:edit(path, old, new)
  t:equal(t:reload(), true, "whether the reload was accepted")
end

local function is_wall(column, row) return fixtures.is_wall(map.center(column, row)) end

test("restores, reloads and drawing on the way change no hash", function(t)
  local function play(on_the_way)
    local game = files()
    game["game.lua"] = DIGGER
    t:game(game)
    t:start("dig")
    for _ = 1, 40 do
      t:ticks(2)
      on_the_way()
    end
    return t:hash()
  end
  local expected = play(function() end)
  t:equal(play(function() t:restore(t:snapshot()) end), expected)
  t:equal(play(function() t:reload() end), expected)
  t:equal(play(function() t:draw() end), expected)
end)

test("a tile is in the hash, and a restore takes it back", function(t)
  fixtures.load(t, files())
  local hash, taken = t:hash(), t:snapshot()
  map.set_tile(1, 1, 2)
  assert(t:hash() ~= hash)
  map.set_tile(0, 0, nil)
  t:restore(taken)
  t:equal({ t:hash(), map.tile(1, 1).id, is_wall(0, 0) }, { hash, 0, true })
end)

test("set tiles outlast an edit to the map, which the other cells follow", function(t)
  fixtures.load(t, files())
  map.set_tile(0, 0, nil)
  map.set_tile(1, 0, 1)
  local other = fixtures.TILESET:gsub('name="tiles"', 'name="other"')
  t:edit("maps/a.tmx", SET, other .. SET:gsub('"1"', '"5"'))
  edit(t, "maps/a.tmx", "2,1,1,1,1,1", "2,3,2,3,3,3")
  t:equal(
    { map.tile(0, 0), map.tile(1, 0).tileset, map.tile(2, 0).tileset },
    { nil, "tiles", "other" }
  )
  t:equal({ is_wall(0, 0), is_wall(1, 0), is_wall(2, 0) }, { false, true, true })
end)

test("set tiles and stamps follow their files", function(t)
  fixtures.load(t, files())
  map.create({ columns = 20, rows = 20, tilesets = "stone" })
  map.stamp("a", 15, 15)
  map.set_tile(0, 0, "rock")
  edit(t, "maps/a.tmx", "2,1,1,1,1,1", "1,1,1,1,1,2")
  t:equal({ is_wall(0, 0), is_wall(15, 15), is_wall(17, 16) }, { true, false, true })
  edit(t, "maps/stone.tsx", '"true"', '"false"')
  t:equal({ world:count("(wall)"), map.tile(0, 0).id }, { 0, 1 })
end)

test("a tileset is found again by its name when it moves, and is reported when it goes", function(t)
  fixtures.load(t, files())
  map.create({ columns = 2, rows = 2, tilesets = "stone" })
  map.set_tile(0, 0, "rock")
  t:write("maps/a.tmx", nil)
  t:write("maps/stone.tsx", nil)
  t:reload()
  t:contains(t:notes(), 'the tile 1 of "tiles" is gone')
  t:equal({ is_wall(0, 0), map.tile(0, 0) }, { false })
  t:write("maps/moved.tsx", fixtures.TILESET)
  t:reload()
  t:equal({ is_wall(0, 0), map.tile(0, 0).id }, { true, 1 })
end)

test(
  "a layer that is renamed takes its walls along, and leaves its set tiles for later",
  function(t)
    fixtures.load(t, files())
    map.set_tile(2, 1, "rock")
    edit(t, "maps/a.tmx", '"ground"', '"earth"')
    t:equal({ is_wall(0, 0), is_wall(2, 1), world:count("(wall)") }, { true, false, 1 })
    edit(t, "maps/a.tmx", '"earth"', '"ground"')
    t:equal(is_wall(2, 1), true)
  end
)

test("a broken tileset that no map uses is an error only when it is asked for", function(t)
  t:game({ ["game.lua"] = "", ["maps/broken.tsx"] = "<tileset" })
  t:fails(function() map.create({ tilesets = "broken" }) end, "maps/broken.tsx:1:")
end)
