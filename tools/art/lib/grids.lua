local Canvas = require("lib.canvas")

local function paint(header, rows)
  local width = 0
  for _, row in ipairs(rows) do
    width = math.max(width, #row)
  end
  local anchorX = tonumber(header:match("^%S+ (%S+)")) or math.floor(width / 2)
  local anchorY = tonumber(header:match("^%S+ %S+ (%S+)")) or #rows
  local canvas = Canvas.new(width, #rows, anchorX, anchorY)
  for y, row in ipairs(rows) do
    for x = 1, #row do
      canvas:dot(x - 1 - anchorX, y - 1 - anchorY, row:sub(x, x))
    end
  end
  return canvas
end

---Reads grids/NAME.txt. A grid is a line "= name [anchorX [anchorY]]" and rows of palette keys;
---the anchor defaults to the bottom centre, and rows may leave out their trailing dots.
---@param name string
---@return table<string, Canvas>
return function(name)
  local file = assert(io.open("tools/art/grids/" .. name .. ".txt"))
  local text = file:read("*a")
  file:close()
  local grids = {}
  for header, body in text:gmatch("= ([^\n]+)([^=]+)") do
    local rows = {}
    for row in body:gmatch("%S+") do
      rows[#rows + 1] = row
    end
    grids[header:match("%S+")] = paint(header, rows)
  end
  return setmetatable(
    grids,
    { __index = function(_, key) error(("no grid '%s' in %s.txt"):format(key, name), 2) end }
  )
end
