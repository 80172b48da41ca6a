-- Where the bot goes: it looks a moment ahead in each direction, and takes the best.
local field = require("field.field")

local tactics = {}

local DIRECTIONS, STRIDE, SIGHT = 12, 34, 110
local WITH_SHOTS = { projectiles = true }

--- Circles to keep out of, each with how much that matters.
---@param king Entity
---@return { x: number, y: number, reach: number, weight: number }[]
local function dangers(king)
  local list = {}
  local function add(x, y, reach, weight)
    table.insert(list, { x = x, y = y, reach = reach, weight = weight })
  end
  for other in king:near("enemy", SIGHT, WITH_SHOTS) do
    add(
      other.x + other.vx * 0.3,
      other.y + other.vy * 0.3,
      other.radius + (other.pierce and 18 or 40),
      other.mass > 100 and 6 or 2
    )
  end
  for mark in world:each("blast_warning") do
    add(mark.x, mark.y, mark.radius + 24, 12)
  end
  for mark in world:each("lane_warning") do
    for along = 0, mark.length, 30 do
      add(
        mark.x + math.cos(mark.angle) * along,
        mark.y + math.sin(mark.angle) * along,
        mark.radius + 26,
        6
      )
    end
  end
  for void in world:each("void") do
    add(void.x, void.y, 140, 4)
  end
  return list
end

---@param list table[]
---@param x number
---@param y number
---@return number
local function danger_at(list, x, y)
  local sum = 0
  for _, danger in ipairs(list) do
    local dx, dy = danger.x - x, danger.y - y
    local distance = math.sqrt(dx * dx + dy * dy)
    sum = sum + danger.weight * math.max(1 - distance / danger.reach, 0)
  end
  return sum
end

--- The best loot for the walk, or else the boss or the middle of the field.
---@param king Entity
---@return number x
---@return number y
local function goal(king)
  local boss = world:first("boss")
  local best, least = boss, boss and (king:distance_to(boss) > 130 and 40 or 200) or math.huge
  for item in world:each("loot") do
    local is_prize = item.kind == "chest"
      or item.kind == "bread" and king.health < king.max_health * 0.7
    local cost = king:distance_to(item) / (is_prize and 8 or item.kind == "gem" and 1 or 2)
    if cost < least then
      best, least = item, cost
    end
  end
  if best then return best.x, best.y end
  return 0, 0
end

---@param king Entity
---@return number? angle
local function aim(king)
  local close, boss = king:nearest("enemy", 36), world:first("pillar") or world:first("boss")
  local victim = close
    or boss and king:distance_to(boss) < 220 and boss
    or king:nearest("enemy", 230)
  return victim and king:angle_to(victim)
end

---@param king Entity
---@param before table? the last plan
---@return { x: number, y: number, aim: number?, dashes: boolean }
function tactics.plan(king, before)
  local list, heading = dangers(king), king:angle_to(goal(king))
  local plan, least = { x = 0, y = 0, aim = aim(king) }, math.huge
  for direction = 1, DIRECTIONS do
    local angle = 2 * math.pi * direction / DIRECTIONS
    local dx, dy = math.cos(angle), math.sin(angle)
    local x, y = king.x + dx * STRIDE, king.y + dy * STRIDE
    local inside_x, inside_y = field.clamp(x, y)
    local is_blocked = inside_x ~= x or inside_y ~= y or world:wall_between(king.x, king.y, x, y)
    local cost = danger_at(list, x, y) + (is_blocked and 3 or 0) - 0.4 * math.cos(angle - heading)
    if before then cost = cost - 0.15 * (dx * before.x + dy * before.y) end
    if cost < least then
      plan.x, plan.y, least = dx, dy, cost
    end
  end
  plan.dashes = danger_at(list, king.x, king.y) > 5
  return plan
end

return tactics
