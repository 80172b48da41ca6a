-- Runs a game's code for an entity, and keeps the damage small when it fails.
local C = require("native")
local guard = require("lang.guard")
local part = require("world.part")

---@param session Session
return part(function(session)
  local bits = require("world.bits")(session)
  local faults = require("world.faults")(session)
  local handles = require("world.handles")(session)

  local hooks = {}

  local W = session.world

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

  --- Stops the entity, or after a runaway the task, and reports it.
  ---@param slot integer
  ---@param task Task
  ---@param fault Fault
  function hooks.contain(slot, task, fault)
    local entity = tostring(handles.get(slot))
    if fault.is_runaway then
      hooks.stopped[task.what] = true
      return faults.report(
        fault,
        ("in %s, for %s; it is stopped for all of them until the fix"):format(task.what, entity)
      )
    end
    if handles.is_alive(slot) then C.entity_set_halted(W, slot, true) end
    faults.report(
      fault,
      ("in %s, for %s, which is stopped until the fix"):format(task.what, entity)
    )
  end

  ---@param task Task
  ---@param started number on the clock
  function hooks.charge(task, started)
    local seconds = hooks.seconds
    if seconds then seconds[task.what] = (seconds[task.what] or 0) + C.clock_seconds() - started end
  end

  ---@param task Task
  ---@param action function
  ---@return Fault?
  local function run_timed(task, action, a, b, c, d)
    if not hooks.seconds then return (session:run(task, action, a, b, c, d)) end
    local started = C.clock_seconds()
    local fault = session:run(task, action, a, b, c, d)
    hooks.charge(task, started)
    return fault
  end

  --- Calls `action` with these arguments, on behalf of the entity in `slot`.
  ---@param slot integer
  ---@param task Task
  ---@param action function
  function hooks.run(slot, task, action, a, b, c, d)
    if hooks.stopped[task.what] or bits.has_flag(slot, C.IS_HALTED) then return end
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
    if fault then hooks.contain(slot, task, fault) end
  end

  --- Runs one of the entity's own hooks, if it has it.
  ---@param slot integer
  ---@param name string
  function hooks.call(slot, name, a, b)
    local profile = session.profiles[W.profile[slot]]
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
        "=throng/world/hooks.lua"
      )
    )(first, rest)
  end

  return hooks
end)
