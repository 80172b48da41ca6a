-- Cuts any polygon into trapezoids with level tops and bottoms. Where it crosses itself, a point is
-- inside if an odd number of edges lie to its left, as Tiled fills it.
local tables = require("util.tables")

---@alias MapPoint { x: number, y: number }
---@alias MapEdge { top: MapPoint, bottom: MapPoint, number: integer, middle: number }

local polygons = {}

polygons.MOST_CORNERS = 4096

---@param edge MapEdge
---@param y number
---@return number x
local function along(edge, y)
  local top, bottom = edge.top, edge.bottom
  if y == bottom.y then return bottom.x end
  return top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y)
end

---@param points MapPoint[]
---@return MapEdge[] edges all but the level ones
local function edges_of(points)
  local edges = {}
  for position, from in ipairs(points) do
    local to = points[position % #points + 1]
    local top, bottom = from.y < to.y and from or to, from.y < to.y and to or from
    if top.y < bottom.y then
      table.insert(edges, { top = top, bottom = bottom, number = position })
    end
  end
  return edges
end

---@param first MapEdge
---@param second MapEdge
---@return number? y
local function crossing(first, second)
  local top, bottom = math.max(first.top.y, second.top.y), math.min(first.bottom.y, second.bottom.y)
  if top >= bottom then return nil end
  local above = along(first, top) - along(second, top)
  local below = along(first, bottom) - along(second, bottom)
  return above * below < 0 and top + (bottom - top) * above / (above - below) or nil
end

---@param edges MapEdge[]
---@return number[]? levels of its corners and crossings, or nil if there are too many
local function levels_of(edges)
  local levels, count = {}, #edges
  if count > polygons.MOST_CORNERS then return nil end
  for position, edge in ipairs(edges) do
    levels[edge.top.y], levels[edge.bottom.y] = true, true
    for other = 1, position - 1 do
      local y = crossing(edge, edges[other])
      if y then
        levels[y], count = true, count + 1
      end
    end
    if count > polygons.MOST_CORNERS then return nil end
  end
  return tables.sorted_keys(levels)
end

---@param edges MapEdge[]
---@param top number
---@param bottom number
---@return MapEdge[] edges those that span the band, from the left
local function spanning(edges, top, bottom)
  local found = {}
  for _, edge in ipairs(edges) do
    if edge.top.y <= top and edge.bottom.y >= bottom then
      found[#found + 1], edge.middle = edge, along(edge, top) + along(edge, bottom)
    end
  end
  table.sort(
    found,
    function(a, b) return a.middle < b.middle or a.middle == b.middle and a.number < b.number end
  )
  return found
end

---@param points MapPoint[]
---@return MapPoint[][]? trapezoids nil if it has too many corners and crossings
function polygons.cut(points)
  local edges, pieces, open = edges_of(points), {}, {}
  local levels = levels_of(edges)
  if not levels then return nil end
  for band = 1, #levels - 1 do
    local top, bottom, continued = levels[band], levels[band + 1], {}
    local sides = spanning(edges, top, bottom)
    for position = 1, #sides - 1, 2 do
      local left, right = sides[position], sides[position + 1]
      local pair = left.number * (#points + 1) + right.number
      local piece = open[pair]
      if not piece then
        piece = { { x = along(left, top), y = top }, { x = along(right, top), y = top } }
        table.insert(pieces, piece)
      end
      piece[3], piece[4] =
        { x = along(right, bottom), y = bottom }, { x = along(left, bottom), y = bottom }
      continued[pair] = piece
    end
    open = continued
  end
  return pieces
end

return polygons
