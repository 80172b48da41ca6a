-- Runs a game's code so that neither an error nor a runaway gets out.
local C = require("native")
local check = require("util.check")
local text = require("util.text")

---@class Fault
---@field where string? "file:line"
---@field message string
---@field is_runaway boolean?
---@field is_uncatchable boolean? by a script

--- Something that the guard runs.
---@class Task
---@field where string the definition, for an error with no line of its own
---@field what string
---@field seconds number how long it may take
---@field number integer
---@field has_run_away boolean?

local guard = {}

local DEEPEST_NESTING, DEEPEST_COROUTINES = 100, 10000
local LIMITS = C.guard_limits()
-- Three quarters of the limit, for what is left after a collection.
local MOST_KILOBYTES = 768 * LIMITS.megabytes
local RECURSION, OUT_OF_MEMORY = "the recursion does not end", "it has run out of memory"

local vitals = C.guard_vitals
local Fault = { __tostring = function(fault) return fault.message end }
local depth, coroutine_depth = 0, 0
---@type Fault?
local runaway = nil
---@type table<string, integer>, Task[]
local task_numbers, tasks = {}, {}

---@param message string?
---@return string? where
---@return string? rest the message less its own position
local function locate(message)
  local first
  for level = 2, 60 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    if frame.source:sub(1, 1) == "@" then
      local file, short = frame.source:sub(2), frame.short_src .. ":"
      first = first or ("%s:%d"):format(file, math.max(frame.currentline, frame.linedefined, 1))
      if not message then break end
      local line, rest = message:match("^(%d+): (.*)", #short + 1)
      if line and message:sub(1, #short) == short then
        -- A stack that overflows as a function is entered gives line 0.
        return line == "0" and first or file .. ":" .. line, rest
      end
    end
  end
  message = message and message:gsub("^throng/[%w_/]+%.lua:%d+: ", "")
  local where, rest = (message or ""):match("^([^\n]-%.[Ll][Uu][Aa]:%d+): (.*)")
  return where or first, rest or message
end

--- The "file:line" in the game that is running now.
---@return string?
function guard.caller() return (locate()) end

---@param message string
---@param where string?
local function trip(message, where)
  runaway = runaway
    or setmetatable({ where = where or locate(), message = message, is_runaway = true }, Fault)
  error(runaway)
end
guard.trip = trip

--- Raises an error that a script's `pcall` does not hide.
---@param message string
function guard.insist(message)
  error(setmetatable({ where = locate(), message = message, is_uncatchable = true }, Fault))
end

local function check_memory()
  -- Much of it may be garbage that the collector has not reached.
  collectgarbage()
  C.guard_renew_memory_limit()
  if depth > 0 and collectgarbage("count") > MOST_KILOBYTES then
    trip(("it has taken more than %g MB of memory"):format(LIMITS.megabytes))
  end
end

local function on_interrupt()
  if runaway then error(runaway) end
  if vitals.is_over_memory then check_memory() end
  if C.guard_is_overdue() then
    local seconds = tasks[vitals.task].seconds
    trip(("it was still running after %g seconds; is there an endless loop?"):format(seconds))
  end
end

--- Lets C interrupt scripts. Call it before any is run.
function guard.start() debug.getregistry().on_interrupt = on_interrupt end

--- For loops in the runtime that a script can make as long as it likes.
function guard.allow_interrupt()
  if vitals.is_interrupted then on_interrupt() end
end

--- By LuaJIT's own message.
local EXHAUSTION = {
  ["stack overflow"] = RECURSION,
  ["error in error handling"] = RECURSION,
  ["not enough memory"] = OUT_OF_MEMORY,
  ["string length overflow"] = OUT_OF_MEMORY,
  ["table overflow"] = OUT_OF_MEMORY,
}

--- What `error` or `assert` last raised, which may say anything without being true of Lua itself.
local deliberate = nil

---@param problem any
---@param frame { func: function }? the one that raised it
local function note_raiser(problem, frame)
  deliberate = frame and (frame.func == error or frame.func == assert) and problem
end

---@param problem any
---@return string? cause if Lua ran out of stack or memory
local function exhaustion(problem)
  if type(problem) ~= "string" or problem == deliberate then return nil end
  return EXHAUSTION[problem:sub(-40):match("([^: ][^:]*)$")]
end

---@param problem any
---@return Fault
local function fault_of(problem)
  if runaway then return runaway end
  if getmetatable(problem) == Fault then return problem end
  local cause = exhaustion(problem)
  local where, rest =
    locate(type(problem) == "string" and problem or "it raised " .. text.describe(problem))
  return setmetatable(
    { where = where, message = cause or rest, is_runaway = cause and true },
    Fault
  )
end

--- An xpcall handler.
---@param problem any
---@return Fault
function guard.explain(problem)
  note_raiser(problem, debug.getinfo(2, "f"))
  return fault_of(problem)
end

---@param succeeded boolean
---@param ... any
---@return boolean
---@return any ...
local function unless_runaway(succeeded, ...)
  if succeeded then return true, ... end
  if runaway or exhaustion((...)) then
    local fault = fault_of((...))
    trip(fault.message, fault.where)
  end
  if rawequal(getmetatable((...)), Fault) and (...).is_uncatchable then error((...)) end
  return false, ...
end

---@param problem any
---@return any
local function noted(problem)
  note_raiser(problem, debug.getinfo(2, "f"))
  return problem
end

--- `pcall` for scripts, which may not swallow a runaway.
---@param action function
---@return boolean
---@return any ...
function guard.pcall(action, ...) return unless_runaway(xpcall(action, noted, ...)) end

---@param thread thread
---@param outer integer the depth of coroutines around it
---@param succeeded boolean
---@return boolean
---@return any ...
local function after_resume(thread, outer, succeeded, ...)
  coroutine_depth = outer
  if succeeded then return true, ... end
  note_raiser((...), debug.getinfo(thread, 0, "f"))
  return unless_runaway(false, ...)
end

--- `coroutine.resume` for scripts. Each takes some of the C stack.
---@param thread thread
---@return boolean
---@return any ...
function guard.resume(thread, ...)
  local outer = coroutine_depth
  if type(thread) ~= "thread" then check.refuse(thread, "what is resumed", "a coroutine") end
  if outer >= DEEPEST_COROUTINES then trip(RECURSION) end
  coroutine_depth = outer + 1
  return after_resume(thread, outer, coroutine.resume(thread, ...))
end

--- The `what` of the outermost task that is running.
---@return string?
function guard.running() return tasks[vitals.task] and tasks[vitals.task].what end

---@param where string
---@param what string
---@param seconds number?
---@return Task
function guard.task(where, what, seconds)
  local number = task_numbers[what] or #tasks + 1
  seconds = math.min(seconds or LIMITS.call_seconds, LIMITS.most_seconds)
  local task = { where = where, what = what, seconds = seconds, number = number }
  task_numbers[what], tasks[number] = number, task
  C.guard_name_task(number, where .. ": " .. what, task.seconds)
  return task
end

---@param problem any
---@param task Task
---@return Fault
local function conclude(problem, task)
  local fault = fault_of(problem)
  -- Running out of stack or memory can skip the handler, and the stack now is only the caller's.
  if fault ~= problem and fault.where == guard.caller() then fault.where = task.where end
  if depth > 0 and fault.is_runaway then trip(fault.message, fault.where) end
  fault.where = fault.where or task.where
  if fault.is_runaway then
    runaway, coroutine_depth = nil, 0
    if collectgarbage("count") > MOST_KILOBYTES / 4 then check_memory() end
  end
  return fault
end

--- A runaway inside another run is the outer one's, since that may be the one that loops.
---@param task Task
---@param action function
---@return Fault? fault
---@return any result
function guard.run(task, action, a, b, c, d)
  if depth == 0 then
    vitals.task, vitals.call = task.number, vitals.call + 1
  elseif depth >= DEEPEST_NESTING then
    trip(RECURSION)
  end
  local outer = depth
  depth = outer + 1
  local succeeded, result = xpcall(action, guard.explain, a, b, c, d)
  depth = outer
  if outer == 0 then vitals.task = 0 end
  if succeeded then return nil, result end
  return conclude(result, task)
end

return guard
