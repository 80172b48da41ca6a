-- Last Crown's font. Each block of grids/font.txt is a line of names over nine lines of pixels.
local truetype = require("lib.truetype")

local CODES = { space = 32, ["—"] = 0x2014, ["…"] = 0x2026 }

local source = assert(io.open("tools/art/grids/font.txt"))
local letters = {}
for names, pixels in source:read("*a"):gmatch("\n\n([^\n]+)(" .. ("\n[^\n]+"):rep(9) .. ")") do
  local block = {}
  for name in names:gmatch("%S+") do
    table.insert(block, { code = CODES[name] or name:byte(), rows = {} })
    table.insert(letters, block[#block])
  end
  local count = 0
  for row in pixels:gmatch("%S+") do
    table.insert(block[count % #block + 1].rows, row)
    count = count + 1
  end
end
source:close()

return truetype(letters)
