-- Which folder in the user's data is a game's own.
local C = require("native")
local bytes = require("util.bytes")

local identity = {}

---@param id string
---@return string
local function folder_name(id)
  local name = id:lower():gsub("[^%w_\128-\255]", "-"):sub(1, 100)
  return name == "" and "-" or name
end

--- The id of a game that has neither an id nor a title.
---@param game Folder
---@return string
function identity.of_path(game)
  local short = game.name:lower():gsub("%W", "-"):sub(1, 60)
  return short .. "-" .. bit.tohex(C.hash_bytes(game.path, #game.path, 0), 12)
end

--- Copies the saves that `to` lacks.
---@param from string
---@param to string
---@return boolean succeeded
local function copy_saves(from, to)
  for _, name in ipairs(bytes.names(C.disk_list(from))) do
    if name:find("%.save$") and C.disk_entry(to .. "/" .. name) == C.DISK_NOTHING then
      local file = bytes.read(C.disk_read, from .. "/" .. name)
      if not file or C.disk_make_folder(to) ~= nil or bytes.write(to .. "/" .. name, file) then
        return false
      end
    end
  end
  return true
end

---@param id string? the game's own, or its title
---@param game Folder
---@return string? folder nil if the user has nowhere for data
function identity.storage_folder(id, game)
  local root = bytes.text(C.disk_data_folder())
  return root and root .. "/" .. folder_name(id or identity.of_path(game))
end

--- Up to 0.1.1, a game with no id stored under its folder's name. The first such game to come adopts
--- those saves, as a copy, since a game with that title may share them. A folder that a game with an
--- id makes from now on is claimed at once.
---@param id string?
---@param game Folder
---@param own string its storage folder
function identity.adopt(id, game, own)
  local root, name = own:match("^(.*)/"), folder_name(id or game.name)
  local old, claim = root .. "/" .. name, root .. "/.claimed/" .. name
  local has_old = C.disk_entry(old) == C.DISK_FOLDER
  if C.disk_entry(claim) ~= C.DISK_NOTHING then return end
  if id and not has_old or not id and has_old and copy_saves(old, own) then
    C.disk_make_folder(claim)
  end
end

return identity
