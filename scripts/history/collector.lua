-- Decides when a game's weak tables lose entries: at fixed ticks, so that every run agrees.
local C = require("native")
local clear_weak_tables = require("history.weak_tables")
local part = require("world.part")

local PERIOD = 10 * C.TICK_RATE

---@param session Session
return part(function(session)
  local handles = require("world.handles")(session)
  local script_state = require("history.script_state")(session)

  local collector = {}

  --- It goes through all of the state, which a game that has no weak table should not pay for.
  local is_needed = false

  ---@param defs Definitions
  function collector.follow(defs)
    is_needed = false
    for _, source in pairs(defs.files.sources) do
      is_needed = is_needed or source:find("__mode", 1, true) ~= nil
    end
  end

  ---@param value any
  ---@return boolean
  local function is_gone(value) return handles.is(value) and not handles.is_living(value) end

  --- Call after each tick.
  function collector.tick()
    if session.ticks_to_collection == 0 then
      session.ticks_to_collection = PERIOD
      if is_needed then clear_weak_tables(session.defs.statics, script_state.roots(), is_gone) end
    end
    session.ticks_to_collection = session.ticks_to_collection - 1
  end

  return collector
end)
