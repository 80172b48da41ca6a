-- Where on the disk a game may reach: its own folder, and the places that the user has named.
local C = require("native")
local bytes = require("util.bytes")

local bounds = {}

--- Absolute, with no links in them.
---@type string[]
local allowed = {}

---@param path string
---@param place string
---@return boolean
local function is_within(path, place)
  return place == "/" or (path .. "/"):sub(1, #place + 1) == place .. "/"
end

---@param path string a file or a folder
---@return boolean exists
function bounds.allow(path)
  local real = bytes.text(C.disk_absolute(path))
  table.insert(allowed, real)
  return real ~= nil
end

--- Where a path leads, if that exists and is out of bounds.
---@param game string the game's absolute path
---@param path string
---@return string?
function bounds.escape(game, path)
  local real = bytes.text(C.disk_absolute(path))
  if not real or is_within(real, game) then return nil end
  for _, place in ipairs(allowed) do
    if is_within(real, place) then return nil end
  end
  return real
end

--- Readies a file for a game to write.
---@param game string the game's absolute path
---@param path string absolute, or from the game's folder
---@return string? absolute
---@return string? problem
function bounds.for_writing(game, path)
  local base = C.disk_entry(game) == C.DISK_FOLDER and game or "."
  path = path:find("^/") and path or base .. "/" .. path
  local exists = C.disk_entry(path) ~= C.DISK_NOTHING
  local outside = bounds.escape(game, exists and path or path:match("^.*/"))
  if outside then
    return nil, ("it is outside the game; to write there, add --allow %s"):format(outside)
  end
  -- A link to nothing would be followed.
  if not exists then os.remove(path) end
  return path
end

return bounds
