-- Whose turn it is, what each side can build, and who has won.
local board = require("rules.board")

local turns = { LAST_DAY = 25 }

--- The pieces of one side that have a tag or kind.
---@return Entity[]
function turns.pieces(side, name)
  local pieces = {}
  for piece in world:each(name) do
    if piece.faction == side then table.insert(pieces, piece) end
  end
  return pieces
end

function turns.other(side) return side == "blue" and "red" or "blue" end

function turns.pass()
  local vars = world.vars
  vars.side, vars.selected, vars.turn_began = turns.other(vars.side), false, world.tick
  vars.whim = math.random(6)
  if vars.side == "blue" then vars.day = vars.day + 1 end
  for piece in world:each("Forces") do
    piece.is_spent = false
    if piece:is("Units") then piece.has_moved = false end
  end
  for _, works in ipairs(turns.pieces(vars.side, "Factory")) do
    vars.gold[vars.side] = vars.gold[vars.side] + works.income
  end
  sound.play("turn")
end

--- The free cell beside a factory that is nearest the middle of the board.
---@return integer? cell
function turns.gate(works)
  local columns, rows = map.size()
  local middle, best = board.cell(math.floor(columns / 2), math.floor(rows / 2)), nil
  for _, cell in ipairs(board.neighbours(board.cell_of(works))) do
    local is_free = board.terrain(cell).properties.treads and not board.piece_at(cell)
    if is_free and (not best or board.distance(cell, middle) < board.distance(best, middle)) then
      best = cell
    end
  end
  return best
end

function turns.can_build(works, product)
  return not works.is_spent
    and product.price <= world.vars.gold[works.faction]
    and turns.gate(works) ~= nil
end

--- A new unit waits until its side's next turn.
function turns.build(works, product)
  local side, x, y = works.faction, board.center(turns.gate(works))
  world:spawn(product.kind, x, y, { faction = side, is_spent = true })
  world.vars.gold[side], works.is_spent = world.vars.gold[side] - product.price, true
  effects.ring(x, y, 12, { thickness = 2 })
  sound.play("build")
end

local function strength(side)
  local total = 0
  for _, piece in ipairs(turns.pieces(side, "Forces")) do
    total = total + (piece.can_be_attacked and piece.health or 0)
  end
  return total
end

--- After the last day the stronger side wins, and red takes a tie.
---@return string? side
function turns.winner()
  for _, side in ipairs({ "blue", "red" }) do
    if #turns.pieces(side, "Headquarters") == 0 then return turns.other(side) end
  end
  if world.vars.day <= turns.LAST_DAY then return nil end
  return strength("blue") > strength("red") and "blue" or "red"
end

return turns
