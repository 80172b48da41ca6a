-- A map in play is kept in square chunks of cells, so that a change costs the same on any map.
local chunks = {}

local band, arshift = bit.band, bit.arshift

chunks.SIDE, chunks.CELLS, chunks.LAST_KEY = 16, 256, 2 ^ 30 - 1
local ORIGIN, ACROSS = 2 ^ 14, 2 ^ 15

--- Keys ascend row by row.
---@param column integer
---@param row integer
---@return integer key
---@return integer index of the cell in that chunk
function chunks.find(column, row)
  return (arshift(row, 4) + ORIGIN) * ACROSS + arshift(column, 4) + ORIGIN,
    band(row, 15) * 16 + band(column, 15)
end

---@param key integer
---@return integer column of its top left cell
---@return integer row
function chunks.corner(key)
  return (key % ACROSS - ORIGIN) * 16, (math.floor(key / ACROSS) - ORIGIN) * 16
end

---@param area CellGrid
---@return integer[] keys of those that it touches, ascending
function chunks.under(area)
  local keys = {}
  if area.columns * area.rows == 0 then return keys end
  for row = arshift(area.top, 4), arshift(area.top + area.rows - 1, 4) do
    for column = arshift(area.left, 4), arshift(area.left + area.columns - 1, 4) do
      keys[#keys + 1] = chunks.find(column * 16, row * 16)
    end
  end
  return keys
end

--- Calls `visit` for each row of the cells that are in both a chunk and an area.
---@param key integer
---@param area CellGrid
---@param visit fun(in_chunk: integer, in_area: integer, count: integer) the first cell's indices
function chunks.each_row(key, area, visit)
  local left, top = chunks.corner(key)
  local first, after = math.max(left, area.left), math.min(left + 16, area.left + area.columns)
  if first >= after then return end
  for row = math.max(top, area.top), math.min(top + 16, area.top + area.rows) - 1 do
    local in_area = (row - area.top) * area.columns + first - area.left
    visit((row - top) * 16 + first - left, in_area, after - first)
  end
end

return chunks
