-- The player's preferences. They never influence the simulation.
local part = require("world.part")
local tables = require("util.tables")

local DEFAULTS =
  { master = 1, sounds = 0.8, music = 0.6, fullscreen = false, shake = true, flashes = true }

---@param stored any
---@return table<string, table<string, string>>
local function clean_bindings(stored)
  local bindings = {}
  for action, chosen in pairs(type(stored) == "table" and stored or {}) do
    if type(action) == "string" and type(chosen) == "table" then
      bindings[action] = {}
      for _, device in ipairs({ "keyboard", "pad" }) do
        bindings[action][device] = type(chosen[device]) == "string" and chosen[device] or nil
      end
    end
  end
  return bindings
end

---@param session Session
return part(function(session)
  local settings = {
    ---@type table<string, any> `bindings` has the controls of each action that the player rebound
    values = {},
    revision = 0,
    ---@type fun(values: table)?
    on_change = nil,
  }

  --- Takes what is usable of `stored`, and defaults for the rest.
  ---@param stored any
  function settings.load(stored)
    stored = type(stored) == "table" and stored or {}
    for name, default in pairs(DEFAULTS) do
      local value = stored[name]
      if
        type(value) ~= type(default)
        or type(value) == "number" and not (value >= 0 and value <= 1)
      then
        value = default
      end
      settings.values[name] = value
    end
    settings.values.bindings = clean_bindings(stored.bindings)
    settings.revision = settings.revision + 1
  end

  ---@param name string
  ---@param value any
  function settings.set(name, value)
    if session.is_repeating or settings.values[name] == value then return end
    settings.values[name] = value
    settings.revision = settings.revision + 1
    if settings.on_change then settings.on_change(tables.copy(settings.values)) end
  end

  settings.load(nil)

  return settings
end)
