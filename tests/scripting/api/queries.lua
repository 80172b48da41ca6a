local GAME = [[
faction "a" { foes = "b" } faction "b" { foes = { "a", "c" } } faction "c" {}
tag "body" {}
entity "man" { tags = "body" }
entity "shot" { pierce = math.huge }
entity "wall" { solid = true, width = 10, height = 100 }
]]
local FACTIONS, RELATIONS = { "a", "b", "c" }, { "enemy", "ally", "neutral", "any" }
-- Positions are floats, so an entity this close to a shape's edge may fall on either side.
local MARGIN = 0.01

local function pick(list) return list[math.random(#list)] end

--- Half of them are on multiples of 64, where a quadtree splits.
local function coordinate()
  return math.random(2) == 1 and math.random(-8, 8) * 64 or math.random() * 1024 - 512
end

local function spawn_one(all)
  local fields = { faction = FACTIONS[math.random(4)], radius = pick({ 1, 4, 4, 8, 30, 200 }) }
  fields.vx = math.random(-300, 300)
  table.insert(all, world:spawn(pick({ "man", "man", "shot" }), coordinate(), coordinate(), fields))
end

local function stir(all, changes)
  for _ = 1, changes do
    local e = pick(all)
    spawn_one(all)
    if e.alive then
      pick({
        function() e:kill() end,
        function()
          e.x, e.y = coordinate(), coordinate()
        end,
        function() e.radius = math.random(100) end,
        function() e.faction = pick(FACTIONS) end,
      })()
    end
  end
end

local function to_segment(e, x, y, dx, dy)
  local share = math.max(0, math.min(((e.x - x) * dx + (e.y - y) * dy) / (dx * dx + dy * dy), 1))
  return e:distance_to(x + dx * share, y + dy * share)
end

local function to_cone(e, x, y, range, angle, arc)
  local turn = (math.atan2(e.y - y, e.x - x) - angle + math.pi) % (2 * math.pi) - math.pi
  if math.abs(turn) <= arc / 2 then return e:distance_to(x, y) - range end
  local edge = angle + (turn > 0 and arc or -arc) / 2
  return to_segment(e, x, y, math.cos(edge) * range, math.sin(edge) * range)
end

--- `gap` is the distance from the shape to an entity's centre, or nil if it is not wanted.
local function compare(t, all, gap, ...)
  local found = {}
  for e in ... do
    t:equal({ found[e], e.alive }, { nil, true })
    found[e] = true
  end
  for _, e in ipairs(all) do
    local distance = e.alive and gap(e) or math.huge
    if not e.alive or math.abs(distance - e.radius) > MARGIN then
      t:equal(found[e] == true, e.alive and distance < e.radius)
    end
  end
end

local function check_world(t, all)
  local x, y, a, b = coordinate(), coordinate(), math.random(300), math.random(300)
  local angle, arc = math.random() * 7, math.random() * 6
  compare(t, all, function(e) return e:distance_to(x, y) - a end, world:within(x, y, a))
  compare(
    t,
    all,
    function(e)
      return e:distance_to(math.max(x, math.min(e.x, x + a)), math.max(y, math.min(e.y, y + b)))
    end,
    world:in_rectangle(x, y, a, b)
  )
  compare(
    t,
    all,
    function(e) return to_cone(e, x, y, a, angle, arc) end,
    world:in_cone(x, y, a, angle, arc)
  )
  compare(
    t,
    all,
    function(e) return to_segment(e, x, y, a, -b) - 3 end,
    world:along(x, y, x + a, y - b, 6)
  )
end

local function check_senses(t, all, asker)
  local relation, range, options =
    pick(RELATIONS), math.random(200), { projectiles = math.random(2) == 1 }
  local function is_wanted(e)
    return e ~= asker
      and (options.projectiles or e.kind == "man")
      and (relation == "any" or asker:relation(e) == relation)
  end
  local function gap(e) return is_wanted(e) and asker:distance_to(e) - range end
  compare(t, all, gap, asker:near(relation, range, options))
  compare(
    t,
    all,
    function(e) return is_wanted(e) and to_cone(e, asker.x, asker.y, range, 1, 2) end,
    asker:in_cone(relation, range, 1, 2, options)
  )
  local least = math.huge
  for e in asker:near(relation, range, options) do
    least = math.min(least, asker:distance_to(e))
  end
  local nearest = asker:nearest(relation, range, options)
  t:near(nearest and asker:distance_to(nearest) or -1, least < math.huge and least or -1, MARGIN)
end

test("queries match brute force, after ticks and after changes within one", function(t)
  t:game(GAME)
  local all = {}
  for _ = 1, 400 do
    spawn_one(all)
  end
  for _, changes in ipairs({ 0, 1, 0, 5, 40, 0, 700, 3 }) do
    for _ = 1, 2 do
      stir(all, changes)
      for _ = 1, 4 do
        check_world(t, all)
        local asker = pick(all)
        if asker.alive then check_senses(t, all, asker) end
      end
    end
    t:ticks(1)
  end
end)

local function row(count)
  local men = {}
  for n = 1, count do
    men[n] = world:spawn("man", n * 20, 0)
  end
  return men
end

test("queries nest, with or without break", function(t)
  t:game(GAME)
  row(30)
  local pairs_seen, firsts = 0, 0
  for a in world:each("body") do
    for b in a:near("any", 15) do
      for _ in b:near("any", 100) do -- luacheck: ignore 512
        firsts = firsts + 1
        break
      end
      pairs_seen = pairs_seen + 1
    end
  end
  t:equal({ pairs_seen, firsts }, { 58, 58 })
end)

test("a loop skips what dies before its turn and what is spawned during it", function(t)
  t:game(GAME)
  local men, seen = row(4), {}
  for e in world:within(0, 0, 500) do
    table.insert(seen, e.x)
    men[3]:kill()
    world:spawn("man")
  end
  t:equal(seen, { 20, 40, 80 })
end)

test("a ray finds the first along it, and a wall stops it and blocks sight", function(t)
  t:game(GAME)
  local men = row(5)
  local hit, x = men[1]:ray("any", 500, 0)
  t:equal(hit == men[2], true)
  t:near(x, 32)
  local wall, behind = world:spawn("wall", 200, 0), world:spawn("man", 300, 0, { faction = "b" })
  men[5].faction = "a"
  hit, x = men[5]:ray("enemy", 500, 0)
  t:equal({ hit, men[5]:can_see(behind), men[5]:can_see(men[1]) }, { nil, false, true })
  t:near(x, 195, 0.1)
  t:equal(world:wall_between(0, 0, 300, 0) == wall, true)
  wall:kill()
  t:equal({ men[5]:can_see(behind), men[5]:ray("enemy", 500, 0) == behind }, { true, true })
end)
