-- Peer for game/calls.lua: the same work as a careful LuaJIT programmer would do it, with a pooled
-- table for each entity, a bucket grid and no garbage. Run: luajit calls.lua CALL N TICKS
package.path = arg[0]:gsub("[^/]*$", "?.lua;", 1) .. package.path
local scene = require("scene")
local floor, min, max, sqrt, band = math.floor, math.min, math.max, math.sqrt, bit.band
local name, n, ticks = arg[1], tonumber(arg[2]), tonumber(arg[3])
local CALLS, CELL, RADIUS = 5000, 32, 8

local SIDES = {
  { friends = 1, foes = 2, friend_list = { "crown" }, foe_list = { "horde" } },
  { friends = 2, foes = 1, friend_list = { "horde" }, foe_list = { "crown" } },
}
local width = floor(sqrt(n) * 16 / CELL) + 1
local all, active, spare, dead, buckets = {}, {}, {}, {}, {}
for cell = 1, width * width do
  buckets[cell] = {}
end

local function clamp(coordinate) return min(max(floor(coordinate / CELL), 0), width - 1) end

local function spawn(x, y, side)
  local e = table.remove(spare) or { statuses = {}, timers = {} }
  e.x, e.y, e.vx, e.vy, e.radius, e.side, e.alive = x, y, 0, 0, RADIUS, side, true
  e.health, e.max_health, e.speed, e.base_speed, e.shield = 1e6, 1e6, 60, 60, 0
  e.bucket = buckets[clamp(y) * width + clamp(x) + 1]
  e.place, e.index = #e.bucket + 1, #active + 1
  e.bucket[e.place], active[e.index] = e, e
  return e
end

local function kill(e)
  local last = table.remove(e.bucket)
  if last ~= e then
    e.bucket[e.place], last.place = last, e.place
  end
  e.alive, dead[#dead + 1] = false, e
end

local function sweep()
  for i = #dead, 1, -1 do
    local e, last = dead[i], table.remove(active)
    if last ~= e then
      active[e.index], last.index = last, e.index
    end
    dead[i], spare[#spare + 1] = nil, e
  end
end

scene.populate(
  n,
  1,
  function(x, y) all[#all + 1] = spawn(x, y, SIDES[#all % 2 + 1]) end,
  function() end
)

local function is_enemy(a, b)
  return band(a.side.friends, b.side.friends) == 0 and band(a.side.foes, b.side.friends) ~= 0
end

local function meet(first, second)
  for i = 1, #first do
    for j = 1, #second do
      if first[i] == second[j] then return true end
    end
  end
  return false
end

local calls = {}

function calls.spawn(e)
  kill(spawn(e.x, e.y, e.side))
  return 1
end

-- Looks in widening squares, and stops once the next could hold nothing closer.
function calls.nearest(e)
  local best, least, column, row = nil, (100 + RADIUS) ^ 2, clamp(e.x), clamp(e.y)
  for ring = 0, floor((100 + RADIUS) / CELL) + 1 do
    if ring > 0 and least <= ((ring - 1) * CELL) ^ 2 then break end
    for y = max(row - ring, 0), min(row + ring, width - 1) do
      for x = column - ring, column + ring, math.abs(y - row) == ring and 1 or 2 * ring do
        local bucket = x >= 0 and x < width and buckets[y * width + x + 1]
        for i = 1, bucket and #bucket or 0 do
          local other = bucket[i]
          local squared = (other.x - e.x) ^ 2 + (other.y - e.y) ^ 2
          if squared <= least and is_enemy(e, other) then
            best, least = other, squared
          end
        end
      end
    end
  end
  return best and 1 or 0
end

function calls.near(e)
  local count, reach = 0, 60 + RADIUS
  for y = clamp(e.y - reach), clamp(e.y + reach) do
    for x = clamp(e.x - reach), clamp(e.x + reach) do
      local bucket = buckets[y * width + x + 1]
      for i = 1, #bucket do
        local other = bucket[i]
        if
          (other.x - e.x) ^ 2 + (other.y - e.y) ^ 2 <= (60 + other.radius) ^ 2
          and is_enemy(e, other)
        then
          count = count + 1
        end
      end
    end
  end
  return count
end

-- Goes along the ray a cell's length at a time, until it has passed a hit.
function calls.ray(e, _, angle)
  local dx, dy, best, least = math.cos(angle), math.sin(angle), nil, 200
  for from = 0, 200, CELL do
    if from > least then break end
    local ax, ay, bx, by =
      e.x + dx * from, e.y + dy * from, e.x + dx * (from + CELL), e.y + dy * (from + CELL)
    for y = clamp(min(ay, by) - RADIUS), clamp(max(ay, by) + RADIUS) do
      for x = clamp(min(ax, bx) - RADIUS), clamp(max(ax, bx) + RADIUS) do
        local bucket = buckets[y * width + x + 1]
        for i = 1, #bucket do
          local other = bucket[i]
          local ox, oy = other.x - e.x, other.y - e.y
          local along, inside = ox * dx + oy * dy, other.radius ^ 2 - (ox * dy - oy * dx) ^ 2
          if
            inside >= 0
            and is_enemy(e, other)
            and along + sqrt(inside) >= 0
            and along - sqrt(inside) <= least
          then
            best, least = other, max(along - sqrt(inside), 0)
          end
        end
      end
    end
  end
  return best and 1 or 0
end

function calls.damage(e, partner)
  if not e.alive or band(e.side.friends, partner.side.friends) ~= 0 then return 0 end
  local absorbed = min(e.shield, 1)
  local lost = min(1 - absorbed, e.health)
  e.shield, e.health = e.shield - absorbed, e.health - lost
  if e.health <= 0 then kill(e) end
  return absorbed + lost
end

function calls.relation(e, partner) return is_enemy(e, partner) and 1 or 0 end

function calls.relation_by_lists(e, partner)
  local own, other = e.side, partner.side
  return not meet(own.friend_list, other.friend_list)
      and meet(own.foe_list, other.friend_list)
      and 1
    or 0
end

local SLOW = { duration = 2, speed = 0.5 }

local function refresh(e)
  e.speed = e.base_speed
  for i = 1, #e.statuses, 2 do
    e.speed = e.speed * e.statuses[i].speed
  end
end

local function place_of(e, status)
  local place = 1
  while e.statuses[place] and e.statuses[place] ~= status do
    place = place + 2
  end
  return place
end

function calls.status(e)
  local place = place_of(e, SLOW)
  e.statuses[place], e.statuses[place + 1] = SLOW, SLOW.duration
  refresh(e)
  local speed = e.speed
  place = place_of(e, SLOW)
  table.remove(e.statuses, place + 1)
  table.remove(e.statuses, place)
  refresh(e)
  return speed
end

function calls.timer(e)
  e.timers.beat = 1
  return 1
end

local callers, partners = {}, {}
for i = 1, n + CALLS do
  callers[i], partners[i] = all[(i - 1) % n + 1], all[i * 7 % n + 1]
end
local call, times, first_sum = assert(calls[name], "there is no such call"), {}, nil
for tick = 0, ticks - 1 do
  local started, first, sum = os.clock(), tick * CALLS % n, 0
  for i = first + 1, first + CALLS do
    sum = sum + call(callers[i], partners[i], i)
  end
  sweep()
  times[tick + 1], first_sum = (os.clock() - started) * 1000, first_sum or sum
end
table.sort(times)
print(("sum=%s median_ms=%.4f"):format(first_sum, times[floor(ticks / 2) + 1]))
