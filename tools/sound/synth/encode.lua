-- Writes signals as 16-bit WAV or Ogg Vorbis files.
local Signal = require("synth.signal")
local ffi = require("ffi")

local encode = {}

local BYTES_PER_SAMPLE, PCM_FORMAT = 2, 1
-- oggenc picks a random stream serial unless it is given one.
local OGGENC = "oggenc --quiet --quality 3 --serial 1 --output='%s' '%s'"

---@param value integer
---@param bytes integer
---@return string
local function little_endian(value, bytes)
  local text = ""
  for byte = 0, bytes - 1 do
    text = text .. string.char(bit.band(bit.rshift(value, 8 * byte), 255))
  end
  return text
end

---@param channels Signal[]
---@return string
local function interleave(channels)
  local size = channels[1].length * #channels * BYTES_PER_SAMPLE
  local bytes = ffi.new("uint8_t[?]", size)
  for index, channel in ipairs(channels) do
    for i = 0, channel.length - 1 do
      local sample = math.floor(channel.samples[i] * 32767 + 0.5)
      local at = (i * #channels + index - 1) * BYTES_PER_SAMPLE
      bytes[at], bytes[at + 1] = bit.band(sample, 255), bit.band(bit.rshift(sample, 8), 255)
    end
  end
  return ffi.string(bytes, size)
end

---@param id string
---@param body string
---@return string
local function chunk(id, body) return id .. little_endian(#body, 4) .. body end

---@param path string
---@param channels Signal[]
function encode.wav(path, channels)
  local frame_bytes = #channels * BYTES_PER_SAMPLE
  local format = table.concat({
    little_endian(PCM_FORMAT, 2),
    little_endian(#channels, 2),
    little_endian(Signal.RATE, 4),
    little_endian(Signal.RATE * frame_bytes, 4),
    little_endian(frame_bytes, 2),
    little_endian(8 * BYTES_PER_SAMPLE, 2),
  })
  local file = assert(io.open(path, "wb"))
  assert(
    file:write(
      chunk("RIFF", "WAVE" .. chunk("fmt ", format) .. chunk("data", interleave(channels)))
    )
  )
  assert(file:close())
end

---@param path string
---@param channels Signal[]
function encode.ogg(path, channels)
  local scratch = os.tmpname()
  encode.wav(scratch, channels)
  local status = os.execute(OGGENC:format(path, scratch))
  os.remove(scratch)
  assert(status == 0 or status == true, "oggenc failed; it comes with vorbis-tools")
end

return encode
