-- Runs a game's code for an entity, and keeps the damage small when it fails.
local C = require("native")
local faults = require("core.faults")
local guard = require("lang.guard")
local handles = require("core.handles")
local sim = require("core.sim")

local hooks = {}

local W, vitals = sim.world, C.guard_vitals
local order = W.update_order

--- The tasks that ran away, by their `what`. They stay stopped until the scripts change.
---@type table<string, boolean>
hooks.stopped = {}
--- Set when events keep causing more events, so that the next hook in the chain is stopped.
hooks.is_overrun = false
--- While the overlay is open, the seconds spent in each task, by its `what`.
---@type table<string, number>|false
hooks.seconds = false

---@param owner Kind|table a kind, or another definition with `tasks`
---@param name string
---@return Task
function hooks.task(owner, name)
  local task = owner.tasks[name]
  if not task then
    task = guard.task(owner.where, ('%s of "%s"'):format(name, owner.name))
    owner.tasks[name] = task
  end
  return task
end

---@param slot integer
---@param task Task
---@param fault Fault
local function contain(slot, task, fault)
  local entity = tostring(handles.get(slot))
  if fault.is_runaway then
    hooks.stopped[task.what] = true
    return faults.report(
      fault,
      ("in %s, for %s; it is stopped for all of them until the fix"):format(task.what, entity)
    )
  end
  if handles.is_alive(slot) then C.entity_set_halted(W, slot, true) end
  faults.report(fault, ("in %s, for %s, which is stopped until the fix"):format(task.what, entity))
end

---@param task Task
---@param action function
---@return Fault?
local function run_timed(task, action, a, b, c, d)
  if not hooks.seconds then return (guard.run(task, action, a, b, c, d)) end
  local started = C.clock_seconds()
  local fault = guard.run(task, action, a, b, c, d)
  hooks.seconds[task.what] = (hooks.seconds[task.what] or 0) + C.clock_seconds() - started
  return fault
end

--- Calls `action` with these arguments, on behalf of the entity in `slot`.
---@param slot integer
---@param task Task
---@param action function
function hooks.run(slot, task, action, a, b, c, d)
  if hooks.stopped[task.what] or bit.band(W.flags[slot], C.IS_HALTED) ~= 0 then return end
  local fault
  if hooks.is_overrun then
    hooks.is_overrun = false
    fault = {
      where = task.where,
      message = "it keeps setting itself off, so the tick would never end",
      is_runaway = true,
    }
  else
    fault = run_timed(task, action, a, b, c, d)
  end
  if fault then contain(slot, task, fault) end
end

--- Runs one of the entity's own hooks, if it has it.
---@param slot integer
---@param name string
function hooks.call(slot, name, a, b)
  local profile = sim.profiles[W.profile[slot]]
  local hook = profile.hooks[name]
  if hook then hooks.run(slot, hooks.task(profile.kind, name), hook, handles.get(slot), a, b) end
end

--- One function that runs a list of them in order.
---@param list function[]?
---@return function?
function hooks.chain(list)
  if not list or #list <= 1 then return list and list[1] end
  local first, rest = list[1], hooks.chain({ unpack(list, 2) }) --[[@as function]]
  return assert(
    load(
      "local first, rest = ... return function(a, b, c, d) first(a, b, c, d) rest(a, b, c, d) end",
      "=throng/core/hooks.lua"
    )
  )(first, rest)
end

-- Each profile gets its own copy of this loop, so that the JIT compiles its hook into it.
local UPDATE_LOOP = [[
local hook, W, order, results, get, fuel, TANK, progress, ALIVE, ALIVE_OR_HALTED, DT = ...
local band = bit.band
return function(first, last)
  local kept = results.count
  for position = first, last do
    local slot = order.items[position]
    if band(W.flags[slot], ALIVE_OR_HALTED) == ALIVE then
      progress[1], fuel[1], fuel[2], results.count = position, TANK, false, kept
      hook(get(slot), DT)
    end
  end
end]]

--- The place in `update_order` of the entity that is being updated, and of its batch.
local progress = { 0, 0 }

---@param profile Profile
---@return function
local function update_loop(profile)
  profile.update_loop = assert(load(UPDATE_LOOP, "=throng/core/hooks.lua"))(
    profile.hooks.on_update,
    W,
    order,
    W.results,
    handles.get,
    guard.fuel,
    guard.TANK,
    progress,
    C.IS_ALIVE,
    C.IS_ALIVE + C.IS_HALTED,
    sim.DT
  )
  return profile.update_loop
end

---@param batch integer
---@return Task
local function task_of(batch)
  return hooks.task(sim.profiles[C.slots_at(order, batch)].kind, "on_update")
end

--- Runs batches until there are no more, starting at `first` within the first.
---@param batch integer
---@param first integer
local function update_batches(batch, first)
  while batch < order.count do
    local profile, last =
      sim.profiles[C.slots_at(order, batch)], batch + 1 + C.slots_at(order, batch + 1)
    local task, seconds = hooks.task(profile.kind, "on_update"), hooks.seconds
    if not hooks.stopped[task.what] then
      local started = seconds and C.clock_seconds()
      progress[2], vitals.task, vitals.pulse = batch, task.number, vitals.pulse + 1
      (profile.update_loop or update_loop(profile))(first, last)
      if seconds then
        seconds[task.what] = (seconds[task.what] or 0) + C.clock_seconds() - started
      end
    end
    batch, first = last + 1, last + 3
  end
end

function hooks.update_all()
  local batch, first = 0, 2
  C.schedule_updates(W)
  while batch < order.count do
    local fault = guard.run(task_of(batch), update_batches, batch, first)
    if not fault then return end
    batch, first = progress[2], progress[1] + 1
    contain(order.items[progress[1]], task_of(batch), fault)
  end
end

return hooks
