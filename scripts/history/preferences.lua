-- Keeps the player's settings in storage.
local part = require("world.part")
local tables = require("util.tables")
local writer = require("history.writer")

local KEY = "@settings"

--- Changes only what the player did, since another copy of the game may have changed the rest.
---@param stored any
---@param before any
---@param after any
---@return any
local function merged(stored, before, after)
  if type(stored) ~= "table" or type(after) ~= "table" then return after end
  before = before or {}
  for key in pairs(tables.assign(tables.assign({}, before), after)) do
    if not tables.equal(before[key], after[key]) then
      stored[key] = merged(stored[key], before[key], after[key])
    end
  end
  return stored
end

---@param session Session
return part(function(session)
  local faults = require("world.faults")(session)
  local settings = require("player.settings")(session)
  local store = require("history.store")(session)

  local preferences = {}

  function preferences.start()
    settings.load(store.get(KEY))
    local before = tables.copy(settings.values)
    settings.on_change = function(after)
      local problem = store.put(KEY, writer.encode(merged(store.get(KEY), before, after)))
      if problem then
        faults.report({ where = store.place_of(KEY), message = "cannot write it: " .. problem })
      else
        before = after
      end
    end
  end

  return preferences
end)
