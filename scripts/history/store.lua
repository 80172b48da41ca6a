-- A game's stored values: one file for each key, with a copy in memory.
local C = require("native")
local bytes = require("util.bytes")
local codec = require("history.codec")
local container = require("history.container")
local faults = require("core.faults")
local tables = require("util.tables")

local store = {}

--- The key of the suspended game.
store.RUN = "@run"

--- Encoded values by key; false for a key known to have none. Replaced, never changed, so that
--- rewinding can keep an old one.
---@type table<string, string|false>
store.known = {}
--- While history is run again, what it stores has been stored already.
store.is_muted = false
--- Told what each key held when it was first read from the disk.
---@type fun(key: string, content: string)?
store.on_read = nil

---@type string?
local directory = nil
--- What each file first held. After a rewind, the disk may hold what was stored later.
---@type table<string, string|false>
local found = {}

---@param id string
---@return string? path of the game's own folder in the user's data
function store.folder_for(id)
  local root = bytes.text(C.disk_data_folder())
  local name = id:lower():gsub("[^%w_\128-\255]", "-"):sub(1, 100)
  return root and root .. "/" .. (name == "" and "-" or name)
end

---@param path string? with none, values are kept in memory only
---@param known table<string, string|false>?
function store.open(path, known)
  directory, store.known, found = path, known or {}, {}
end

---@param key string
---@return string
local function path_of(key) return ("%s/%s.save"):format(directory, key) end

---@param key string
---@param content string|false
local function remember(key, content)
  store.known = tables.assign(tables.assign({}, store.known), { [key] = content })
end

--- Moves a file that cannot be used out of the way of later writes.
---@param key string
---@param problem string
---@return string message
function store.set_aside(key, problem)
  remember(key, false)
  found[key] = false
  if not directory or store.is_muted then
    return ("the stored %s cannot be used: %s"):format(key, problem)
  end
  local path, number = path_of(key), 1
  while C.disk_entry(path .. ".damaged-" .. number) ~= C.DISK_NOTHING do
    number = number + 1
  end
  local moved, failure = os.rename(path, path .. ".damaged-" .. number)
  if moved then
    return ("%s: %s; it is set aside as %s.damaged-%d"):format(path, problem, path, number)
  end
  -- Nothing may be written over it.
  directory = nil
  return ("%s: %s, and it cannot be set aside (%s), so nothing more is stored"):format(
    path,
    problem,
    failure
  )
end

---@param key string
---@return string|false
local function read(key)
  if not directory or C.disk_entry(path_of(key)) == C.DISK_NOTHING then return false end
  local content, problem = bytes.read(C.disk_read, path_of(key))
  if content then
    content, problem = container.unwrap("save", content)
  end
  if not content or not codec.decode(content) then
    faults.warn(store.set_aside(key, problem or "it is damaged"))
    return false
  end
  return content
end

---@param key string
---@return string|false
local function content_of(key)
  if store.known[key] ~= nil then return store.known[key] end
  if found[key] == nil then found[key] = read(key) end
  remember(key, found[key])
  if found[key] and store.on_read then store.on_read(key, found[key]) end
  return found[key]
end

---@param key string
---@return boolean
function store.has(key) return content_of(key) and true or false end

---@param key string
---@return any
function store.get(key)
  local succeeded, value = codec.decode(content_of(key) or "")
  if succeeded then return value end
end

---@param key string
---@param content string? encoded; nil removes the key
function store.put(key, content)
  -- Reading first is what keeps a damaged file from being overwritten.
  content_of(key)
  remember(key, content or false)
  if not directory or store.is_muted then return end
  local path = path_of(key)
  if not content then return os.remove(path) end
  local file = container.wrap("save", content)
  local problem = bytes.text(C.disk_make_folder(directory))
    or bytes.text(C.disk_write(path, file, #file, false))
  if problem then faults.report({ where = path, message = "cannot write it: " .. problem }) end
end

return store
