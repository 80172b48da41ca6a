-- A game's storage on the disk: one file for each key, which other running copies may write too.
local C = require("native")
local Reader = require("history.reader")
local bytes = require("util.bytes")
local container = require("history.container")
local part = require("world.part")

local SECONDS_TO_WAIT = 2

---@param session Session
return part(function(session)
  local faults = require("world.faults")(session)

  ---@class SaveFolder
  ---@field path string
  ---@field private stamps table<string, number> of each key's file, when it was last read or written
  ---@field private stamp number of the folder, when it was last looked through
  ---@field private stuck table<string, string> why a damaged file is still in the way, by key
  ---@field private held integer? the lock
  ---@field private patience number
  local SaveFolder = {}
  SaveFolder.__index = SaveFolder

  ---@param path string
  ---@return SaveFolder
  function SaveFolder.open(path)
    local self = { path = path, stamps = {}, stamp = 0, stuck = {}, patience = SECONDS_TO_WAIT }
    setmetatable(self, SaveFolder)
    if C.disk_entry(path) == C.DISK_FOLDER then
      self:lock()
      C.disk_remove_drafts(path)
      self:unlock()
    end
    return self
  end

  --- Keeps other copies out until `unlock`. One that has been stopped is waited for only once.
  function SaveFolder:lock()
    if self.held then return end
    if C.disk_entry(self.path) ~= C.DISK_FOLDER then C.disk_make_folder(self.path) end
    self.held = C.disk_lock(self.path, self.patience)
    self.patience = self.held < 0 and 0 or SECONDS_TO_WAIT
  end

  function SaveFolder:unlock()
    if self.held then C.disk_unlock(self.held) end
    self.held = nil
  end

  ---@param key string
  ---@return string
  function SaveFolder:file_of(key) return ("%s/%s.save"):format(self.path, key) end

  --- Moves a file that cannot be used out of the way of later writes.
  ---@param key string
  ---@param problem string
  ---@return string message
  function SaveFolder:set_aside(key, problem)
    local path, number = self:file_of(key), 1
    while C.disk_entry(path .. ".damaged-" .. number) ~= C.DISK_NOTHING do
      number = number + 1
    end
    local moved = os.rename(path, path .. ".damaged-" .. number)
    self.stamps[key] = C.disk_stamp(path)
    if moved then
      return ("%s: %s; it is set aside as %s.damaged-%d"):format(path, problem, path, number)
    end
    self.stuck[key] = "a damaged file is in the way"
    return ("%s: %s, and it cannot be set aside, so it is not written to"):format(path, problem)
  end

  ---@param key string
  ---@return string|false encoded
  function SaveFolder:read(key)
    local path = self:file_of(key)
    self.stamps[key], self.stuck[key] = C.disk_stamp(path), nil
    if self.stamps[key] == 0 then return false end
    local content, problem = bytes.read(C.disk_read, path)
    if content then
      content, problem = container.unwrap("save", content)
    end
    if content and Reader.decode(content) then return content end
    faults.warn(self:set_aside(key, problem or "it is damaged"))
    return false
  end

  --- Whether something else has written a key that was read.
  ---@param key string
  ---@return boolean
  function SaveFolder:has_changed(key) return self.stamps[key] ~= C.disk_stamp(self:file_of(key)) end

  --- Whether any file has come, gone or been replaced since the last call.
  ---@return boolean
  function SaveFolder:has_been_used()
    local before = self.stamp
    self.stamp = C.disk_stamp(self.path)
    return self.stamp ~= before
  end

  --- Keeps a copy of a key's file as it is now, in place of any earlier one.
  ---@param key string
  ---@return string? problem
  function SaveFolder:back_up(key)
    local path = self:file_of(key)
    local file, problem = bytes.read(C.disk_read, path)
    problem = problem or bytes.write(path .. ".replaced", file --[[@as string]])
    if problem then return problem end
    faults.warn(("%s: what another copy stored is kept as %s.replaced"):format(path, path))
  end

  ---@param key string
  ---@param content string? encoded; nil removes the key
  ---@return string? problem which names no path
  function SaveFolder:write(key, content)
    local path = self:file_of(key)
    local problem = self.stuck[key]
      or not content and bytes.text(C.disk_remove(path))
      or content and bytes.text(C.disk_make_folder(self.path))
      or content and bytes.write(path, container.wrap("save", content))
    self.stamps[key] = C.disk_stamp(path)
    return problem
  end

  return SaveFolder
end)
