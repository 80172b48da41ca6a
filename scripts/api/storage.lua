-- Data that outlasts the game, kept in the user's data folder.
local check = require("util.check")
local codec = require("history.codec")
local faults = require("core.faults")
local presenter = require("present.presenter")
local session = require("core.session")
local sim = require("core.sim")
local snapshot = require("history.snapshot")
local stack = require("core.stack")
local store = require("history.store")
local tick_input = require("present.tick_input")
local types = require("defs.types")

local storage = {}

local RUN = store.RUN

---@param key any
---@return string
local function checked(key)
  if sim.frozen == sim.LOADING then check.fail("storage cannot be used %s", sim.LOADING) end
  if type(key) ~= "string" or not key:find("^[%l%d_-]+$") or #key > 64 then
    check.refuse(key, "a storage key", "up to 64 small letters, digits, _ and -")
  end
  return key
end

--- A copy of what was stored under `key`, or else `default`.
---@param key string
---@param default any
---@return any
function storage.get(key, default)
  local value = store.get(checked(key))
  if value == nil then return default end
  return value
end

--- Stores a number, boolean, string or plain table at once. Nil removes the key.
---@param key string
---@param value any
function storage.set(key, value)
  sim.check_thawed()
  store.put(checked(key), value ~= nil and codec.encode(types.data.parse(value, key, {})) or nil)
end

--- Saves the whole game at the end of this tick, before any change of state asked for later.
function storage.suspend()
  stack.queue(function() store.put(RUN, codec.encode(snapshot.capture())) end, true)
end

--- Whether there is a suspended game.
---@return boolean
function storage.can_resume()
  sim.check_loaded()
  return store.has(RUN)
end

--- Goes on with the suspended game, if there is one, from the end of this tick.
function storage.resume()
  stack.queue(function()
    if not store.has(RUN) then return end
    presenter.reset()
    local input = tick_input.capture()
    if not snapshot.restore_stored(store.get(RUN)) then
      faults.warn(store.set_aside(RUN, "it is damaged"))
    end
    -- What counts as a new press depends on what is held now, not on what was held at the save.
    tick_input.restore(input)
    session.catch_up(sim.defs)
  end, true)
end

--- Forgets the suspended game.
function storage.discard()
  stack.queue(function() store.put(RUN, nil) end)
end

return storage
