-- Plays out one unit's order over several ticks: the walk, the shot and the shot in return.
local board = require("rules.board")
local combat = require("rules.combat")

local orders = {}

local PACE, TICKS_AFTER_A_SHOT = 2, 24

---@param path integer[] the cells to walk through
---@param target Entity?
function orders.give(unit, path, target)
  unit.has_moved = unit.has_moved or #path > 0
  unit.is_spent = target ~= nil or #path == 0
  world.vars.selected = false
  world.vars.order = { unit = unit, path = path, target = target, wait = 0 }
  if #path > 0 then sound.play("move") end
end

local function face(unit, x)
  if x ~= unit.x then unit.angle = x < unit.x and math.pi or 0 end
end

local function towards(from, to) return from + math.max(-PACE, math.min(to - from, PACE)) end

local function walk(unit, path)
  local x, y = board.center(path[1])
  face(unit, x)
  unit.x, unit.y = towards(unit.x, x), towards(unit.y, y)
  if unit.x == x and unit.y == y then table.remove(path, 1) end
end

local function shoot(order, unit, target, amount)
  face(unit, target.x)
  combat.shoot(unit, target, amount)
  order.wait = TICKS_AFTER_A_SHOT
end

--- A unit that has only moved stays in hand if it can still attack.
local function finish(unit)
  world.vars.order = false
  if not unit.alive or unit.is_spent then return end
  unit.is_spent = next(combat.attacks(unit)) == nil
  world.vars.selected = not unit.is_spent and unit
end

function orders.update()
  local order = world.vars.order
  local unit, target = order.unit, order.target
  local can_fight = unit.alive and target and target.alive
  if order.wait > 0 then
    order.wait = order.wait - 1
  elseif unit.alive and order.path[1] then
    walk(unit, order.path)
  elseif can_fight and not order.reply then
    local dealt, taken = combat.forecast(unit, board.cell_of(unit), target)
    order.reply = taken
    shoot(order, unit, target, dealt)
  elseif can_fight and order.reply > 0 then
    shoot(order, target, unit, order.reply)
    order.reply = 0
  else
    finish(unit)
  end
end

return orders
