local fixtures = require("tests.maps.fixtures")

local OWN_TILESET = '<tileset firstgid="9" source=":/automap-tiles.tsx"/>'

local function load_beside(t, rules)
  fixtures.load(t, { ["maps/a.tmx"] = fixtures.tmx(""), ["maps/rules.tmx"] = rules })
end

test("a map with Tiled's automapping tiles stops nothing, and is named if it is loaded", function(t)
  load_beside(t, fixtures.tmx(OWN_TILESET .. fixtures.layer("1,9,0,0,0,0")))
  t:fails(function() map.load("rules") end, "maps/rules.tmx holds automapping rules")
end)

test("nor does one with input and output layers, whatever they hold", function(t)
  load_beside(
    t,
    fixtures.tmx(
      [[<group><layer name="InputNot2_ground" width="1" height="1"><data encoding="csv">1</data></layer></group>
      <objectgroup name="output_things"><object class="bat"><properties>
      <property name="Probability" value="1"/></properties></object></objectgroup>]]
    )
  )
  t:fails(function() map.load("rules") end, "maps/rules.tmx holds automapping rules")
end)

test("a stage may list the automapping tileset, and is checked as ever", function(t)
  fixtures.load(t, fixtures.tmx(OWN_TILESET .. fixtures.layer("3,0,0,0,0,0")))
  t:equal(map.tile(0, 0).id, 2)
  t:fails(
    function() load_beside(t, fixtures.tmx(OWN_TILESET .. fixtures.layer("1"))) end,
    "1 cells"
  )
end)
