-- Decodes a tile layer's cells, from any of Tiled's encodings, into one grid.
local C = require("native")
local bytes = require("util.bytes")
local check = require("util.check")
local ffi = require("ffi")
local text = require("util.text")
local tmx = require("tiled.tmx")

--- A rectangle of cells. An infinite map's may start anywhere.
---@class CellGrid
---@field left integer
---@field top integer
---@field columns integer
---@field rows integer
---@field gids any row by row: each is a tile's number, under the bits that flip it

local cells = {}

cells.MOST, cells.MOST_LAYERS, cells.FARTHEST = 2 ^ 24, 1000, 100000
cells.FLIP_X, cells.FLIP_Y, cells.FLIP_DIAGONAL, cells.NUMBER = 2 ^ 31, 2 ^ 30, 2 ^ 29, 2 ^ 28 - 1

local FARTHEST = cells.FARTHEST
local SIXBITS = {}
for position, letter in
  ("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"):gmatch("()(.)")
do
  SIXBITS[letter:byte()] = position - 1
end

---@param written string
---@return string? bytes
local function from_base64(written)
  local letters = written:gsub("%s+", ""):gsub("==?$", "")
  local decoded, size, bits, held = ffi.new("uint8_t[?]", #letters), 0, 0, 0
  for position = 1, #letters do
    local more = SIXBITS[letters:byte(position)]
    if not more then return nil end
    bits, held = bit.bor(bit.lshift(bits, 6), more), held + 6
    if held >= 8 then
      held = held - 8
      decoded[size], size = bit.band(bit.rshift(bits, held), 255), size + 1
    end
  end
  return ffi.string(decoded, size)
end

---@param plain string?
---@param gids any
---@param size integer
---@return boolean
local function copy_exactly(plain, gids, size)
  if not plain or #plain ~= size then return false end
  ffi.copy(gids, plain, size)
  return true
end

---@type fun(packed: string, gids: any, size: integer): boolean
local function inflate(packed, gids, size) return C.inflate_exactly(packed, #packed, gids, size) end

local UNPACKERS = {
  [""] = copy_exactly,
  zlib = inflate,
  gzip = inflate,
  zstd = function(packed, gids, size)
    return copy_exactly(bytes.decompress(packed, size), gids, size)
  end,
}

---@param part MapNode
---@param next_cell fun(): integer?, any each value, after its place in the text or list
---@param gids any
---@param count integer
local function read_numbers(part, next_cell, gids, count)
  local found, data = 0, part:get("data")
  for at, written in next_cell do
    local gid = tonumber(written)
    if not (gid and gid >= 0 and gid < 2 ^ 32 and gid % 1 == 0) then
      local line = type(data) == "string" and part.data[tmx.TEXT_LINE]
      local where = line and part.path .. ":" .. line + text.line_at(data, at) - 1
      check.fail("%s: %s is not a tile's number", where or part:where(), text.describe(written))
    end
    if found < count then gids[found] = gid end
    found = found + 1
  end
  if found ~= count then part:fail("it has %d cells, and its size needs %d", found, count) end
end

---@param layer MapNode
---@param part MapNode the layer, or one of its chunks
---@param count integer
---@return any gids
local function decode(layer, part, count)
  local gids, data = ffi.new("uint32_t[?]", count), part:get("data")
  if type(data) == "table" then
    local at = 0
    read_numbers(part, function()
      at = at + 1
      if data[at] ~= nil then return at, data[at] end
    end, gids, count)
  elseif layer:string("encoding", "csv") == "csv" then
    read_numbers(part, part:string("data"):gmatch("()([^%s,]+)"), gids, count)
  else
    layer:check(check.choice, { csv = 1, base64 = 2 }, layer:get("encoding"), "the encoding")
    local unpack = layer:check(check.choice, UNPACKERS, layer:get("compression", ""), "compression")
    local packed = from_base64(part:string("data"))
    if not packed or not unpack(packed, gids, 4 * count) then
      part:fail("its data is damaged, or is not the %d cells that its size needs", count)
    end
  end
  return gids
end

---@param part MapNode
---@param is_chunk boolean
---@return CellGrid
function cells.area(part, is_chunk)
  return {
    left = is_chunk and part:integer("x", nil, -FARTHEST, FARTHEST) or 0,
    top = is_chunk and part:integer("y", nil, -FARTHEST, FARTHEST) or 0,
    columns = part:integer("width", nil, 0, FARTHEST),
    rows = part:integer("height", nil, 0, FARTHEST),
  }
end

--- The smallest rectangle round all that are not empty.
---@param areas CellGrid[]
---@return CellGrid
function cells.enclose(areas)
  local left, top, right, bottom = math.huge, math.huge, -math.huge, -math.huge
  for _, area in ipairs(areas) do
    if area.columns * area.rows > 0 then
      left, right = math.min(left, area.left), math.max(right, area.left + area.columns)
      top, bottom = math.min(top, area.top), math.max(bottom, area.top + area.rows)
    end
  end
  if left > right then return { left = 0, top = 0, columns = 0, rows = 0 } end
  return { left = left, top = top, columns = right - left, rows = bottom - top }
end

---@param layer MapNode
---@param is_infinite boolean
---@param room integer how many more cells the map may have
---@return CellGrid
function cells.read(layer, is_infinite, room)
  local parts, areas, written = is_infinite and layer:children("chunks") or { layer }, {}, 0
  for position, part in ipairs(parts) do
    areas[position] = cells.area(part, is_infinite)
    written = written + areas[position].columns * areas[position].rows
  end
  local grid = cells.enclose(areas)
  if math.max(grid.columns * grid.rows, written) > room then
    layer:fail("the map's layers have more than %d cells in all", cells.MOST)
  end
  grid.gids = ffi.new("uint32_t[?]", grid.columns * grid.rows)
  for position, area in ipairs(areas) do
    local gids = decode(layer, parts[position], area.columns * area.rows)
    for row = 0, area.columns > 0 and area.rows - 1 or -1 do
      local start = (area.top - grid.top + row) * grid.columns + area.left - grid.left
      ffi.copy(grid.gids + start, gids + row * area.columns, 4 * area.columns)
    end
  end
  return grid
end

---@param gid integer
---@return boolean across
---@return boolean down
---@return boolean diagonally which comes first
function cells.flips(gid)
  return bit.band(gid, cells.FLIP_X) ~= 0,
    bit.band(gid, cells.FLIP_Y) ~= 0,
    bit.band(gid, cells.FLIP_DIAGONAL) ~= 0
end

return cells
