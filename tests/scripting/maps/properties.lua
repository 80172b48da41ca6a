local fixtures = require("tests.maps.fixtures")

local TMX = [[<properties>
<property name="empty" type="list"/>
<property name="loot" type="list">
  <item value="gem"/><item type="int" value="3"/><item type="bool" value="false"/>
  <item type="color" value=""/><item>two
lines</item><item value="#ff010203"/><item type="object" value="9"/>
  <item type="list"><item type="float" value="0.5"/><item type="list"/></item>
  <item type="class" propertytype="Drop"><properties>
    <property name="value" type="int" value="2"/>
    <property name="tint" type="color" value="#ff040506"/></properties></item>
</property>
<property name="look" type="class" propertytype="Look"><properties>
  <property name="label" value="#010203"/><property name="shown" type="bool" value="false"/>
  <property name="glows" type="list"><item type="color" value="#80070809"/></property>
  <property name="edge" type="class"><properties>
    <property name="tint" type="color" value="#ff0a0b0c"/></properties></property>
</properties></property></properties>]]

local TMJ =
  [[{ "orientation": "orthogonal", "width": 1, "height": 1, "tilewidth": 8, "tileheight": 8,
  "properties": [%s] }]]
local IN_TMJ = [[{ "name": "empty", "type": "list", "value": [] },
{ "name": "loot", "type": "list", "value": [
  { "type": "string", "value": "gem" }, { "type": "int", "value": 3 },
  { "type": "bool", "value": false }, { "type": "color", "value": "" },
  { "type": "string", "value": "two\nlines" }, { "type": "string", "value": "#ff010203" },
  { "type": "object", "value": 9 },
  { "type": "list", "value": [{ "type": "float", "value": 0.5 }, { "type": "list", "value": [] }] },
  { "type": "class", "propertytype": "Drop", "value": { "value": 2, "tint": "#ff040506" } }] },
{ "name": "look", "type": "class", "propertytype": "Look", "value": { "label": "#010203",
  "shown": false, "glows": [{ "type": "color", "value": "#80070809" }], "edge": { "tint": "#ff0a0b0c" } } }]]

local DROP = { value = 2, tint = 0x040506 }
local EXPECTED = {
  empty = {},
  loot = { "gem", 3, false, false, "two\nlines", "#ff010203", 9, { 0.5, {} }, DROP },
  look = { label = "#010203", shown = false, glows = { 0x070809 }, edge = { tint = 0x0a0b0c } },
}

test("lists, classes and the colours in them are alike in TMX and TMJ", function(t)
  fixtures.load(t, fixtures.tmx(TMX))
  t:equal(map.properties(), EXPECTED)
  fixtures.load(t, { ["maps/a.tmj"] = TMJ:format(IN_TMJ) })
  t:equal(map.properties(), EXPECTED)
end)

test("a list sets a var, and an object's opacity its entity's", function(t)
  fixtures.load(
    t,
    fixtures.objects(
      [[<object class="bat" opacity="0.25"><properties><property name="loot" type="list">
      <item value="gem"/><item value="key"/></property></properties></object>]]
    )
  )
  t:equal({ world:first("bat").loot, world:first("bat").opacity }, { { "gem", "key" }, 0.25 })
  t:edit("maps/a.tmx", ' opacity="0.25"', "")
  assert(t:reload())
  t:equal(world:first("bat").opacity, 1)
end)

test("a bad item is refused at its place", function(t)
  local list =
    '<properties><property name="a" type="list">\n<item type="int" value="x"/></property></properties>'
  t:fails(
    function() fixtures.load(t, fixtures.tmx(list)) end,
    "maps/a.tmx:6: value must be a number"
  )
  local function load(value)
    local property = '{ "name": "a", "type": "list", "value": ' .. value .. " }"
    return function() fixtures.load(t, { ["maps/a.tmj"] = TMJ:format(property) }) end
  end
  t:fails(load('[{ "type": "bool", "value": 7 }]'), "properties[1].value[1]: value must be true or")
  t:fails(load("7"), "maps/a.tmj: properties[1]: value must be a list")
  t:fails(load(("["):rep(40) .. ("]"):rep(40)), "nested more than 32 deep")
end)
