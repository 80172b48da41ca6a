local fixtures = require("tests.maps.fixtures")

local TILES = { rock = { color = 0x808080, solid = true }, grass = { color = "#208020" } }
local SOLID = fixtures.properties({ { "solid", "bool", "true" } })
local ROOM = fixtures.tmx(
  fixtures.layer("2,2,2, 2,1,0")
    .. [[<objectgroup><object id="1" class="bat" x="24" y="24"/>
    <object id="2" name="route" x="1" y="2"><polyline points="0,0 4,4"/></object>
    <object id="3" x="40" y="20" width="4" height="4">]]
    .. SOLID
    .. "</object></objectgroup>"
)

local function is_wall(column, row) return fixtures.is_wall(map.center(column, row)) end

local function create(t, options)
  t:game({
    ["game.lua"] = fixtures.GAME,
    ["maps/room.tmx"] = ROOM,
    ["maps/sets/stone.tsx"] = fixtures.TILESET:gsub("tiles.png", "../tiles.png"),
  })
  options.columns, options.rows = options.columns or 40, options.rows or 30
  map.create(options)
end

test("a map needs no files and no art", function(t)
  t:game("")
  map.create({ columns = 5, rows = 4, tile_size = 10, tiles = TILES, fill = "grass" })
  map.set_tile(2, 1, "rock")
  t:equal({ map.name(), map.size() }, { "(created)", 5, 4 })
  t:equal({ map.bounds() }, { 0, 0, 50, 40 })
  t:equal(map.tile(2, 1), {
    name = "rock",
    class = "rock",
    color = 0x808080,
    layer = "ground",
    solid = true,
    properties = { solid = true },
  })
  t:equal({ map.tile_at(5, 5).name, map.tile(5, 0), map.objects() }, { "grass", nil, {} })
  t:equal({ select(2, world:wall_between(0, 15, 50, 15)) }, { 20, 15 })
  t:draw()
end)

test("a tile is an id, a class, what map.tile gave, a description or nil", function(t)
  create(t, { tilesets = { "sets/stone" }, tiles = { edge = { id = 3, flip_x = true } } })
  for column, tile in ipairs({
    2,
    "rock",
    "edge",
    { tileset = "room", id = 0, flip_diagonal = true },
    { class = "rock", flip_y = true },
    { sprite = "maps/tiles", solid = true, properties = { cost = 2 } },
    { color = 0xff0000, class = "lava" },
  }) do
    map.set_tile(column, 0, tile)
    map.set_tile(column, 1, map.tile(column, 0))
    t:equal(map.tile(column, 1), map.tile(column, 0))
  end
  t:equal({ map.tile(1, 1).id, map.tile(2, 1).id, map.tile(3, 1).flip_x }, { 2, 1, true })
  t:equal({ map.tile(4, 1).source, map.tile(5, 1).id }, { "maps/room.tmx#tiles", 1 })
  t:equal({ map.tile(6, 1).properties.cost, map.tile(7, 1).class }, { 2, "lava" })
  t:equal({ is_wall(1, 0), is_wall(2, 0), is_wall(6, 1) }, { false, true, true })
  t:draw()
  map.set_tile(2, 0, nil)
  t:equal({ is_wall(2, 0), map.tile(2, 0) }, { false })
end)

test("with no layer, a tile replaces the topmost or goes where it came from", function(t)
  local layers = { { name = "floor", fill = "grass" }, { name = "walls", solid = true } }
  create(t, { tiles = TILES, layers = layers })
  map.set_tile(0, 0, "grass", "walls")
  map.set_tile(1, 0, map.tile(0, 0))
  t:equal({ is_wall(0, 0), is_wall(1, 0), map.tile(1, 0).layer }, { true, true, "walls" })
  map.set_tile(0, 0, nil)
  t:equal({ is_wall(0, 0), map.tile(0, 0).layer }, { false, "floor" })
end)

test("a bomb opens a loaded map, and the way leads through at once", function(t)
  fixtures.load(
    t,
    fixtures.tmx(fixtures.layer("2,2,2, 2,1,2, 2,2,2", 3, 3), 'width="3" height="3"')
  )
  t:equal(world:path(24, 24, 100, 24, 4), nil)
  map.set_tile(2, 1, nil)
  t:near(select(2, world:path(24, 24, 100, 24, 4)), 76, 0.01)
end)

test("no script can tell that walls wait to be merged", function(t)
  create(t, { tiles = TILES })
  local bat = world:spawn("bat", 8, 8)
  map.set_tile(2, 0, "rock")
  local wall = world:first("(wall)")
  map.set_tile(2, 0, nil)
  t:equal(wall.alive, false)
  map.set_tile(1, 0, "rock")
  t:equal(bat:can_see(world:spawn("bat", 100, 8)), false)
end)

test("the step after one that sets a tile meets its wall", function(t)
  t:game([[
    faction "red" { foes = { "blue" } }
    faction "blue" {}
    weapon "ray" { range = 200, damage = 1, attack = function(self) self:beam { range = 200, damage = 1 } end }
    entity "dummy" { faction = "blue", max_health = 5 }
    entity "mason" {
      faction = "red",
      behaviour = { function() map.set_tile(2, 0, { solid = true }) end, fire "ray" },
    }]])
  map.create({ columns = 8, rows = 1 })
  local dummy = world:spawn("dummy", 100, 8)
  world:spawn("mason", 8, 8)
  t:ticks(2)
  t:equal(dummy.health, 5)
end)

test("a change replaces only the walls that it has to", function(t)
  create(t, { columns = 64, rows = 64, tiles = TILES, fill = "rock" })
  local before, lost = {}, 0
  for wall in world:each("(wall)") do
    table.insert(before, wall)
  end
  map.set_tile(20, 20, "grass")
  map.set_tile(40, 40, { color = 1, solid = true })
  for _, wall in ipairs(before) do
    lost = lost + (wall.alive and 0 or 1)
  end
  t:equal({ #before, lost, world:count("(wall)") }, { 16, 1, 19 })
end)

test("a stamp brings its tiles, walls and objects, and carves what was there", function(t)
  create(t, { tiles = TILES, layers = "rock", fill = "rock" })
  map.set_tile(17, 6, "grass")
  map.stamp("room", 15, 5)
  map.stamp("room", 0, 0)
  t:equal({ map.tile(15, 5).id, map.tile(16, 6).id, map.tile(17, 6).name }, { 1, 0, "grass" })
  t:equal({ is_wall(15, 5), is_wall(16, 6), map.tile(16, 6, "rock") }, { true, false })
  t:equal({ fixtures.is_wall(282, 102), fixtures.is_wall(276, 108) }, { true, false })
  local bats = map.objects("bat")
  t:equal({ #bats, bats[1].x, bats[1].entity.x, bats[1].entity.y }, { 2, 264, 264, 104 })
  t:equal(map.objects("route")[1].points[2], { x = 245, y = 86 })
  t:draw()
  map.unload()
  t:equal(world:count(), 0)
end)

test("a stamp that goes over leaves other layers, and covers what was set on its own", function(t)
  create(t, { tiles = TILES, layers = { "under", "ground" }, fill = "rock" })
  map.set_tile(1, 1, "grass", "ground")
  map.stamp("room", 0, 0, { over = true })
  t:equal({ map.tile(1, 1).id, map.tile(1, 1, "under").name }, { 0, "rock" })
end)

test("stamping the same place again starts that room afresh", function(t)
  create(t, {})
  for _ = 1, 5 do
    map.stamp("room", 3, 3)
    t:equal({ world:count("bat"), world:count("(wall)"), #map.objects() }, { 1, 3, 3 })
    map.set_tile(3, 3, nil)
  end
end)

test("a stamp's solid layer stays solid beside a layer of its name that is not", function(t)
  fixtures.load(t, {
    ["maps/a.tmx"] = fixtures.tmx(fixtures.layer("1,1,1,1,1,1")),
    ["maps/b.tmx"] = fixtures.tmx(fixtures.layer("3", 1, 1, SOLID), 'width="1" height="1"'),
  })
  map.stamp("b", 1, 1)
  t:equal({ is_wall(1, 1), is_wall(0, 1), map.tile(1, 1, "ground").id }, { true, false, 2 })
  map.set_tile(1, 1, nil, "ground")
  t:equal(is_wall(1, 1), false)
end)

test("walls come on top of game.capacity, however many there are", function(t)
  t:game([[game { capacity = 3 } entity "bat" { speed = 60, move = "forward" }]])
  local first = world:spawn("bat", -100, 7, { speed = 120 })
  for _ = 1, 2 do
    map.create({ columns = 300, rows = 300, tiles = TILES })
    for index = 0, 300 * 300 - 1 do
      local column, row = index % 300, math.floor(index / 300)
      if (column + row) % 2 == 0 then map.set_tile(column, row, "rock") end
    end
    t:equal(world:count("(wall)"), 45000)
  end
  assert(world:spawn("bat", -100, 0))
  t:ticks(30)
  t:restore(t:snapshot())
  assert(world:spawn("bat", -100, 0))
  t:equal({ world:spawn("bat") }, {})
  t:contains(t:notes(), "the world is full at 3 entities")
  map.set_tile(1, 0, "rock")
  t:equal({ is_wall(1, 0), is_wall(299, 299), first.x }, { true, true, -40 })
end)

-- stylua: ignore
for _, case in ipairs({
  { "columns must be a whole number", function() map.create({ rows = 3 }) end },
  { 'no option "colums"; did you mean "columns"?', function() map.create({ colums = 3 }) end },
  { "more than 16777216 cells", function() map.create({ columns = 5000, rows = 5000 }) end },
  { 'there is no tileset "sets/ston"; did you mean', function() map.create({ tilesets = "sets/ston" }) end },
  { 'two layers are named "a"', function() map.create({ columns = 1, rows = 1, layers = { "a", "a" } }) end },
  { "(40, 0) is outside the map, whose cells are (0, 0) to (39, 29)", function() map.set_tile(40, 0, 1) end },
  { 'the tileset "tiles" has no tile 4', function() map.set_tile(0, 0, 4) end },
  { 'the map has no tile "gras"; did you mean "grass"?', function() map.set_tile(0, 0, "gras") end },
  { "the tile must be an id, a name", function() map.set_tile(0, 0, true) end },
  { 'a tile has no option "colour"', function() map.set_tile(0, 0, { colour = 1 }) end },
  { 'there is no sprite "mud"', function() map.set_tile(0, 0, { sprite = "mud" }) end },
  { 'there is no tile layer "grond"; did you mean', function() map.set_tile(0, 0, 1, "grond") end },
  { '"room" would cover (38, 0) to (40, 1)', function() map.stamp("room", 38, 0) end },
  { 'there is no map "rom"; did you mean "room"?', function() map.stamp("rom", 0, 0) end },
}) do
  test("a mistake changes nothing: " .. case[1], function(t)
    create(t, { tilesets = "sets/stone", tiles = TILES, fill = "rock" })
    local hash = t:hash()
    t:fails(case[2], case[1])
    t:equal(t:hash(), hash)
  end)
end

test("a stamp's tiles must be the size of the map's", function(t)
  create(t, { tile_size = 8 })
  t:fails(function() map.stamp("room", 0, 0) end, "has tiles of 16 by 16, and the map's are 8 by 8")
end)
