-- An entity's named timers. Each is a column of the ticks on which it is due, or false if stopped.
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

local timers = {}

local W = sim.world

---@param declared table<string, table>?
---@return Timer[]
function timers.compile(declared)
  local list = {}
  for name, fields in tables.sorted_pairs(declared or {}) do
    table.insert(
      list,
      tables.assign(
        { name = name, task_name = "timer " .. name, due = columns.get("@timer " .. name) },
        fields
      )
    )
  end
  return list
end

---@param slot integer
---@param name any
---@return Timer
function timers.find(slot, name)
  local profile = sim.profiles[W.profile[slot]]
  for _, timer in ipairs(profile.timers) do
    if timer.name == name then return timer end
  end
  return check.known(profile.values.timers or {}, name, "timer")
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
function timers.begin(slot, profile)
  for position = 1, #profile.timers do
    local timer = profile.timers[position]
    local due = timer.due[slot]
    if due == nil and (timer.after or timer.every) then
      timers.start(slot, timer, timer.after or timer.every)
    elseif type(due) == "number" then
      C.schedule_wake(W, slot, due)
    end
  end
end

--- A phase's own timers end with it, and start afresh the next time.
---@param slot integer
---@param from Profile
---@param to Profile
function timers.change(slot, from, to)
  for _, timer in ipairs(from.timers) do
    if not (to.values.timers and to.values.timers[timer.name]) then timer.due[slot] = nil end
  end
  timers.begin(slot, to)
end

---@param slot integer
---@param profile Profile
function timers.wake(slot, profile)
  for position = 1, #profile.timers do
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
  end
end

return timers
