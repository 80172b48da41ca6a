-- After an edit to a var's default, what still has the old one takes the new.
local part = require("world.part")
local tables = require("util.tables")

---@param session Session
return part(function(session)
  local columns = require("world.columns")(session)
  local stack = require("states.stack")(session)

  local defaults = {}

  local W = session.world

  --- A static that merely looks like the default was put there by play.
  ---@param value any
  ---@param default any
  ---@return boolean
  local function is_untouched(value, default)
    return not session.defs.statics.numbers[value] and tables.equal(value, default)
  end

  ---@param values table
  ---@param before table?
  ---@param after table?
  local function follow_values(values, before, after)
    for name, old in pairs(before or {}) do
      local new = (after or {})[name]
      if new ~= nil and not tables.equal(old, new) and is_untouched(rawget(values, name), old) then
        rawset(values, name, session.defs.statics:copy(new))
      end
    end
  end

  ---@param before Definitions
  function defaults.follow(before)
    follow_values(session.vars, before.game.vars, session.defs.game.vars)
    for _, entry in ipairs(stack.entries) do
      local old = before.state[entry.name]
      follow_values(entry.data, old and old.vars, stack.definition(entry).vars)
    end
    -- An entity reads any other default from its profile.
    for _, profile in ipairs(session.profiles) do
      local old = before.profiles[before.numbers.profile[profile.name]]
      for _, name in ipairs(old and old.table_vars or {}) do
        local column, was, now =
          columns.get(name), old.values.vars[name], (profile.values.vars or {})[name]
        for slot, value in pairs(tables.equal(was, now) and {} or column) do
          if W.profile[slot] == profile.number and is_untouched(value, was) then
            column[slot] = type(now) == "table" and session.defs.statics:copy(now) or nil
          end
        end
      end
    end
  end

  return defaults
end)
