local fixtures = require("tests.maps.fixtures")

local SOLID = fixtures.properties({ { "solid", "bool", "true" } })

local function boxes()
  local found = {}
  for wall in world:each("(wall)") do
    table.insert(
      found,
      { wall.x - wall.width / 2, wall.y - wall.height / 2, wall.width, wall.height }
    )
  end
  return found
end

test("a room's solid tiles become four walls, which stop what moves", function(t)
  local room = "2,2,2,2, 2,1,1,2, 2,1,1,2, 2,2,2,2"
  fixtures.load(t, fixtures.tmx(fixtures.layer(room, 4, 4)))
  t:equal(boxes(), { { 0, 0, 64, 16 }, { 0, 16, 16, 32 }, { 48, 16, 16, 32 }, { 0, 48, 64, 16 } })
  local bat = world:spawn("bat", 32, 32, { vx = 6000, radius = 4 })
  t:ticks(5)
  t:near(bat.x, 44, 0.1)
end)

test("walls cover each solid cell once and nothing else, in random maps", function(t)
  for _ = 1, 20 do
    local gids = {}
    for index = 1, 63 do
      gids[index] = math.random(0, 4) % 3 == 0 and 1 or 2
    end
    local random = math.random(1e6)
    fixtures.load(t, fixtures.tmx(fixtures.layer(table.concat(gids, ","), 9, 7)))
    math.randomseed(random)
    for index, gid in ipairs(gids) do
      local covers, x, y = 0, map.center((index - 1) % 9, math.floor((index - 1) / 9))
      for _, box in ipairs(boxes()) do
        local is_inside = x > box[1] and x < box[1] + box[3] and y > box[2] and y < box[2] + box[4]
        covers = covers + (is_inside and 1 or 0)
      end
      t:equal(covers, gid - 1, "walls on cell " .. index)
    end
  end
end)

test("a solid layer, even a hidden one, makes walls of its tiles or its shapes", function(t)
  local hidden = fixtures.layer("1,3,0,4,1,0", 3, 2, SOLID):gsub("<layer", '<layer visible="0"')
  fixtures.load(t, fixtures.tmx(hidden))
  t:equal(boxes(), { { 0, 0, 32, 32 } })
  fixtures.load(t, fixtures.objects(SOLID .. '<object x="5" y="6" width="7" height="8"/><object/>'))
  t:equal(boxes(), { { 5, 6, 7, 8 } })
end)

test("a tile's collision shapes are its walls, and flip with it", function(t)
  local shape =
    '<tile id="0"><objectgroup><object x="0" y="0" width="16" height="4"/></objectgroup></tile>'
  local gids = ("1,1,0, %d,0,%d"):format(1 + 2 ^ 30, 1 + 2 ^ 29 + 2 ^ 31)
  fixtures.load(t, (fixtures.tmx(fixtures.layer(gids)):gsub("</tileset>", shape .. "%0")))
  t:equal(boxes(), { { 0, 0, 32, 4 }, { 0, 28, 16, 4 }, { 44, 16, 4, 16 } })
end)

--- Its first tile has a shape of 4 by 2, which is 2 from the left and 1 from the top.
local function load_shaped(t, body, attributes, inside, class)
  local shape = '<objectgroup><object x="2" y="1" width="4" height="2"/></objectgroup>'
  local tile = ('%s<tile id="0" class="%s">%s</tile>'):format(inside or "", class or "", shape)
  local source = fixtures.tmx(body):gsub("</tileset>", tile .. "%0")
  fixtures.load(t, (source:gsub("<tileset", "%0 " .. (attributes or ""))))
end

local function tile_object(attributes, inside)
  local object = '<objectgroup><object x="100" y="200" %s>%s</object></objectgroup>'
  return object:format(attributes, inside or "")
end

local OFFSET, FITS = '<tileoffset x="3" y="5"/>', 'fillmode="preserve-aspect-fit"'

-- stylua: ignore
for _, case in ipairs({
  { "as it is", 'gid="1"', { 102, 185, 4, 2 } },
  { "scaled", 'gid="1" width="32" height="48"', { 104, 155, 8, 6 } },
  { "flipped across", 'gid="2147483649"', { 110, 185, 4, 2 } },
  { "flipped down and scaled", 'gid="1073741825" width="16" height="32"', { 102, 194, 4, 4 } },
  { "rotated", 'gid="1" rotation="90"', { 113, 202, 2, 4 } },
  { "aligned", 'gid="1" rotation="180"', { 102, 205, 4, 2 }, 'objectalignment="center"' },
  { "offset, scaled and rotated", 'gid="1" width="32" rotation="90"', { 108, 210, 2, 8 }, "", OFFSET },
  { "keeping its aspect", 'gid="1" width="64" height="32"', { 120, 170, 8, 4 }, FITS },
  { "with a class that spawns nothing", 'gid="1" class="birch"', { 102, 185, 4, 2 } },
}) do
  test("the shape on a tile object is its wall: " .. case[1], function(t)
    load_shaped(t, tile_object(case[2]), case[4], case[5])
    t:equal(#boxes(), 1)
    for position, expected in ipairs(case[3]) do
      t:near(boxes()[1][position], expected, 0.001)
    end
  end)
end

test("a tile object has no wall if it spawns something, or if it is not solid", function(t)
  local hollow = fixtures.properties({ { "solid", "bool", "false" } })
  load_shaped(t, tile_object('gid="1" class="bat"') .. tile_object('gid="1"', hollow))
  t:equal(boxes(), {})
  load_shaped(t, tile_object('gid="1"'), "", "", "bat")
  t:equal({ boxes(), world:count("bat") }, { {}, 1 })
end)

test("a tile that fits its cell keeps its aspect, and its offset is scaled with it", function(t)
  local shape = '<tile id="0"><objectgroup><object width="4" height="8"/></objectgroup></tile>'
  local tileset = ([[<tileset firstgid="9" tilewidth="4" tileheight="8" tilerendersize="grid" %s>
    <image source="tiles.png"/>%s</tileset>]]):format(FITS, OFFSET .. shape)
  fixtures.load(t, fixtures.tmx(tileset .. fixtures.layer("9", 1, 1)))
  t:equal(boxes(), { { 10, 10, 8, 16 } })
end)
