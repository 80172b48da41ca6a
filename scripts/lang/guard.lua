-- Runs a game's code so that neither an error nor a runaway gets out.
local C = require("native")
local length = require("lang.length")
local sim = require("core.sim")
local text = require("util.text")

---@class Fault
---@field where string? "file:line"
---@field message string
---@field is_runaway boolean?

--- Something that the guard runs.
---@class Task
---@field where string the definition, for an error with no line of its own
---@field what string
---@field seconds number how long it may take
---@field number integer
---@field has_run_away boolean?

local guard = {}

local TANK = 256
local DEEPEST_NESTING, LONG_CALL = 100, 0.05
-- Of what is left of a gigabyte after a collection.
local MOST_KILOBYTES = 768 * 1024
-- Work on a million entities is honest, however long it takes.
local SECONDS_PER_ENTITY = 20e-6

local vitals, W, results = C.guard_vitals, sim.world, sim.world.results
local Fault = {}
local depth, allowance, long_after = 0, 0, 0
---@type number|false
local long_since = false
---@type Fault?
local runaway = nil

--- The fuel left; whether this call has refuelled yet; and the function that refuels.
---@type any[]
local fuel = setmetatable(
  { TANK, false },
  { __pow = function(_, value) return (length.of(value)) end }
)
guard.fuel = fuel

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
  fuel[1] = -1
  error(runaway)
end
guard.trip = trip

local function check_memory()
  -- Much of it may be garbage that the collector has not reached.
  collectgarbage()
  C.guard_renew_memory_limit()
  if depth > 0 and collectgarbage("count") > MOST_KILOBYTES then
    trip("it has taken more than 1 GB of memory")
  end
end
jit.off(check_memory)
debug.getregistry().on_memory_limit = check_memory

--- The limit is on the processor's time, so that a busy or suspended machine does not reach it.
--- That clock is slow to read, so it starts only once the wall clock shows a long call.
local function check_time()
  if not fuel[2] then
    fuel[2], long_after, long_since = true, C.clock_seconds() + LONG_CALL, false
  elseif C.clock_seconds() > long_after then
    local used = os.clock()
    long_after, long_since = C.clock_seconds() + LONG_CALL, long_since or used
    if used - long_since > allowance + W.entities.count * SECONDS_PER_ENTITY then
      trip(("it was still running after %d seconds; is there an endless loop?"):format(allowance))
    end
  end
end

fuel[3] = function()
  if runaway then error(runaway) end
  fuel[1] = TANK
  if depth == 0 then return end
  vitals.pulse = vitals.pulse + 1
  if C.guard_stack_is_deep() then trip("the recursion does not end") end
  if vitals.is_over_memory then check_memory() end
  check_time()
end

--- For loops in the runtime that a script can make as long as it likes.
function guard.burn()
  fuel[1] = fuel[1] - 1
  if fuel[1] < 0 then fuel[3]() end
end

local EXHAUSTION = {
  ["stack overflow$"] = "the recursion does not end",
  ["not enough memory$"] = "it has run out of memory",
  ["length overflow$"] = "it has run out of memory",
  ["table overflow$"] = "it has run out of memory",
}

--- An xpcall handler.
---@param problem any
---@return Fault
function guard.explain(problem)
  if runaway then return runaway end
  if getmetatable(problem) == Fault then return problem end
  local message = type(problem) == "string" and problem or "it raised " .. text.describe(problem)
  local where, rest = locate(message)
  for pattern, cause in pairs(EXHAUSTION) do
    if message:find(pattern) then
      return setmetatable({ where = where, message = cause, is_runaway = true }, Fault)
    end
  end
  return setmetatable({ where = where, message = rest }, Fault)
end

--- Takes the results of a script's own pcall, which may not swallow a runaway.
---@param succeeded boolean
---@param ... any
---@return boolean
---@return any ...
function guard.pass(succeeded, ...)
  if not succeeded then
    local fault = guard.explain((...))
    if fault.is_runaway then trip(fault.message, fault.where) end
  end
  return succeeded, ...
end

---@type table<string, integer>, string[]
local task_numbers, task_names = {}, {}

--- The `what` of the outermost task that is running.
---@return string?
function guard.running() return task_names[vitals.task] end

---@param where string
---@param what string
---@param seconds number?
---@return Task
function guard.task(where, what, seconds)
  if not task_numbers[what] then
    table.insert(task_names, what)
    task_numbers[what] = #task_names
  end
  C.guard_name_task(task_numbers[what], where .. ": " .. what)
  return { where = where, what = what, seconds = seconds or 3, number = task_numbers[what] }
end

---@param problem any
---@param task Task
---@return Fault
local function conclude(problem, task)
  local fault = guard.explain(problem)
  -- Running out of stack or memory can skip the handler, and the stack now is only the caller's.
  if fault ~= problem and fault.where == guard.caller() then fault.where = task.where end
  if depth > 0 and fault.is_runaway then trip(fault.message, fault.where) end
  fault.where = fault.where or task.where
  if fault.is_runaway then
    runaway, fuel[1] = nil, TANK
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
  local kept = results.count
  if depth == 0 then
    fuel[1], fuel[2], allowance = TANK, false, task.seconds
    vitals.task, vitals.pulse = task.number, vitals.pulse + 1
  elseif depth >= DEEPEST_NESTING then
    trip("the recursion does not end")
  end
  local outer = depth
  depth = outer + 1
  local succeeded, result = xpcall(action, guard.explain, a, b, c, d)
  depth = outer
  results.count = kept
  if outer == 0 then vitals.task = 0 end
  if succeeded then return nil, result end
  return conclude(result, task)
end

guard.TANK = TANK

return guard
