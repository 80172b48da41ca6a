-- Writes a TrueType font whose letters are made of square pixels.
local UNIT, ASCENT, DESCENT, EM = 128, 9, 2, 10 -- font units to a pixel; the rest are pixels
local CAPITAL_ROWS = 7

---@param ... integer
---@return string
local function words(...)
  local parts = {}
  for index, value in ipairs({ ... }) do
    parts[index] = string.char(math.floor(value / 256) % 256, value % 256)
  end
  return table.concat(parts)
end

---@param value integer
---@return string
local function long(value) return words(math.floor(value / 65536), value) end

---@param rows string[]
---@return integer
local function advance(rows) return (#rows[1] + 1) * UNIT end

---One clockwise rectangle for each run of pixels in a row.
---@param rows string[]
---@return string
local function outline(rows)
  local ends, xs, ys, last_x, last_y = {}, {}, {}, 0, 0
  for index, row in ipairs(rows) do
    local top = (CAPITAL_ROWS + 1 - index) * UNIT
    for first, after in row:gmatch("()#+()") do
      local left, right = (first - 1) * UNIT, (after - 1) * UNIT
      table.insert(ends, #ends * 4 + 3)
      table.insert(xs, words(left - last_x, right - left, 0, left - right))
      table.insert(ys, words(top - last_y, 0, -UNIT, 0))
      last_x, last_y = left, top - UNIT
    end
  end
  if #ends == 0 then return "" end
  return words(#ends, 0, -DESCENT * UNIT, advance(rows), CAPITAL_ROWS * UNIT)
    .. words(unpack(ends))
    .. words(0)
    .. ("\1"):rep(4 * #ends)
    .. table.concat(xs)
    .. table.concat(ys)
end

---@param data string a multiple of four bytes
---@return integer
local function checksum(data)
  local sum = 0
  for at = 1, #data do
    sum = (sum + data:byte(at) * 256 ^ (3 - (at - 1) % 4)) % 2 ^ 32
  end
  return sum
end

---@param tables { [1]: string, [2]: string }[] names and contents, in order of name
---@return string
local function container(tables)
  local directory, bodies, offset = { words(1, 0, #tables, 64, 2, 16 * #tables - 64) }, {}, 0
  for index, entry in ipairs(tables) do
    bodies[index] = entry[2] .. ("\0"):rep(-#entry[2] % 4)
    local place = long(12 + 16 * #tables + offset) .. long(#entry[2])
    directory[index + 1] = entry[1] .. long(checksum(bodies[index])) .. place
    offset = offset + #bodies[index]
  end
  return table.concat(directory) .. table.concat(bodies)
end

---@param letters { code: integer, rows: string[] }[] in order of code; the first also stands in for any that is missing
---@return string bytes
return function(letters)
  local shapes, places, metrics, groups, size = {}, { long(0) }, {}, {}, 0
  for index, letter in ipairs({ letters[1], unpack(letters) }) do
    shapes[index], metrics[index] = outline(letter.rows), words(advance(letter.rows), 0)
    size = size + #shapes[index]
    places[index + 1] = long(size)
  end
  for index, letter in ipairs(letters) do
    groups[index] = long(letter.code) .. long(letter.code) .. long(index)
  end
  local map = words(12, 0) .. long(16 + 12 * #groups) .. long(0) .. long(#groups)
  local top, bottom, widest = ASCENT * UNIT, -DESCENT * UNIT, EM * UNIT
  local head = words(1, 0, 1, 0, 0, 0, 0x5f0f, 0x3cf5, 3, widest) .. ("\0"):rep(16)
  return container({
    { "cmap", words(0, 1, 3, 10, 0, 12) .. map .. table.concat(groups) },
    { "glyf", table.concat(shapes) },
    { "head", head .. words(0, bottom, widest, top, 0, 8, 2, 1, 0) },
    { "hhea", words(1, 0, top, bottom, 0, widest, 0, 0, widest, 1, 0, 0, 0, 0, 0, 0, 0, #shapes) },
    { "hmtx", table.concat(metrics) },
    { "loca", table.concat(places) },
    { "maxp", words(1, 0, #shapes, 256, 64, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0) },
  })
end
