-- Sets the walls against plain models of what was drawn or set, on seeded random maps.
local fixtures = require("tests.maps.fixtures")

local SOLID = fixtures.properties({ { "solid", "bool", "true" } })

local function generator(seed)
  return function(least, most)
    seed = seed * 48271 % 2147483647
    return least + seed % (most - least + 1)
  end
end

--- Each gives what Tiled writes inside the object, and whether a point from its corner is in it.
local FORMS = {
  rectangle = function(_, width, height)
    return "", function(x, y) return x > 0 and y > 0 and x < width and y < height end
  end,
  ellipse = function(_, width, height)
    return "<ellipse/>",
      function(x, y) return (2 * x / width - 1) ^ 2 + (2 * y / height - 1) ^ 2 < 1 end
  end,
  capsule = function(_, width, height)
    local radius = math.min(width, height) / 2
    local function beyond(place, side)
      return math.max(math.abs(place - side / 2) - side / 2 + radius, 0)
    end
    return "<capsule/>",
      function(x, y) return beyond(x, width) ^ 2 + beyond(y, height) ^ 2 < radius ^ 2 end
  end,
  -- Random corners make it concave, and often cross it over itself.
  polygon = function(random, width, height)
    local points, written = {}, {}
    for position = 1, random(3, 9) do
      points[position] = { random(0, width), random(0, height) }
      written[position] = table.concat(points[position], ",")
    end
    local function contains(x, y)
      local is_inside = false
      for position, a in ipairs(points) do
        local b = points[position % #points + 1]
        local crosses = (a[2] > y) ~= (b[2] > y)
        if crosses and x < a[1] + (y - a[2]) / (b[2] - a[2]) * (b[1] - a[1]) then
          is_inside = not is_inside
        end
      end
      return is_inside
    end
    return ('<polygon points="%s"/>'):format(table.concat(written, " ")), contains
  end,
}

local function unturn(x, y, degrees)
  local cos, sin = math.cos(math.rad(degrees)), math.sin(math.rad(degrees))
  return x * cos + y * sin, y * cos - x * sin
end

local function random_object(random, form, inside)
  local left, top, width, height = random(30, 60), random(30, 60), random(8, 60), random(8, 60)
  local degrees = random(0, 2) == 0 and 90 * random(0, 3) or random(0, 359)
  height = random(0, 4) == 0 and width or height
  local written, contains = FORMS[form](random, width, height)
  local object = '<object x="%d" y="%d" width="%d" height="%d" rotation="%d">%s</object>'
  return object:format(left, top, width, height, degrees, written .. inside),
    function(x, y) return contains(unturn(x - left, y - top, degrees)) end
end

--- A point counts only if all within 0.6 pixels of it seems to agree.
local function compare(t, random, contains, what)
  local inside = 0
  for _ = 1, 1500 do
    local x, y = random(-6000, 22000) / 100 + 0.003, random(-6000, 22000) / 100 + 0.007
    local expected, is_clear = contains(x, y), true
    for step = 0, 35 do
      local reach = 0.2 * (step % 3 + 1)
      is_clear = is_clear
        and contains(x + reach * math.cos(step), y + reach * math.sin(step)) == expected
    end
    if is_clear then
      t:equal(fixtures.is_wall(x, y), expected, ("(%g, %g) in %s"):format(x, y, what))
    end
    inside = inside + (is_clear and expected and 1 or 0)
  end
  return inside
end

local function with_shape(object, body)
  local tileset =
    [[<tileset firstgid="9" tilewidth="100" tileheight="120"><image source="tiles.png"/>
    <tile id="0"><objectgroup>%s</objectgroup></tile></tileset>]]
  return fixtures.tmx(tileset:format(object) .. body)
end

--- Each gives a map with a shape in it, and whether a point of the world is in that.
local PLACES = {
  ["an object"] = function(random, form)
    local object, contains = random_object(random, form, SOLID)
    return fixtures.objects(object), contains
  end,
  ["a flipped tile"] = function(random, form)
    local object, contains = random_object(random, form, "")
    local across, down, diagonally = random(0, 1), random(0, 1), random(0, 1)
    local gid = 9 + across * 2 ^ 31 + down * 2 ^ 30 + diagonally * 2 ^ 29
    local width, height = diagonally == 1 and 120 or 100, diagonally == 1 and 100 or 120
    return with_shape(object, fixtures.layer(("0,"):rep(15) .. ("%d"):format(gid), 2, 8)),
      function(x, y)
        x, y = x - 16, y - (128 - height)
        x, y = across == 1 and width - x or x, down == 1 and height - y or y
        return diagonally == 1 and contains(y, x) or diagonally == 0 and contains(x, y)
      end
  end,
  ["a stretched and turned tile object"] = function(random, form)
    local object, contains = random_object(random, form, "")
    local width, height, degrees, across =
      random(60, 160), random(60, 160), random(0, 60), random(0, 1)
    local placed =
      '<objectgroup><object gid="%d" y="120" width="%d" height="%d" rotation="%d"/></objectgroup>'
    return with_shape(object, placed:format(9 + across * 2 ^ 31, width, height, degrees)),
      function(x, y)
        x, y = unturn(x, y - 120, degrees)
        return contains((across == 1 and width - x or x) * 100 / width, (y + height) * 120 / height)
      end
  end,
}

for place, make in pairs(PLACES) do
  for form in pairs(FORMS) do
    test(("a wall is the %s that was drawn on %s"):format(form, place), function(t)
      local random, inside = generator(#place * 1000 + #form), 0
      for _ = 1, 6 do
        local source, contains = make(random, form)
        fixtures.load(t, source)
        inside = inside + compare(t, random, contains, source)
      end
      assert(inside > 3, "too few points were inside")
    end)
  end
end

test("a circle is one round wall, and a line is thin walls with no gap at a bend", function(t)
  fixtures.load(
    t,
    fixtures.objects(SOLID .. '<object width="40" height="40" rotation="90"><ellipse/></object>')
  )
  local wall = world:first("(wall)")
  t:equal({ world:count(), wall.x, wall.y, wall.radius }, { 1, -20, 20, 20 })
  fixtures.load(
    t,
    fixtures.objects(SOLID .. '<object><polyline points="0,0 50,0 50,0 0,50"/></object>')
  )
  t:equal({ select(2, world:wall_between(10, -10, 10, 10)) }, { 10, -1 })
  t:equal(
    { fixtures.is_wall(25, 25), fixtures.is_wall(50, 0), fixtures.is_wall(10, 10) },
    { true, true, false }
  )
end)

test("a polygon that crosses itself without end is refused", function(t)
  local random, points = generator(1), {}
  for position = 1, 400 do
    points[position] = random(0, 999) .. "," .. random(0, 999)
  end
  local object = ('<object><polygon points="%s"/></object>'):format(table.concat(points, " "))
  t:fails(
    function() fixtures.load(t, fixtures.objects(SOLID .. object)) end,
    "at most 4096 corners and crossings"
  )
end)

test("walls and tiles are what was set and stamped, cell by cell", function(t)
  local SIDE, ROOM = 40, { 2, 2, 0, 1, 3, 2 }
  for seed = 1, 4 do
    local random, ids, taken = generator(seed), {}, nil
    fixtures.load(t, fixtures.tmx(fixtures.layer(table.concat(ROOM, ","))))
    map.create({ columns = SIDE, rows = SIDE, tilesets = "a", fill = seed % 2 })
    for index = 1, SIDE * SIDE do
      ids[index] = seed % 2
    end
    for round = 1, 12 do
      for _ = 1, random(1, 150) do
        local column, row, id = random(0, SIDE - 1), random(0, SIDE - 1), random(-1, 2)
        map.set_tile(column, row, id >= 0 and id or nil)
        ids[row * SIDE + column + 1] = id
        if random(0, 9) == 0 then
          column, row = random(12, 17), random(14, 16)
          map.stamp("a", column, row)
          for position, gid in ipairs(ROOM) do
            local index = (row + math.floor((position - 1) / 3)) * SIDE
              + column
              + (position - 1) % 3
              + 1
            ids[index] = gid > 0 and gid - 1 or ids[index]
          end
        end
      end
      t:ticks(random(0, 1))
      if round % 4 == 1 then taken = { t:snapshot(), { unpack(ids) } } end
      if round % 4 == 2 then t:reload() end
      if round % 4 == 3 then
        t:restore(taken[1])
        ids = taken[2]
      end
      for index, id in ipairs(ids) do
        local column, row = (index - 1) % SIDE, math.floor((index - 1) / SIDE)
        local tile, x, y =
          map.tile(column, row), column * 16 + random(1, 15), row * 16 + random(1, 15)
        t:equal(
          { tile and tile.id or -1, fixtures.is_wall(x, y) },
          { id, id == 1 },
          "cell " .. index
        )
      end
    end
  end
end)
