-- A* over tiles in LuaJIT: eight directions, the octile estimate, a binary heap, and flat arrays that are
-- made once and never cleared. Usage: luajit a_star.lua SIDE PITCH
local ffi = require("ffi")
local rooms = dofile("tests/bench/game/rooms.lua")

local SIDE, DIAGONAL, WAYS = tonumber(arg[1]), math.sqrt(2), 24
local is_wall, CELLS = rooms.layout(SIDE, tonumber(arg[2])), SIDE * SIDE
local blocked = ffi.new("bool[?]", CELLS)
for cell = 0, CELLS - 1 do
  blocked[cell] = is_wall(cell % SIDE, math.floor(cell / SIDE))
end

local nodes = ffi.new("struct { float cost; int32_t parent, opened, closed; }[?]", CELLS)
local heap, size = ffi.new("struct { float key; int32_t cell; }[?]", 8 * CELLS), 0
local ACROSS = ffi.new("int[8]", 1, -1, 0, 0, 1, 1, -1, -1)
local DOWN = ffi.new("int[8]", 0, 0, 1, -1, 1, -1, 1, -1)

local function push(key, cell)
  size = size + 1
  local place = size
  while place > 1 and heap[bit.rshift(place, 1)].key > key do
    heap[place], place = heap[bit.rshift(place, 1)], bit.rshift(place, 1)
  end
  heap[place].key, heap[place].cell = key, cell
end

local function pop()
  local first, key, cell, place = heap[1].cell, heap[size].key, heap[size].cell, 1
  size = size - 1
  while 2 * place <= size do
    local child = 2 * place
    if child < size and heap[child + 1].key < heap[child].key then child = child + 1 end
    if heap[child].key >= key then break end
    heap[place], place = heap[child], child
  end
  heap[place].key, heap[place].cell = key, cell
  return first
end

local function expand(cell, search, to_column, to_row)
  local column, row = cell % SIDE, math.floor(cell / SIDE)
  for way = 0, 7 do
    local across, down = ACROSS[way], DOWN[way]
    local other = cell + across + down * SIDE
    if not (blocked[other] or blocked[cell + across] or blocked[cell + down * SIDE]) then
      local node, cost = nodes[other], nodes[cell].cost + (way < 4 and 1 or DIAGONAL)
      if node.opened ~= search or cost < node.cost - 1e-3 then
        local x, y = math.abs(column + across - to_column), math.abs(row + down - to_row)
        node.cost, node.parent, node.opened = cost, cell, search
        push(cost + math.max(x, y) + (DIAGONAL - 1) * math.min(x, y), other)
      end
    end
  end
end

local function find(search, column, row, to_column, to_row)
  local start, goal = row * SIDE + column, to_row * SIDE + to_column
  nodes[start].cost, nodes[start].opened, size = 0, search, 0
  push(0, start)
  while nodes[goal].closed ~= search do
    local cell = pop()
    if nodes[cell].closed ~= search then
      nodes[cell].closed = search
      expand(cell, search, to_column, to_row)
    end
  end
  local points = { goal }
  while points[#points] ~= start do
    points[#points + 1] = nodes[points[#points]].parent
  end
  return points, nodes[goal].cost * rooms.TILE
end

local times, sum = {}, 0
for search = 1, WAYS do
  local started = os.clock()
  sum = sum + select(2, find(search, rooms.ends(SIDE, search)))
  times[search] = (os.clock() - started) * 1000
end
table.sort(times)
print(("sum=%.0f median_ms=%.4f"):format(sum, times[WAYS / 2 + 1]))
