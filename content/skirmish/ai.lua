-- Chooses a side's next action: the best attack, else a march on an enemy, else a purchase.
local board = require("rules.board")
local combat = require("rules.combat")
local turns = require("rules.turns")

---@class Plan
---@field piece Entity
---@field path integer[]?
---@field target Entity?
---@field product integer? a place in a factory's `produces`

local ai = {}

local KILL_BONUS = 5

---@return Plan?
local function best_attack(units)
  local best, best_worth = nil, -math.huge
  for _, unit in ipairs(units) do
    for target, attack in pairs(combat.attacks(unit)) do
      local worth = attack.dealt + attack.merit
      if attack.dealt == target.health then worth = worth + KILL_BONUS end
      if worth > best_worth then
        best, best_worth = { piece = unit, path = attack.path, target = target }, worth
      end
    end
  end
  return best
end

---@return integer cell
local function nearest_enemy(unit)
  local from, best = board.cell_of(unit), nil
  for _, enemy in ipairs(turns.pieces(turns.other(unit.faction), "Forces")) do
    local cell = board.cell_of(enemy)
    local is_nearer = not best or board.distance(from, cell) < board.distance(from, best)
    if enemy.can_be_attacked and is_nearer then best = cell end
  end
  return best or from
end

--- By road if the way is open, and otherwise as the crow flies.
---@return Plan
local function march(unit)
  local goal = nearest_enemy(unit)
  local costs = board.routes(unit, goal, math.huge)
  local best, least = {}, math.huge
  for cell, path in pairs(board.reach(unit)) do
    local left = costs[cell] or (100 + board.distance(cell, goal))
    left = left - (board.terrain(cell).properties.cover or 0) / 2
    if left < least then
      best, least = path, left
    end
  end
  return { piece = unit, path = best }
end

--- It buys the dearest thing that it can. The turn's whim rules out the cheap ones, so it may save.
---@return Plan?
local function purchase(side)
  for _, works in ipairs(turns.pieces(side, "Factory")) do
    for product = #works.produces, world.vars.whim % #works.produces + 1, -1 do
      if turns.can_build(works, works.produces[product]) then
        return { piece = works, product = product }
      end
    end
  end
end

---@return Plan? plan nil when the turn should end
function ai.plan(side)
  local ready = {}
  for _, unit in ipairs(turns.pieces(side, "Units")) do
    if not unit.is_spent then table.insert(ready, unit) end
  end
  return best_attack(ready) or ready[1] and march(ready[1]) or purchase(side)
end

return ai
