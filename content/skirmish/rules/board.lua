-- The grid: its terrain, what stands on it and where a unit can go. A cell is one number.
local board = {}

local NOWHERE = { class = "Nothing", properties = {} }
local DIRECTIONS = { { 1, 0 }, { -1, 0 }, { 0, 1 }, { 0, -1 } }

---@return integer? cell nil off the board
function board.cell(column, row)
  local columns, rows = map.size()
  if column < 0 or row < 0 or column >= columns or row >= rows then return nil end
  return row * columns + column
end

---@return integer column
---@return integer row
function board.place(cell)
  local columns = map.size()
  return cell % columns, math.floor(cell / columns)
end

function board.center(cell) return map.center(board.place(cell)) end

function board.cell_of(piece) return board.cell(map.cell(piece.x, piece.y)) or 0 end

function board.terrain(cell) return map.tile(board.place(cell)) or NOWHERE end

function board.distance(from, to)
  local column, row = board.place(from)
  local to_column, to_row = board.place(to)
  return math.abs(to_column - column) + math.abs(to_row - row)
end

---@return integer[]
function board.neighbours(cell)
  local found, column, row = {}, board.place(cell)
  for _, step in ipairs(DIRECTIONS) do
    found[#found + 1] = board.cell(column + step[1], row + step[2])
  end
  return found
end

---@return Entity?
function board.piece_at(cell)
  local x, y = board.center(cell)
  for piece in world:within(x, y, 0) do
    if piece:is("Pieces") then return piece end
  end
end

--- The cheapest ways out from a cell. A unit passes through its own side's units and nothing else.
---@return table<integer, number> costs by cell
---@return table<integer, integer> previous the cell before each
function board.routes(unit, start, budget)
  local costs, previous, open, taken = { [start] = 0 }, {}, { start }, 0
  while taken < #open do
    taken = taken + 1
    for _, cell in ipairs(board.neighbours(open[taken])) do
      local step, piece = board.terrain(cell).properties[unit.travels_on], board.piece_at(cell)
      local cost = costs[open[taken]] + (step or math.huge)
      local is_clear = not piece or piece:is("Units") and piece:is_ally(unit)
      if is_clear and cost <= budget and cost < (costs[cell] or math.huge) then
        costs[cell], previous[cell], open[#open + 1] = cost, open[taken], cell
      end
    end
  end
  return costs, previous
end

--- Where a unit can end its move, its own cell included.
---@return table<integer, integer[]> paths by the cell that each leads to
function board.reach(unit)
  local start, paths = board.cell_of(unit), {}
  local costs, previous = board.routes(unit, start, unit.has_moved and 0 or unit.moves)
  for cell in pairs(costs) do
    if cell == start or not board.piece_at(cell) then
      local path, step = {}, cell
      while step ~= start do
        table.insert(path, 1, step)
        step = previous[step]
      end
      paths[cell] = path
    end
  end
  return paths
end

return board
