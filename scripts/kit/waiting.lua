-- Runs function steps, which may wait. Each runs as its twin, from lang/waiting, and so does all that it
-- calls. A function that is waiting is a frame of plain data, which leads to those of its callers.
local Assembly = require("lang.waiting.assembly")
local C = require("native")
local check = require("util.check")
local machine = require("lang.waiting.machine")
local new_table = require("table.new")
local part = require("world.part")

local SITE, FUNCTION, CALLER, FIRST_LOCAL =
  Assembly.SITE, Assembly.FUNCTION, Assembly.CALLER, Assembly.FIRST_LOCAL
local NEVER, pack = math.huge, machine.pack
local NOTHING = pack()

---@type Site
local POLLING = { number = 1, key = "wait_until", names = { "condition", "deadline" } }
local POLLING_MACHINE = { sites = { POLLING }, needed = { [POLLING] = {} } }

--- The twin of whatever cannot wait.
local function plain(_, callee, ...) return callee(...) end

---@param session Session
return part(function(session)
  local queries = require("world.queries")(session)
  local random = require("world.random")(session)

  local waiting = {}

  --- `first` and `last` are the innermost and outermost frames of a wait that is under way.
  ---@type { is_waiting: boolean, due: number, now: number, woken: number, subject: any, first: table|false, last: table|false }
  local state = {
    is_waiting = false,
    due = 0,
    now = 0,
    woken = 0,
    subject = false,
    first = false,
    last = false,
  }
  ---@type table<any, function>, table<Code, Machine|false>, function[]
  local twins, machines, kept = {}, {}, {}

  ---@param seconds number
  ---@return number
  function waiting.ticks(seconds) return seconds == NEVER and NEVER or C.world_ticks(seconds) end

  --- When a `wait` ends, in ticks with a fraction.
  ---@param now number
  ---@param woken number when the last wait ended, whose remainder this one keeps
  ---@param seconds number
  ---@param most number?
  ---@return number due
  function waiting.sleep(now, woken, seconds, most)
    if most then seconds = seconds + random.next() * (most - seconds) end
    return (C.world_wait_end(now, woken, seconds))
  end

  ---@param due number
  local function begin_wait(due)
    state.is_waiting, state.due, state.first, state.last = true, due, false, false
  end

  --- Adds a caller to the wait.
  ---@param frame table|false its own, if it has waited before
  ---@param caller function
  ---@param site Site
  ---@param size integer
  ---@return table frame
  local function hold(frame, caller, site, size)
    frame = frame or new_table(size, 0)
    frame[SITE], frame[FUNCTION] = site, caller
    if state.last then
      state.last[CALLER] = frame
    else
      state.first = frame
    end
    state.last = frame
    return frame
  end

  local function wait(_, _, seconds, most, extra)
    if type(seconds) == "function" then seconds = seconds(state.subject) end
    check.number(seconds, "the seconds to wait", 0, NEVER)
    if most ~= nil then check.number(most, "the longest wait", seconds) end
    if extra ~= nil then check.fail("wait takes the seconds, and optionally the most seconds") end
    begin_wait(waiting.sleep(state.now, state.woken, seconds, most))
  end

  local function wait_until(frame, called, condition, timeout)
    local deadline
    if frame then
      called, condition, deadline = frame[FUNCTION], frame[FIRST_LOCAL], frame[FIRST_LOCAL + 1]
    else
      check.type(condition, "wait_until's condition", "function")
      deadline = state.now + waiting.ticks(check.number(timeout or NEVER, "the timeout", 0, NEVER))
    end
    if state.now >= deadline then return false end
    if condition(state.subject) then return true end
    begin_wait(state.now + 1)
    frame = hold(frame, called, POLLING, FIRST_LOCAL + 1)
    frame[FIRST_LOCAL], frame[FIRST_LOCAL + 1] = condition, deadline
  end

  local function call_object(_, object, ...)
    local call = rawget(debug.getmetatable(object), "__call")
    return twins[call](false, call, object, ...)
  end

  ---@param name string a global's
  ---@param key string?
  ---@return boolean
  local function is_runtime(name, key)
    local statics, loaded = session.defs.statics, session.defs.loaded
    local value = loaded.provided[name]
    local started_as = statics:content(statics.numbers[loaded.globals])[name]
    if value == nil or value ~= started_as or name == "wait" or name == "wait_until" then
      return false
    end
    if not key then return true end
    local number = statics.numbers[value]
    if not statics:is_recorded(number) then return true end
    value = name ~= "_G" and statics:content(number)[key]
    return type(value) == "function" and not statics:code_of(value)
  end

  ---@param callee any
  ---@return Machine|false|nil
  local function machine_of(callee)
    if rawequal(callee, session.defs.loaded.provided.wait_until) then return POLLING_MACHINE end
    local code = session.defs.statics:code_of(callee)
    if code and code.chunk and machines[code] == nil then
      local helpers = { twins = twins, state = state, hold = hold, settle = queries.settle }
      machines[code] = machine.compile(code, helpers, is_runtime) or false
    end
    return machines[code]
  end

  ---@param callee any
  ---@return function
  local function find_twin(_, callee)
    local metatable = type(callee) == "table" and debug.getmetatable(callee)
    if metatable and rawget(metatable, "__call") then return call_object end
    if type(callee) ~= "function" then return plain end
    local compiled = machine_of(callee)
    local twin = compiled and machine.twin(compiled, callee) or plain
    twins[callee] = twin
    if session.defs.statics.numbers[callee] then table.insert(kept, twin) end
    return twin
  end

  --- Call when the definitions change.
  function waiting.forget()
    local provided = session.defs.loaded.provided
    twins, machines, kept = { [provided.wait] = wait, [provided.wait_until] = wait_until }, {}, {}
    setmetatable(twins, { __mode = "kv!", __index = find_twin })
  end

  local resume

  ---@param caller table
  ---@return table? caller
  local function return_to(caller, ...)
    if state.is_waiting then return caller end
    return resume(caller, select("#", ...) == 0 and NOTHING or pack(...))
  end

  --- Goes on with a frame, and then with its callers, until one waits.
  ---@param frame table
  ---@param results table? what its call returned
  ---@return table? caller of the last that it ran
  function resume(frame, results)
    local caller, twin = frame[CALLER], twins[frame[FUNCTION]]
    if not caller then
      twin(frame, results)
      return nil
    end
    return return_to(caller, twin(frame, results))
  end

  --- Starts a function step, or goes on with it.
  ---@param action function
  ---@param subject any its `self`
  ---@param frame table?
  ---@param now number
  ---@param woken number when its last wait ended
  ---@return table? frame nil if nothing is left to run after the wait
  ---@return number? due nil if it has finished without waiting again
  function waiting.run(action, subject, frame, now, woken)
    local caller
    state.is_waiting, state.now, state.woken, state.subject = false, now, woken, subject
    if frame then
      caller = resume(frame, NOTHING)
    else
      twins[action](false, action, subject)
    end
    if not state.is_waiting then return nil end
    if not state.last then return caller, state.due end
    state.last[CALLER] = caller
    return state.first or nil, state.due
  end

  ---@param frame table
  ---@param places table<Site, table> what has been worked out so far
  ---@return table? frame
  local function fit(frame, places)
    local compiled, old = machine_of(frame[FUNCTION]), frame[SITE]
    if not compiled then return nil end
    if not (places[old] and places[old].compiled == compiled) then
      places[old] = { compiled = compiled, machine.place(compiled, old) }
    end
    local site, positions = places[old][1], places[old][2]
    if not site then return nil end
    local fitted = new_table(FIRST_LOCAL + #site.names - 1, 0)
    fitted[SITE], fitted[FUNCTION] = site, frame[FUNCTION]
    for position, name in ipairs(site.names) do
      fitted[FIRST_LOCAL + position - 1] = positions[name]
        and frame[FIRST_LOCAL + positions[name] - 1]
    end
    return fitted
  end

  --- Fits frames from a snapshot to today's functions. Raises an error if they are damaged.
  ---@param frame table
  ---@param places table empty at first, and the same for all frames of one snapshot
  ---@return table? frame nil if an edit has left one of them with no place
  function waiting.fit(frame, places)
    local first, last
    while frame do
      local fitted = not places[frame] and fit(frame, places)
      if not fitted then return nil end
      if last then last[CALLER] = fitted end
      -- A damaged save could have frames that call each other.
      places[frame], first, last, frame = true, first or fitted, fitted, frame[CALLER]
    end
    return first
  end

  return waiting
end)
