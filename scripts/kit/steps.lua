-- Runs behaviours. Between ticks an entity's place in one is a few numbers in columns: for each
-- thread, an instruction and the time at which it is due, whose fraction of a tick the next wait
-- keeps. Time stands still while it is stunned.
-- A state's place is in the same columns, at a slot below NO_SLOT.
-- Tail calls stand in for short loops, which LuaJIT would refuse to compile into their callers. The
-- functions that lead to a game's code keep few locals: LuaJIT compiles no branch with many values live.
local C = require("native")
local check = require("util.check")
local guard = require("lang.guard")
local part = require("world.part")
local tables = require("util.tables")

local NEVER, MOST_PHASES_IN_A_TICK = math.huge, 100

---@param step table
---@param position integer
---@param roll number
---@return integer
local function chosen_branch(step, position, roll)
  roll = roll - step.weights[position]
  if roll < 0 or position == step.last then return step.items[position] end
  return chosen_branch(step, position + 1, roll)
end

---@param family table<integer, table>
---@param count integer
---@param slot integer
local function clear(family, count, slot)
  if count == 0 then return end
  family[count][slot] = nil
  return clear(family, count - 1, slot)
end

---@param session Session
return part(function(session)
  local armoury = require("kit.armoury")(session)
  local attacks = require("kit.attacks")(session)
  local bits = require("world.bits")(session)
  local columns = require("world.columns")(session)
  local factories = require("kit.factories")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local random = require("world.random")(session)
  local spawning = require("kit.spawning")(session)
  local timers = require("kit.timers")(session)
  local waiting = require("kit.waiting")(session)

  local steps = {}

  --- The slot whose timers or steps are running, or NO_SLOT.
  steps.running = -1

  local W, ticks, vitals = session.world, waiting.ticks, C.guard_vitals
  local STARTED, NEXT_PHASE = columns.get("@phase started"), columns.get("@next phase")

  ---@param prefix string
  ---@return table<integer, table<integer, any>>
  local function numbered_columns(prefix)
    return setmetatable({}, {
      __index = function(family, number)
        family[number] = columns.get(prefix .. number)
        return family[number]
      end,
    })
  end

  local CURSOR, DUE, COUNTER =
    numbered_columns("@cursor "), numbered_columns("@due "), numbered_columns("@counter ")
  local FRAME = numbered_columns("@frame ")

  --- The `self` of the state whose steps are running.
  local state_data = nil

  ---@param slot integer
  ---@return any self
  local function subject(slot) return slot >= 0 and handles.get(slot) or state_data end

  ---@param program Program
  ---@return table[] columns every one that running the program uses
  function steps.columns(program)
    local used = { STARTED, NEXT_PHASE }
    for thread = 1, program.threads do
      tables.extend(
        used,
        { CURSOR[thread], DUE[thread], program.has_calls and FRAME[thread] or nil }
      )
    end
    for counter = 1, program.counters do
      table.insert(used, COUNTER[counter])
    end
    return used
  end

  ---@param slot integer
  ---@return boolean
  local function is_interrupted(slot)
    return slot >= 0 and (NEXT_PHASE[slot] ~= nil or not handles.is_alive(slot))
  end

  local run_thread

  --- Each returns the next instruction, or nil for the one after; and to sleep, the time to wake.
  ---@type table<string, fun(step: table, slot: integer, now: number, at: integer, program: Program, thread: integer): integer?, number?>
  local ops = {}

  function ops.call(step, slot, now, at, _, thread)
    if not step.may_wait then
      step.action(subject(slot))
      return
    end
    local frame, due =
      waiting.run(step.action, subject(slot), FRAME[thread][slot], now, DUE[thread][slot])
    if frame ~= FRAME[thread][slot] then FRAME[thread][slot] = frame end
    return frame and at, due
  end

  function ops.fire(step, slot)
    session:catch_up()
    attacks.fire_at_will(slot, session.defs.weapon[step.name])
  end

  function ops.spawn(step, slot)
    local overrides = session.defs.kinds[step.name] and spawning.own_copy(step.overrides)
      or step.overrides
    if slot < 0 then
      factories.spawn(step.name, 0, 0, -1, overrides)
      return
    end
    local is_director = session.profiles[W.profile[slot]].kind.section == "factory"
    local position = W.position[slot]
    factories.spawn(step.name, position.x, position.y, is_director and -1 or slot, overrides)
  end

  function ops.go_to(step, slot)
    NEXT_PHASE[slot] = session.profiles[W.profile[slot]].kind.profiles[step.phase].phase
  end

  function ops.jump(step) return step.to end

  function ops.unless(step, slot)
    if not step.condition(subject(slot)) then return step.to end
  end

  function ops.wait(step, slot, now, _, _, thread)
    local seconds = step.seconds
    if type(seconds) == "function" then
      seconds = check.number(seconds(subject(slot)), "the seconds to wait", 0, NEVER)
    end
    return nil, waiting.sleep(now, DUE[thread][slot], seconds, step.most)
  end

  function ops.set_deadline(step, slot, now) COUNTER[step.counter][slot] = now + ticks(step.seconds) end

  function ops.poll(step, slot, now, at)
    if now < COUNTER[step.counter][slot] and not step.condition(subject(slot)) then
      return at, now + 1
    end
  end

  function ops.pace(step, slot, now)
    return step.to, COUNTER[step.counter][slot] >= now and now + 1 or nil
  end

  function ops.set_count(step, slot)
    local count = step.count
    if type(count) == "function" then
      count = check.number(count(subject(slot)), "the number of times", 0)
    end
    COUNTER[step.counter][slot] = count
  end

  function ops.count_down(step, slot)
    local counter = COUNTER[step.counter]
    if counter[slot] < 1 then return step.to end
    counter[slot] = counter[slot] - 1
    guard.allow_interrupt()
  end

  function ops.choose(step) return chosen_branch(step, 1, random.next() * step.total) end

  function ops.fork(step, slot, _, _, _, thread)
    for _, branch in ipairs(step.branches) do
      CURSOR[branch.thread][slot], DUE[branch.thread][slot] = branch.start, DUE[thread][slot]
    end
  end

  function ops.join(step, slot, now, at, program, parent)
    local soonest
    for _, branch in ipairs(step.branches) do
      local thread = branch.thread
      if CURSOR[thread][slot] and DUE[thread][slot] <= now and not is_interrupted(slot) then
        local finished = run_thread(program, thread, slot, now)
        if finished then DUE[parent][slot] = math.max(DUE[parent][slot], finished) end
      end
      if CURSOR[thread][slot] then soonest = math.min(soonest or NEVER, DUE[thread][slot]) end
    end
    return soonest and at or step.to, soonest
  end

  --- Runs until the thread sleeps or finishes. After an error it is still on the step that failed.
  ---@param program Program
  ---@param thread integer
  ---@param slot integer
  ---@param now number
  ---@return number? finished when its last wait ended, if it has finished
  function run_thread(program, thread, slot, now)
    local at = CURSOR[thread][slot]
    local step = program[at]
    if step.op == "finish" then
      local finished = DUE[thread][slot]
      CURSOR[thread][slot], DUE[thread][slot] = nil, nil
      return finished
    end
    local to, due = ops[step.op](step, slot, now, at, program, thread)
    CURSOR[thread][slot] = to or at + 1
    if due then
      DUE[thread][slot] = due
    elseif not is_interrupted(slot) then
      return run_thread(program, thread, slot, now)
    end
  end

  ---@param slot integer
  ---@param program Program
  local function forget_place(slot, program)
    clear(CURSOR, program.threads, slot)
    clear(DUE, program.threads, slot)
    clear(FRAME, program.has_calls and program.threads or 0, slot)
    clear(COUNTER, program.counters, slot)
    STARTED[slot] = nil
  end

  --- Makes the entity start its phase again when it next wakes, or the state its steps.
  ---@param slot integer
  function steps.rewind(slot)
    for _, family in ipairs({ CURSOR, DUE, COUNTER, FRAME, { STARTED } }) do
      for _, column in pairs(family) do
        if column[slot] then column[slot] = nil end
      end
    end
  end

  --- Fits the waiting functions of a snapshot to today's. One that has lost its place starts again.
  ---@return table<string, boolean> restarted the names of the kinds, or "a state"
  function steps.fit_frames()
    local places, lost, restarted = {}, {}, {}
    for _, frames in pairs(FRAME) do
      for slot, frame in pairs(frames) do
        frames[slot] = waiting.fit(frame, places)
        lost[slot] = lost[slot] or not frames[slot] or nil
      end
    end
    for slot in pairs(lost) do
      steps.rewind(slot)
      if slot >= 0 then C.schedule_wake(W, slot, W.tick) end
      restarted[slot >= 0 and session.profiles[W.profile[slot]].name or "a state"] = true
    end
    return restarted
  end

  ---@param depth integer a state's place on the stack
  ---@return integer slot
  function steps.slot_of_state(depth) return -1 - depth end

  --- Runs one tick of a state's steps. Its time passes only while they are run.
  ---@param program Program
  ---@param slot integer
  ---@param data table its `self`
  function steps.run_state(program, slot, data)
    if not STARTED[slot] then
      STARTED[slot], CURSOR[1][slot], DUE[1][slot] = 0, 1, 0
    end
    if not CURSOR[1][slot] then return end
    state_data = data
    if DUE[1][slot] <= STARTED[slot] then run_thread(program, 1, slot, STARTED[slot]) end
    STARTED[slot] = STARTED[slot] + 1
  end

  ---@param slot integer
  ---@param from Profile
  ---@param to Profile
  local function change_phase(slot, from, to)
    forget_place(slot, from.program --[[@as Program]])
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
      STARTED[slot], CURSOR[1][slot], DUE[1][slot] = now, 1, now
      if profile.hooks.on_enter then profile.hooks.on_enter(handles.get(slot)) end
    end
    if not has_reached_its_limit(slot, profile, now) then return false end
    CURSOR[1][slot] = nil
    clear(FRAME, profile.program.has_calls and profile.program.threads or 0, slot)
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
    local has_finished = not CURSOR[1][slot]
      and #program > 1
      and not (values.duration or values.until_health)
    if (is_over or has_finished) and not following and kind.section == "factory" then
      C.entity_remove(W, slot)
    end
    if is_over or has_finished then return following end
    local due = math.min(
      CURSOR[1][slot] and DUE[1][slot] or NEVER,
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
    if CURSOR[1][slot] and DUE[1][slot] <= now and not is_interrupted(slot) then
      run_thread(profile.program --[[@as Program]], 1, slot, now)
    end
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
  function steps.go_to(slot, name)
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
    vitals.task, steps.running, W.result_count = task.number, slot, last + 1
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
  function steps.wake_all()
    local start = W.result_count
    C.schedule_wakers(W)
    local position, last = start, W.result_count - 1
    while position <= last do
      local slot = W.results[position]
      local profile = session.profiles[W.profile[slot]]
      steps.running = slot
      if profile.timers[1] and W.halted[slot] == 0 then timers.wake(slot, profile, 1) end
      local task = task_due(slot, profile)
      if task and (profile.timers[1] or hooks.seconds) then
        hooks.run(slot, task, advance, slot, 0)
      elseif task then
        local fault = session:run(task, advance_all, position, last)
        position, slot = vitals.place, steps.running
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
    W.result_count, steps.running = start, -1
  end

  return steps
end)
