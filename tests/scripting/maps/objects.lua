local fixtures = require("tests.maps.fixtures")

local function object(attributes, properties)
  return ("<object %s>%s</object>"):format(attributes, fixtures.properties(properties or {}))
end

test(
  "an object spawns its class at its centre, with its properties set before on_spawn",
  function(t)
    local bat = object('class="bat" x="10" y="20" width="8" height="4"', {
      { "speed", "float", "2.5" },
      { "faction", "string", "red" },
      { "color", "color", "#ff00ff00" },
      { "health", "int", "2" },
      { "mood", "string", "cross" },
    })
    local hook = 'mood = "calm" }, on_spawn = function(self) self.mood = self.mood .. "!" end'
    local source = fixtures.GAME:gsub('mood = "calm".-} }', hook .. " ", 1)
    fixtures.load(t, { ["maps/a.tmx"] = fixtures.objects(bat), ["game.lua"] = source })
    local e = world:first("bat")
    t:equal(
      { e.x, e.y, e.speed, e.faction, e.color, e.health, e.mood },
      { 14, 22, 2.5, "red", 0x00ff00, 2, "cross!" }
    )
  end
)

test(
  "tile objects stand on their corner, boxes take their size, and rotation is the angle",
  function(t)
    local objects = object('type="bat" gid="1" x="0" y="32" width="16" height="16"')
      .. object('type="crate" x="100" y="0" width="20" height="10" rotation="180"')
    fixtures.load(t, fixtures.objects(objects))
    local bat, crate = world:first("bat"), world:first("crate")
    t:equal(
      { bat.x, bat.y, crate.x, crate.y, crate.width, crate.height },
      { 8, 24, 90, -5, 20, 10 }
    )
    t:near(crate.angle, math.pi)
  end
)

test("a factory spawns its group", function(t)
  fixtures.load(
    t,
    fixtures.objects(
      object('class="swarm"', { { "count", "int", "5" }, { "mood", "string", "wild" } })
    )
  )
  t:equal({ world:count("bat"), world:first("bat").mood }, { 5, "wild" })
end)

test("a property of type object holds the other's entity", function(t)
  local links = { { "friend", "object", "2" }, { "target", "object", "2" } }
  fixtures.load(
    t,
    fixtures.objects(object('id="1" class="bat"', links) .. object('id="2" class="crate"'))
  )
  local bat, crate = world:first("bat"), world:first("crate")
  t:equal({ bat.friend == crate, bat.target == crate }, { true, true })
end)

test("an object overrides its template, which overrides its tile", function(t)
  local tile = '<tile id="0" class="bat">'
    .. fixtures.properties({
      { "speed", "int", "1" },
      { "radius", "int", "1" },
      { "unknown", "int", "1" },
    })
  local own = fixtures.properties({ { "speed", "int", "2" }, { "mood", "string", "sly" } })
  fixtures.load(t, {
    ["maps/a.tmx"] = fixtures.objects(
      object('template="t/b.tx" x="32" y="32"', { { "mood", "string", "own" } })
    ),
    ["maps/t/b.tx"] = '<template><tileset firstgid="7" source="../c.tsx"/><object gid="7">'
      .. own
      .. "</object></template>",
    ["maps/c.tsx"] = fixtures.TILESET:gsub("</tileset>", tile .. "</tile>%0"),
  })
  local bat = world:first("bat")
  t:equal({ bat.x, bat.y, bat.radius, bat.speed, bat.mood }, { 40, 24, 1, 2, "own" })
end)

test("other objects are markers, and a class that names nothing is noted once", function(t)
  local path = '<object name="path" x="10" y="10"><polyline points="0,0 20,-4"/></object>'
  fixtures.load(
    t,
    fixtures.objects(path .. object('class="zone"'):rep(2) .. object('class="bat" name="boss"'))
  )
  t:equal(map.objects("path")[1].points, { { x = 10, y = 10 }, { x = 30, y = 6 } })
  t:equal({ #map.objects(), #map.objects("zone"), world:count() }, { 4, 2, 1 })
  t:equal(map.objects("boss")[1].entity == world:first("bat"), true)
  t:equal(
    t:notes(),
    { 'maps/a.tmx:5: there is no entity or factory "zone", so objects of that class spawn nothing' }
  )
end)

test("loading or unloading takes out what the last map spawned, and nothing else", function(t)
  fixtures.load(
    t,
    fixtures.tmx(
      fixtures.layer("2,0,0,0,0,0") .. '<objectgroup><object class="swarm"/></objectgroup>'
    )
  )
  world:spawn("crate")
  map.load("a")
  t:equal(world:count(), 5)
  map.unload()
  t:equal({ world:count(), map.name() }, { 1 })
end)
