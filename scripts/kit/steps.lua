-- Runs a list of steps. Between ticks an entity's place in one is a few numbers in columns: for
-- each thread, an instruction and the time at which it is due, whose fraction of a tick the next wait
-- keeps. Time stands still while it is stunned.
-- A state's place is in the same columns, at a slot below NO_SLOT.
-- Tail calls stand in for short loops, which LuaJIT would refuse to compile into their callers. The
-- functions that lead to a game's code keep few locals: LuaJIT compiles no branch with many values live.
local C = require("native")
local check = require("util.check")
local guard = require("lang.guard")
local part = require("world.part")
local tables = require("util.tables")

local NEVER = math.huge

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
  local attacks = require("kit.attacks")(session)
  local columns = require("world.columns")(session)
  local factories = require("kit.factories")(session)
  local handles = require("world.handles")(session)
  local random = require("world.random")(session)
  local spawning = require("kit.spawning")(session)
  local waiting = require("kit.waiting")(session)

  local steps = {}

  local W, ticks = session.world, waiting.ticks
  local STARTED, NEXT_PHASE = columns.get("@phase started"), columns.get("@next phase")
  steps.STARTED, steps.NEXT_PHASE = STARTED, NEXT_PHASE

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
  ---@param now number
  function steps.start(slot, now)
    STARTED[slot], CURSOR[1][slot], DUE[1][slot] = now, 1, now
  end

  ---@param slot integer
  ---@return number? due nil once its steps have finished or been stopped
  function steps.due(slot) return CURSOR[1][slot] and DUE[1][slot] end

  ---@param slot integer
  ---@param program Program
  ---@param now number
  function steps.run_if_due(slot, program, now)
    if CURSOR[1][slot] and DUE[1][slot] <= now and not is_interrupted(slot) then
      run_thread(program, 1, slot, now)
    end
  end

  ---@param slot integer
  ---@param program Program
  function steps.stop(slot, program)
    CURSOR[1][slot] = nil
    clear(FRAME, program.has_calls and program.threads or 0, slot)
  end

  ---@param slot integer
  ---@param program Program
  function steps.forget_place(slot, program)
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
    if not STARTED[slot] then steps.start(slot, 0) end
    if not CURSOR[1][slot] then return end
    state_data = data
    steps.run_if_due(slot, program, STARTED[slot])
    STARTED[slot] = STARTED[slot] + 1
  end

  return steps
end)
