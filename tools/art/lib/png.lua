local colour = require("lib.colour")
local ffi = require("ffi")

ffi.cdef([[
unsigned long compressBound(unsigned long length);
int compress2(uint8_t *out, unsigned long *outLength, const char *in, unsigned long length, int level);
unsigned long crc32(unsigned long crc, const char *data, unsigned length);
]])
local zlib = ffi.load(ffi.os == "Linux" and "libz.so.1" or "z")

local function bigEndian(n)
  local r, g, b, a = colour.split(n)
  return string.char(a, r, g, b)
end

local function chunk(kind, data)
  return bigEndian(#data)
    .. kind
    .. data
    .. bigEndian(tonumber(zlib.crc32(0, kind .. data, #data + 4)))
end

local function deflate(data)
  local length = ffi.new("unsigned long[1]", zlib.compressBound(#data))
  local buffer = ffi.new("uint8_t[?]", length[0])
  assert(zlib.compress2(buffer, length, data, #data, 9) == 0, "zlib could not compress")
  return ffi.string(buffer, length[0])
end

---@param canvas Canvas
---@return string bytes An 8-bit RGBA PNG
return function(canvas)
  local scanlines = {}
  for i, value in ipairs(canvas.pixels) do
    if (i - 1) % canvas.width == 0 then scanlines[#scanlines + 1] = "\0" end
    scanlines[#scanlines + 1] = string.char(colour.split(value))
  end
  return "\137PNG\r\n\26\n"
    .. chunk("IHDR", bigEndian(canvas.width) .. bigEndian(canvas.height) .. "\8\6\0\0\0")
    .. chunk("IDAT", deflate(table.concat(scanlines)))
    .. chunk("IEND", "")
end
