-- Small maps on maps/tiles.png, whose four tiles are 16 by 16.
local fixtures = {}

fixtures.TILESET =
  [[<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" tilecount="4">
<image source="tiles.png"/><tile id="1" class="rock"><properties>
<property name="solid" type="bool" value="true"/></properties></tile></tileset>]]

fixtures.GAME = [[
faction "red" {}
entity "bat" { speed = 10, max_health = 5, vars = { mood = "calm", friend = false, loot = {} } }
entity "crate" { solid = true, width = 4, height = 4 }
factory "swarm" { entity = "bat", count = 3 }
]]

--- `body` starts on line 5.
function fixtures.tmx(body, attributes)
  return ('<map orientation="orthogonal" tilewidth="16" tileheight="16" %s>\n%s\n%s</map>'):format(
    attributes or 'width="3" height="2"',
    fixtures.TILESET,
    body
  )
end

function fixtures.layer(csv, columns, rows, inside)
  return ('<layer name="ground" width="%d" height="%d">%s<data encoding="csv">%s</data></layer>'):format(
    columns or 3,
    rows or 2,
    inside or "",
    csv
  )
end

function fixtures.objects(body) return fixtures.tmx("<objectgroup>" .. body .. "</objectgroup>") end

--- Each is a name, a type and a value.
function fixtures.properties(list)
  local written = {}
  for position, property in ipairs(list) do
    written[position] = ('<property name="%s" type="%s" value="%s"/>'):format(unpack(property))
  end
  return "<properties>" .. table.concat(written) .. "</properties>"
end

--- Starts a game with these files, or this one maps/a.tmx, and loads the map "a".
function fixtures.load(t, files)
  if type(files) == "string" then files = { ["maps/a.tmx"] = files } end
  files["game.lua"] = files["game.lua"] or fixtures.GAME
  t:game(files)
  map.load("a")
end

function fixtures.is_wall(x, y) return world:wall_between(x, y, x + 0.04, y + 0.03) ~= nil end

return fixtures
