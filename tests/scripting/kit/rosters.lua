local arena = require("tests.kit.arena")

local KINDS = [[
tag "red" {}
entity "a" { tags = "red" }
entity "b" {}
entity "c" { behaviour = { phase "on" { tags = "red", duration = 0.05 }, phase "off" {} } }
]]

--- A range query also answers in order of slot, and uses neither rosters nor families.
local function expected(name, owner)
  local list = {}
  for entity in world:within(0, 0, math.huge) do
    if (not name or entity:is(name)) and (not owner or entity.owner == owner) then
      table.insert(list, entity)
    end
  end
  return list
end

local function check_same(actual, wanted)
  for position = 1, math.max(#actual, #wanted) do
    assert(actual[position] == wanted[position])
  end
end

local function check_name(name, owner)
  local wanted, listed = expected(name), {}
  for entity in world:each(name) do
    table.insert(listed, entity)
  end
  check_same(listed, wanted)
  assert(world:count(name) == #wanted and world:first(name) == wanted[1])
  if owner and owner.alive then check_same(owner:owned(name), expected(name, owner)) end
end

test("each, first, count and owned agree with a search through random changes", function(t)
  arena.open(t, KINDS)
  local names = { "a", "b", "c", "red", "bolt" }
  for _ = 1, 150 do
    world:spawn("b")
  end
  for round = 1, 1500 do
    local all, roll = expected(), math.random(100)
    local one, owner = all[math.random(#all)], all[math.random(8)]
    if roll <= 25 then
      owner:spawn(names[math.random(3)])
    elseif roll <= 35 then
      one:shoot({ projectile = "bolt", aim = 0 })
    elseif roll <= 65 then
      (roll <= 40 and owner or one):kill()
    elseif roll <= 80 then
      one.owner = roll <= 77 and owner or nil
    elseif roll <= 98 then
      t:ticks(1)
    elseif roll == 99 then
      t:restore(t:snapshot())
    else
      t:write("edit.lua", "-- " .. round)
      assert(t:reload())
    end
    check_name(names[math.random(#names + 1)], owner)
  end
end)

test("on_death can still list what the dead one owned", function(t)
  arena.open(t, KINDS .. [[entity "d" { on_death = function(self) note(#self:owned()) end }]])
  local parent = world:spawn("d")
  parent:spawn("a")
  parent:spawn("b")
  parent:kill()
  t:ticks(1)
  t:equal({ arena.log(), #world:spawn("b"):owned() }, { "2@0", 0 })
end)

test("each finds entities that are far apart in a large world", function(t)
  t:game([[game { capacity = 300000 } entity "a" {} entity "b" {}]])
  t:equal(world:first("a"), nil)
  for position = 1, 270000 do
    world:spawn(position % 90000 == 0 and "a" or "b", position, 0)
  end
  world:first("a"):remove()
  local places = {}
  for entity in world:each("a") do
    table.insert(places, entity.x)
  end
  t:equal({ places, world:first("a").x }, { { 180000, 270000 }, 180000 })
end)
