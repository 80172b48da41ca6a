-- Notices when a game's files are saved.
local C = require("native")
local folder = require("files.folder")
local inventory = require("files.inventory")
local tables = require("util.tables")

---@class Watcher
---@field private path string
---@field private files Files
---@field private stamp number
---@field private asset_stamps table<string, number>
---@field private next_look number
---@field private missing_since number?
local Watcher = {}
Watcher.__index = Watcher

-- Looking takes at most this share of the time, however large the folder is.
local SHARE_OF_TIME = 0.1
-- Some editors move the old file away before they write the new one.
local SECONDS_TO_COME_BACK = 0.2
local SECONDS_TO_LOOK_AGAIN = 0.03

---@param path string
---@param files Files
---@return table<string, number>
local function stamp_assets(path, files)
  local stamps = {}
  for _, noun in ipairs(inventory.NOUNS) do
    for _, asset in pairs(files.assets[noun]) do
      stamps[asset] = C.disk_stamp(path .. "/" .. asset)
    end
  end
  return stamps
end

---@param path string
---@param files Files as they were read at the start
---@return Watcher
function Watcher.new(path, files)
  local watcher = {
    path = path,
    files = files,
    stamp = 0,
    asset_stamps = stamp_assets(path, files),
    next_look = 0,
  }
  return setmetatable(watcher, Watcher)
end

--- A file that has turned empty is a save in progress, so its last content stands.
---@param files Files
---@param stamps table<string, number>
---@return boolean is_any_missing
function Watcher:keep_unfinished(files, stamps)
  local is_any_missing = false
  for path, source in pairs(self.files.sources) do
    if files.sources[path] == "" then files.sources[path] = source end
    is_any_missing = is_any_missing or not files.sources[path]
  end
  for path, stamp in pairs(self.asset_stamps) do
    if stamps[path] and stamps[path] ~= stamp and folder.read_file(path) == "" then
      stamps[path], files.assets.image_sizes[path] = stamp, self.files.assets.image_sizes[path]
    end
    is_any_missing = is_any_missing or not stamps[path]
  end
  return is_any_missing
end

--- The game's files, if they differ from the last that it gave.
---@return Files? files
---@return table<string, boolean>? changed the assets whose content may have changed
function Watcher:poll()
  local now = C.clock_seconds()
  if now < self.next_look then return nil end
  local stamp = C.disk_folder_stamp(self.path)
  self.next_look = now + (C.clock_seconds() - now) / SHARE_OF_TIME
  if stamp == self.stamp then return nil end
  local files = folder.read()
  local stamps = stamp_assets(self.path, files)
  self.missing_since = self:keep_unfinished(files, stamps) and (self.missing_since or now) or nil
  if self.missing_since and now < self.missing_since + SECONDS_TO_COME_BACK then return nil end
  local changed = {}
  for path, asset_stamp in pairs(stamps) do
    changed[path] = self.asset_stamps[path] ~= asset_stamp or nil
  end
  local is_same = not next(changed)
    and tables.equal(files.sources, self.files.sources)
    and tables.equal(files.assets, self.files.assets)
    and tables.equal(files.problems, self.files.problems)
  -- File times are coarse, so a write just after this read might not change the stamp. It counts as
  -- seen only once a later look has found nothing new.
  self.stamp, self.files, self.asset_stamps = is_same and stamp or 0, files, stamps
  self.missing_since, self.next_look =
    nil, is_same and self.next_look or now + SECONDS_TO_LOOK_AGAIN
  if not is_same then return files, changed end
end

return Watcher
