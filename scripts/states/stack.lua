-- The stack of game states.
local C = require("native")
local check = require("util.check")
local guard = require("lang.guard")
local order = require("lang.order")
local part = require("world.part")
local text = require("util.text")

---@class StackEntry
---@field name string
---@field data table the callbacks' `self`
---@field menus Menu
---@field has_entered boolean?

local DEEPEST, MOST_CHANGES_IN_A_TICK = 64, 1000
local SECONDS = { enter = 8, leave = 8, close = 8 }

---@param session Session
return part(function(session)
  local cues = require("world.cues")(session)
  local events = require("kit.events")(session)
  local faults = require("world.faults")(session)
  local steps = require("kit.steps")(session)
  local widgets = require("player.widgets")(session)

  local stack = {}

  ---@type StackEntry[]
  stack.entries = {}

  ---@type { run: function, waits: boolean? }[]
  local pending = {}
  local planned_depth = 0

  ---@param entry StackEntry
  ---@return table
  function stack.definition(entry) return session.defs.state[entry.name] end

  ---@return StackEntry
  function stack.top() return stack.entries[#stack.entries] end

  ---@param fault Fault
  ---@param task Task
  function stack.pause(fault, task)
    faults.is_pausing = true
    faults.report(fault, ("in %s; the game is paused until the fix"):format(task.what))
  end

  --- Runs one of a state's callbacks, or the top one's behaviour. An error pauses the game.
  ---@param entry StackEntry
  ---@param name string
  ---@param surface Surface? for `ui` and `draw`, while drawing
  ---@return boolean succeeded
  function stack.call(entry, name, surface)
    local state = stack.definition(entry)
    local callback = state[name == "behaviour" and "program" or name]
    if not callback then return true end
    state.tasks[name] = state.tasks[name]
      or guard.task(state.where, ('%s of state "%s"'):format(name, state.name), SECONDS[name])
    local task = state.tasks[name]
    if task.has_run_away then return false end
    local fault
    if name == "ui" or name == "draw" then
      fault = session:run(
        task,
        widgets.run,
        name == "ui" and entry.menus or nil,
        callback,
        entry.data,
        surface
      )
    elseif name == "behaviour" then
      local slot = steps.slot_of_state(#stack.entries)
      fault = session:run(task, steps.run_state, callback, slot, entry.data)
    else
      fault = session:run(task, callback, entry.data, name == "update" and session.DT or nil)
    end
    if not fault then return true end
    -- A drawing callback is tried again on every frame, so an endless one would hold up each.
    task.has_run_away = session.frozen and fault.is_runaway
    stack.pause(fault, task)
    return false
  end
  -- It runs a few times a tick, and a trace from here would follow the whole tick: a hitch of 8 ms.
  jit.off(stack.call)

  ---@param name any
  local function check_declared(name)
    local declared = session.defs.game.vars or {}
    if type(declared[name]) == "nil" then
      local hint = text.suggestion(name, declared)
      check.fail(
        "world.vars has no %s%s",
        text.describe(name),
        hint ~= "" and hint or "; declare it in game { vars = ... }"
      )
    end
  end

  --- The metatable that keeps `world.vars` to what the game declares.
  stack.WORLD_VARS = {
    __index = function(_, name) check_declared(name) end,
    __newindex = function(values, name, value)
      check_declared(name)
      rawset(values, name, value)
    end,
    __metatable = false,
  }

  local function reset_vars()
    local values = session.defs.statics:copy(session.defs.game.vars or {})
    session.vars, session.map = setmetatable(values, stack.WORLD_VARS), false
  end

  function stack.end_world()
    -- Each run leaves traces for its own rare paths, which would pile up over many runs.
    jit.flush()
    C.world_clear(session.world)
    events.sweep()
    reset_vars()
    cues.send("clear")
  end

  ---@param position integer
  ---@return boolean
  local function owns_world(position)
    for below = 1, position - 1 do
      if stack.definition(stack.entries[below]).simulates then return false end
    end
    return stack.definition(stack.entries[position]).simulates
  end

  ---@param name string
  ---@param data table?
  local function push(name, data)
    local values = session.defs.statics:copy(session.defs.state[name].vars or {})
    for key, value in order.pairs(data or {}) do
      values[key] = value
    end
    local entry = { name = name, data = values, menus = {} }
    table.insert(stack.entries, entry)
    entry.has_entered = stack.call(entry, "enter")
  end

  local function pop()
    events.drain()
    stack.call(stack.top(), "leave")
    if owns_world(#stack.entries) then stack.end_world() end
    steps.rewind(steps.slot_of_state(#stack.entries))
    table.remove(stack.entries)
  end

  --- Queues a change. One that `waits` holds up those after it until the end of the tick.
  ---@param run function
  ---@param waits boolean?
  function stack.queue(run, waits)
    session:check_thawed()
    if #pending >= MOST_CHANGES_IN_A_TICK then
      check.fail("more than %d changes of state are waiting", MOST_CHANGES_IN_A_TICK)
    end
    if #pending == 0 then planned_depth = math.max(#stack.entries, 1) end
    table.insert(pending, { run = run, waits = waits })
  end

  --- Queues popping some states, then pushing one if it is named.
  ---@param pops integer|"all but the first"
  ---@param name any
  ---@param data any
  function stack.change(pops, name, data)
    session:check_thawed()
    if name ~= nil then check.known(session.defs.state, name, "state") end
    if data ~= nil then check.type(data, "a state's data", "table") end
    local before = #pending > 0 and planned_depth or #stack.entries
    local kept = type(pops) == "string" and 1 or before - pops
    local after = kept + (name and 1 or 0)
    if after < 1 then
      check.fail("the first state cannot be popped; use states.replace or states.quit")
    end
    if after > DEEPEST then check.fail("states are stacked more than %d deep", DEEPEST) end
    stack.queue(function()
      -- Counted now, since a resume that was queued earlier may have brought another stack.
      local wanted = type(pops) == "string" and #stack.entries - 1 or pops --[[@as integer]]
      for _ = 1, math.min(wanted, #stack.entries - (name and 0 or 1)) do
        pop()
      end
      if name then push(name, data) end
    end)
    planned_depth = after
  end

  ---@param is_end_of_tick boolean?
  function stack.apply_changes(is_end_of_tick)
    for _ = 1, MOST_CHANGES_IN_A_TICK do
      if not pending[1] or pending[1].waits and not is_end_of_tick then return end
      if pending[1].waits then events.settle() end
      table.remove(pending, 1).run()
    end
    pending, faults.is_pausing = {}, true
    faults.report({
      where = stack.definition(stack.top()).where,
      message = "states keep changing, so the tick would never end",
    })
  end

  --- Enters again a state whose `enter` failed, now that the scripts have changed.
  function stack.retry()
    for position, entry in ipairs(stack.entries) do
      if not entry.has_entered then
        if owns_world(position) then stack.end_world() end
        entry.has_entered = stack.call(entry, "enter")
      end
    end
    stack.apply_changes(true)
  end

  --- Makes what is left of the stack whole, after some of its states have ceased to be defined.
  function stack.recover()
    local has_owner = false
    for _, entry in ipairs(stack.entries) do
      has_owner = has_owner or stack.definition(entry).simulates
    end
    if not has_owner then stack.end_world() end
    if #stack.entries == 0 then push(session.defs.game.start) end
  end

  ---@param name string
  function stack.start(name)
    stack.entries, pending = {}, {}
    reset_vars()
    push(name)
    stack.apply_changes(true)
  end

  return stack
end)
