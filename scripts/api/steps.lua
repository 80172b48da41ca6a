-- The words that a `behaviour` is written in. Each gives data, which runs later. They are globals.
-- `wait` and `wait_until` also work inside a function step.
-- A wrong argument is reported with the game's other mistakes, and stops no file.
local check = require("util.check")
local guard = require("lang.guard")
local part = require("world.part")
local tables = require("util.tables")
local text = require("util.text")

local TAKES = {
  phase = "a name, and then its fields and steps in braces",
  wait = "the seconds, and optionally the most seconds",
  wait_until = "a condition, and optionally a timeout",
  loop = "one list of steps",
  times = "a count, and then one list of steps in braces",
  choose = "one list of branches",
  when = "a condition, and then one list of steps in braces",
  together = "one list of branches",
  go_to = "a phase's name",
  fire = "a weapon's name",
  spawn = "a name, and optionally a table of overrides, in one pair of parentheses",
}

local CANNOT_WAIT = "%s cannot be used here, where it could not be saved. It works in a function step and in what that "
  .. "calls directly; not in a hook, timer, condition, iterator, metamethod or coroutine, nor inside pcall or another built-in"

---@class Step
---@class PhaseFields
---@alias Steps (Step|Steps|fun(self: Entity))[]

---@param session Session
return part(function(session)
  local steps = {}

  --- Reports the first of `...` that is not nil, even in a step that no definition comes to use.
  ---@param word string
  ---@param ... any
  local function refuse_extra(word, ...)
    if select("#", ...) == 0 then return end
    if ... == nil then return refuse_extra(word, select(2, ...)) end
    local message = ("%s has an extra argument, %s; it takes %s"):format(
      word,
      text.describe((...)),
      TAKES[word]
    )
    local loading = session.loading or check.fail("%s", message) --[[@as Loaded]]
    local problem = (guard.caller() or loading.current) .. ": " .. message
    if not tables.positions(loading.problems)[problem] then
      table.insert(loading.problems, problem)
    end
  end

  local Step = { __metatable = "step" }

  --- As in `fire "bow" { ... }`.
  ---@param step table
  ---@param ... any
  ---@return table step
  function Step.__call(step, ...)
    refuse_extra(step.op, ...)
    return step
  end

  ---@param op string
  ---@param step table
  ---@return Step
  local function make(op, step)
    if session.frozen ~= session.LOADING and op:find("^wait") then
      guard.insist(CANNOT_WAIT:format(op))
    end
    if session.frozen ~= session.LOADING then
      check.fail(
        "%s is a step, so it belongs in a behaviour's list and does nothing inside a function%s",
        op,
        (op == "fire" or op == "spawn" or op == "go_to") and ("; use self:%s"):format(op) or ""
      )
    end
    step.op, step.where = op, guard.caller()
    return setmetatable(step, Step)
  end

  --- Completes a step that takes its body as a second call, as in `times(3) { ... }`.
  ---@param step any
  ---@return fun(body: Steps): Step
  local function awaiting_body(step)
    return setmetatable({ op = "unfinished", word = step.op, where = step.where }, {
      __metatable = "step",
      __call = function(_, body, ...)
        refuse_extra(step.op, ...)
        return setmetatable(tables.assign({ body = body }, step), Step)
      end,
    }) --[[@as function]]
  end

  --- A named stretch of a behaviour. Its fields apply like a temporary tag, and its list is its steps.
  ---@param name string
  ---@return fun(body: PhaseFields): Step
  function steps.phase(name) return awaiting_body(make("phase", { name = name })) end

  --- Sleeps for at least one tick. With `most`, for a random time between the two. In a function step,
  --- or a function that one calls, it waits there.
  ---@param seconds number|fun(self: Entity): number
  ---@param most number?
  ---@return Step
  function steps.wait(seconds, most) return make("wait", { seconds = seconds, most = most }) end

  --- Asks `condition` every tick until it is true, or until `timeout` seconds have passed. In a function
  --- step it waits there, and gives whether the condition came true.
  ---@param condition fun(self: Entity): any
  ---@param timeout number?
  ---@return any step_or_result
  function steps.wait_until(condition, timeout)
    return make("wait_until", { condition = condition, timeout = timeout })
  end

  --- Repeats its steps for ever. They must wait, or have a function, which may. It goes round at most once a tick.
  ---@param body Steps
  ---@return Step
  function steps.loop(body) return make("loop", { body = body }) end

  --- Repeats its steps, as in `times(3) { ... }`.
  ---@param count integer|fun(self: Entity): integer
  ---@return fun(body: Steps): Step
  function steps.times(count) return awaiting_body(make("times", { count = count })) end

  --- Runs one of its branches at random. A branch that is a list may have a `weight`.
  ---@param branches Steps
  ---@return Step
  function steps.choose(branches) return make("choose", { body = branches }) end

  --- Runs its steps if `condition` is true now, and else those in `otherwise`, as in
  --- `when(f) { ..., otherwise = { ... } }`.
  ---@param condition fun(self: Entity): any
  ---@return fun(body: table): Step
  function steps.when(condition) return awaiting_body(make("when", { condition = condition })) end

  --- Runs its branches side by side, until all have finished.
  ---@param branches Steps
  ---@return Step
  function steps.together(branches) return make("together", { body = branches }) end

  --- Ends this phase and starts the named one.
  ---@param name string
  ---@return Step
  function steps.go_to(name) return make("go_to", { name = name }) end

  --- Makes one attack with a weapon, held or not, at its target or the nearest enemy.
  ---@param weapon string
  ---@return Step
  function steps.fire(weapon) return make("fire", { name = weapon }) end

  --- Spawns an entity or a factory's group where it stands.
  ---@param name string
  ---@param overrides table?
  ---@return Step
  function steps.spawn(name, overrides) return make("spawn", { name = name, overrides = overrides }) end

  for word, make_step in pairs(steps) do
    local count = debug.getinfo(make_step, "u").nparams
    steps[word] = function(...)
      local step, extra = make_step(...), select(count + 1, ...)
      refuse_extra(word, select(count + 1, ...))
      -- `times(3, { ... })` is one mistake, so its body is not reported missing as well.
      return step.op == "unfinished" and type(extra) == "table" and step(extra) or step
    end
  end

  return steps
end)
