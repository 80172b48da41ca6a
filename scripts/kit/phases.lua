-- Wakes the entities whose timers or steps are due, and takes each from phase to phase.
-- The functions that lead to a game's code keep few locals, for the reason in kit/steps.lua.
local C = require("native")
local check = require("util.check")
local guard = require("lang.guard")
local part = require("world.part")

local NEVER, MOST_PHASES_IN_A_TICK = math.huge, 100

---@param session Session
return part(function(session)
  local armoury = require("kit.armoury")(session)
  local bits = require("world.bits")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local spawning = require("kit.spawning")(session)
  local steps = require("kit.steps")(session)
  local timers = require("kit.timers")(session)
  local waiting = require("kit.waiting")(session)

  local phases = {}

  --- The slot whose timers or steps are running, or NO_SLOT.
  phases.running = -1

  local W, ticks, vitals = session.world, waiting.ticks, C.guard_vitals
  local STARTED, NEXT_PHASE = steps.STARTED, steps.NEXT_PHASE

  ---@param slot integer
  ---@param from Profile
  ---@param to Profile
  local function change_phase(slot, from, to)
    steps.forget_place(slot, from.program --[[@as Program]])
    C.entity_set_profile(W, slot, to.number)
    armoury.follow(slot, from.values.weapon, to.values.weapon)
    if to.table_vars[1] then spawning.copy_tables(slot, to) end
    if from.timers[1] or to.timers[1] then timers.change(slot, from, to) end
    if from.hooks.on_leave then from.hooks.on_leave(handles.get(slot)) end
  end

  ---@param slot integer
  ---@param profile Profile
  ---@param now number
  ---@return boolean
  local function has_reached_its_limit(slot, profile, now)
    local values = profile.values
    if values.duration and now >= STARTED[slot] + ticks(values.duration) then return true end
    return values.until_health ~= nil and C.combat_is_down_to(W, slot, values.until_health)
  end

  --- Starts the phase if it is new, and stops its steps if it is over.
  ---@param slot integer
  ---@param profile Profile
  ---@param now number
  ---@return boolean is_over
  local function open_phase(slot, profile, now)
    if not STARTED[slot] then
      steps.start(slot, now)
      if profile.hooks.on_enter then profile.hooks.on_enter(handles.get(slot)) end
    end
    if not has_reached_its_limit(slot, profile, now) then return false end
    steps.stop(slot, profile.program --[[@as Program]])
    return true
  end

  --- The phase to go to now, if any. Otherwise it sets when the entity next wakes.
  ---@param slot integer
  ---@param profile Profile
  ---@param now number
  ---@param is_over boolean
  ---@return Profile?
  local function close_phase(slot, profile, now, is_over)
    local kind, values, program = profile.kind, profile.values, profile.program --[[@as Program]]
    local following = kind.profiles[profile.position + 1]
    local asked = NEXT_PHASE[slot]
    if asked then
      asked, NEXT_PHASE[slot] = kind.phases[asked], nil
    end
    if asked then return kind.profiles[asked] end
    local has_finished = not steps.due(slot)
      and #program > 1
      and not (values.duration or values.until_health)
    if (is_over or has_finished) and not following and kind.section == "factory" then
      C.entity_remove(W, slot)
    end
    if is_over or has_finished then return following end
    local due = math.min(
      steps.due(slot) or NEVER,
      values.duration and STARTED[slot] + ticks(values.duration) or NEVER
    )
    -- A blow to another part is no event of this one's, so it has to keep looking.
    if values.until_health and bits.has_flag(slot, C.SHARES_HEALTH) then due = now + 1 end
    C.schedule_wake(W, slot, due + W.stunned_ticks[slot])
  end

  ---@param slot integer
  ---@param changes integer of phase, so far in this tick
  local function advance(slot, changes)
    local profile, now = session.profiles[W.profile[slot]], W.tick - W.stunned_ticks[slot]
    local is_over = open_phase(slot, profile, now)
    steps.run_if_due(slot, profile.program --[[@as Program]], now)
    local following = close_phase(slot, profile, now, is_over)
    if not following or not handles.is_alive(slot) then return end
    if changes == MOST_PHASES_IN_A_TICK then
      guard.trip("its phases go round with no wait, so the tick would never end")
    end
    change_phase(slot, profile, following)
    if handles.is_alive(slot) then return advance(slot, changes + 1) end
  end

  --- Takes effect when the running callback returns, or on the next tick if that is not a step.
  ---@param slot integer
  ---@param name any
  function phases.go_to(slot, name)
    check.known(session.profiles[W.profile[slot]].kind.phases, name, "phase")
    NEXT_PHASE[slot] = name
    C.schedule_wake(W, slot, W.tick)
  end

  ---@param slot integer
  ---@param profile Profile
  ---@return Task? task nil if its behaviour cannot run now
  local function task_due(slot, profile)
    if not (profile.program and bits.is_running(slot)) then return nil end
    if bits.has_flag(slot, C.IS_STUNNED) then return C.schedule_wake(W, slot, W.tick + 1) end
    return hooks.task(profile.kind, "behaviour")
  end

  ---@param slot integer
  ---@param last integer
  ---@return boolean
  local function begin_turn(slot, last)
    local task = task_due(slot, session.profiles[W.profile[slot]])
    if not task or hooks.stopped[task.what] then return false end
    vitals.task, phases.running, W.result_count = task.number, slot, last + 1
    return true
  end

  --- Runs the behaviours of a row of woken entities under one guard, up to one that has timers.
  --- `vitals.place` is left at the last that it reached.
  ---@param first integer
  ---@param last integer
  local function advance_all(first, last)
    for position = first, last do
      local slot = W.results[position]
      if session.profiles[W.profile[slot]].timers[1] then return end
      vitals.place = position
      if begin_turn(slot, last) then advance(slot, 0) end
    end
  end

  --- Runs the timers and steps that are due.
  function phases.wake_all()
    local start = W.result_count
    C.schedule_wakers(W)
    local position, last = start, W.result_count - 1
    while position <= last do
      local slot = W.results[position]
      local profile = session.profiles[W.profile[slot]]
      phases.running = slot
      if profile.timers[1] and W.halted[slot] == 0 then timers.wake(slot, profile, 1) end
      local task = task_due(slot, profile)
      if task and (profile.timers[1] or hooks.seconds) then
        hooks.run(slot, task, advance, slot, 0)
      elseif task then
        local fault = session:run(task, advance_all, position, last)
        position, slot = vitals.place, phases.running
        if fault then
          hooks.contain(
            slot,
            hooks.task(session.profiles[W.profile[slot]].kind, "behaviour"),
            fault
          )
        end
      end
      position = position + 1
    end
    W.result_count, phases.running = start, -1
  end

  return phases
end)
