-- The frame round every file that Throng stores: a line such as "THRONG save 1", then one
-- Zstandard frame with a checksum.
local bytes = require("util.bytes")

local container = {}

local VERSIONS, LARGEST = { save = 2, replay = 3 }, 2 ^ 30

---@param noun "save"|"replay"
---@return string
function container.header(noun) return ("THRONG %s %d\n"):format(noun, VERSIONS[noun]) end

---@param noun "save"|"replay"
---@param content string
---@return string
function container.wrap(noun, content) return container.header(noun) .. bytes.compress(content) end

---@param noun "save"|"replay"
---@param file string
---@return string? content
---@return string? problem
function container.unwrap(noun, file)
  local version, start = file:match("^THRONG " .. noun .. " (%d+)\n()")
  if not version then
    return nil, ("it is not a Throng %s, or its start is damaged"):format(noun)
  end
  if tonumber(version) > VERSIONS[noun] then
    return nil, ("it is in format %s, from a newer Throng"):format(version:sub(1, 9))
  end
  local content = bytes.decompress(file:sub(start), LARGEST)
  return content, not content and "it is damaged or cut short" or nil
end

return container
