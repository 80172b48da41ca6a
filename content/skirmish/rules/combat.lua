-- Who can attack whom, and what comes of it. There is no luck, so a forecast is exact.
local board = require("rules.board")

local combat = {}

local function cover(cell) return board.terrain(cell).properties.cover or 0 end

--- A hurt unit hits with less force, down to half.
local function damage(unit, health, target, target_cell)
  local force = unit.power * (0.5 + 0.5 * health / unit.max_health)
  local amount = math.floor(force + 0.5) - target.armour - cover(target_cell)
  return math.min(math.max(amount, 1), target.health)
end

---@return integer dealt
---@return integer taken in return
function combat.forecast(unit, from, target)
  local target_cell = board.cell_of(target)
  local dealt = damage(unit, unit.health, target, target_cell)
  local fires_back = target:is("Units")
    and target.fires_back
    and target.health > dealt
    and board.distance(from, target_cell) <= target.range
  return dealt, fires_back and damage(target, target.health - dealt, unit, from) or 0
end

--- The best way for a unit to attack each enemy that it can this turn.
---@return table<Entity, { path: integer[], dealt: integer, taken: integer, merit: number }>
function combat.attacks(unit)
  local attacks = {}
  for from, path in pairs(board.reach(unit)) do
    local may_fire = unit.can_move_and_attack or #path == 0 and not unit.has_moved
    for target in world:each("Forces") do
      local is_in_range = may_fire and board.distance(from, board.cell_of(target)) <= unit.range
      if is_in_range and target.can_be_attacked and unit:is_enemy(target) then
        local dealt, taken = combat.forecast(unit, from, target)
        local merit = cover(from) - taken - #path / 100
        if not attacks[target] or merit > attacks[target].merit then
          attacks[target] = { path = path, dealt = dealt, taken = taken, merit = merit }
        end
      end
    end
  end
  return attacks
end

function combat.shoot(unit, target, amount)
  sound.play(unit.noise)
  effects.beam(unit.x, unit.y, target.x, target.y, { color = 0xffe9a8, thickness = 1.5 })
  effects.burst("sparks", target.x, target.y)
  effects.text("-" .. amount, target.x, target.y - 8, { size = 8, color = 0xffe08a })
  target:damage(amount, unit)
  if target.alive then return end
  world.vars.losses[target.faction] = world.vars.losses[target.faction] + 1
  sound.play("destroyed")
  effects.burst("wreck", target.x, target.y)
  effects.shake(6)
end

return combat
