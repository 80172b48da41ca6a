-- An entity's named timers. Each is a column of the ticks on which it is due, or false if stopped.
-- Tail calls stand in for short loops, which LuaJIT would refuse to compile into their callers.
local C = require("native")
local check = require("util.check")
local columns = require("core.columns")
local handles = require("core.handles")
local hooks = require("core.hooks")
local sim = require("core.sim")
local tables = require("util.tables")

---@class Timer
---@field name string
---@field task_name string
---@field due table<integer, number|false>
---@field after number?
---@field every number?
---@field run function?

---@alias Timers { [integer]: Timer, by_name: table<string, Timer> }

local timers = {}

local W = sim.world

---@param declared table<string, table>?
---@return Timers
function timers.compile(declared)
  local list = { by_name = {} }
  for name, fields in tables.sorted_pairs(declared or {}) do
    local timer =
      { name = name, task_name = "timer " .. name, due = columns.get("@timer " .. name) }
    list[#list + 1], list.by_name[name] = tables.assign(timer, fields), timer
  end
  return list
end

---@param slot integer
---@param name any
---@return Timer
function timers.find(slot, name)
  return (check.known(sim.profiles[W.profile[slot]].timers.by_name, name, "timer"))
end

---@param slot integer
---@param timer Timer
---@param seconds number
function timers.start(slot, timer, seconds)
  timer.due[slot] = W.tick + math.max(C.world_ticks(seconds), 1)
  C.schedule_wake(W, slot, timer.due[slot])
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
    timers.start(slot, timer, seconds)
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
  elseif due and handles.is_alive(slot) then
    timer.due[slot] = false
    if timer.every then timers.start(slot, timer, timer.every) end
    if timer.run then
      hooks.run(slot, hooks.task(profile.kind, timer.task_name), timer.run, handles.get(slot))
    end
  end
  if profile.timers[position + 1] then return timers.wake(slot, profile, position + 1) end
end

return timers
