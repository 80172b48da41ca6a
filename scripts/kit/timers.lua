-- An entity's named timers. Each is a column of when it is due, in ticks with a fraction, or false if stopped.
-- Tail calls stand in for short loops, which LuaJIT would refuse to compile into their callers.
local C = require("native")
local check = require("util.check")
local part = require("world.part")
local tables = require("util.tables")

---@class Timer
---@field name string
---@field task_name string
---@field due table<integer, number|false>
---@field after number?
---@field every number?
---@field run function?

---@alias Timers { [integer]: Timer, by_name: table<string, Timer> }

---@param session Session
return part(function(session)
  local columns = require("world.columns")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)

  local timers = {}

  local W = session.world

  --- For each name, its column and each profile's timer. A hook's names are constants to the JIT, so
  --- starting from the name leaves it one lookup for each entity.
  ---@type table<string, { due: table, [integer]: Timer }>
  timers.named = {}

  ---@param profile Profile
  function timers.compile(profile)
    profile.timers = { by_name = {} }
    for name, fields in tables.sorted_pairs(profile.values.timers or {}) do
      local due = columns.get("@timer " .. name)
      local timer = tables.assign({ name = name, task_name = "timer " .. name, due = due }, fields)
      table.insert(profile.timers, timer)
      timers.named[name] = timers.named[name] or { due = due }
      profile.timers.by_name[name], timers.named[name][profile.number] = timer, timer
      profile.starts_timers = profile.starts_timers or (timer.after or timer.every) ~= nil
    end
  end

  ---@param slot integer
  ---@param name any
  ---@return table<integer, number|false> due
  ---@return Timer
  function timers.find(slot, name)
    local timer = timers.named[name] and timers.named[name][W.profile[slot]]
      or check.known(session.profiles[W.profile[slot]].timers.by_name, name, "timer")
    return timers.named[name].due, timer
  end

  --- Starts those that start by themselves and have not yet.
  ---@param slot integer
  ---@param profile Profile
  ---@param position integer? the first to look at
  function timers.begin(slot, profile, position)
    position = position or 1
    local timer = profile.timers[position]
    if not timer then return end
    local due, seconds = timer.due[slot], timer.after or timer.every
    if due == nil and seconds then
      timer.due[slot] = C.schedule_wake_in(W, slot, W.tick, seconds)
    elseif type(due) == "number" then
      C.schedule_wake(W, slot, due)
    end
    return timers.begin(slot, profile, position + 1)
  end

  --- A phase's own timers end with it, and start afresh the next time.
  ---@param slot integer
  ---@param from Profile
  ---@param to Profile
  function timers.change(slot, from, to)
    for _, timer in ipairs(from.timers) do
      if not to.timers.by_name[timer.name] then timer.due[slot] = nil end
    end
    timers.begin(slot, to)
  end

  ---@param slot integer
  ---@param profile Profile
  ---@param position integer the first to look at
  function timers.wake(slot, profile, position)
    local timer = profile.timers[position]
    local due = timer.due[slot]
    if type(due) == "number" and due > W.tick then
      C.schedule_wake(W, slot, due)
    elseif type(due) == "number" and handles.is_alive(slot) then
      timer.due[slot] = false
      if timer.every then timer.due[slot] = C.schedule_wake_in(W, slot, due, timer.every) end
      if timer.run then
        hooks.run(slot, hooks.task(profile.kind, timer.task_name), timer.run, handles.get(slot))
      end
    end
    if profile.timers[position + 1] then return timers.wake(slot, profile, position + 1) end
  end

  return timers
end)
