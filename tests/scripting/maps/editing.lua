local fixtures = require("tests.maps.fixtures")

local PATH = "maps/a.tmx"
local SPEED = fixtures.properties({ { "speed", "int", "70" } })
local STAGE = fixtures.tmx(fixtures.layer("2,1,1,1,1,1") .. [[<objectgroup>
  <object id="1" class="bat" x="100" y="100">]] .. SPEED .. [[</object>
  <object id="2" class="crate" x="200" y="100"/></objectgroup>]])

local function edit(t, old, new)
  t:edit(PATH, old, new)
  t:equal(t:reload(), true, "whether the reload was accepted")
end

test("a reload that leaves the map's content alone leaves later hashes alone", function(t)
  local function play(on_the_way)
    fixtures.load(t, STAGE)
    world:first("bat").vx = -300
    world:first("crate"):kill()
    t:ticks(10)
    on_the_way()
    t:ticks(10)
    return t:hash()
  end
  local expected = play(function() end)
  t:equal(play(function() t:reload() end), expected)
  t:equal(play(function() edit(t, "<objectgroup>", "<!-- a note -->\n<objectgroup>") end), expected)
end)

test("tiles and walls change at once, by way of the map or its tileset", function(t)
  fixtures.load(t, STAGE)
  edit(t, "2,1,1,1,1,1", "3,1,1,1,1,2")
  t:equal({ map.tile(0, 0).id, world:count("(wall)"), world:first("(wall)").x }, { 2, 1, 40 })
  t:write("maps/b.tsx", fixtures.TILESET)
  edit(t, fixtures.TILESET, '<tileset firstgid="1" source="b.tsx"/>')
  t:edit("maps/b.tsx", '"true"', '"false"')
  t:reload()
  t:equal(world:count("(wall)"), 0)
end)

test("added and removed objects come and go", function(t)
  fixtures.load(t, STAGE)
  local bat, crate = world:first("bat"), world:first("crate")
  edit(t, 'id="2" class="crate"', 'id="3" class="swarm"')
  t:equal({ bat.alive, crate.alive, world:count("bat") }, { true, false, 4 })
end)

test("an edited object changes only what was edited in its entity", function(t)
  fixtures.load(t, STAGE)
  local bat = world:first("bat")
  bat.x, bat.health = 500, 1
  edit(t, '"70"', '"80"')
  t:equal({ bat.speed, bat.x, bat.health }, { 80, 500, 1 })
  edit(t, 'name="speed"', 'name="radius"')
  edit(t, 'x="100"', 'x="150"')
  t:equal({ bat.speed, bat.radius, bat.x }, { 10, 80, 150 })
end)

test("a bad map is refused, and the last good one plays on", function(t)
  fixtures.load(t, STAGE)
  t:edit(PATH, "2,1,1,1,1,1", "1,1")
  t:equal(t:reload(), false)
  t:contains(t:errors(), "maps/a.tmx:5: it has 2 cells, and its size needs 6")
  t:equal(map.tile(0, 0).id, 1)
end)

test("a snapshot from before an edit gets the new walls", function(t)
  fixtures.load(t, STAGE)
  local taken = t:snapshot()
  edit(t, "2,1,1,1,1,1", "1,1,2,1,1,1")
  t:restore(taken)
  t:equal({ world:count("(wall)"), world:first("(wall)").x }, { 1, 40 })
end)

test("a deleted map leaves the world, and comes back with its file", function(t)
  fixtures.load(t, STAGE)
  t:write(PATH, nil)
  t:reload()
  t:contains(t:notes(), 'the map "a" is gone')
  t:equal({ world:count(), map.name() }, { 0 })
  t:draw()
  t:write(PATH, STAGE)
  t:reload()
  t:equal(world:count(), 3)
end)
