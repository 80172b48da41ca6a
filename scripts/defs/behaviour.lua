-- Compiles steps into flat programs. An entity's place in one is a few numbers.
local check = require("util.check")
local closures = require("native.closures")
local culprit = require("defs.culprit")
local tables = require("util.tables")
local text = require("util.text")
local traits = require("defs.traits")

---@class Program
---@field [integer] table instructions, each with an `op`
---@field shape string the same for programs in which a cursor means the same place
---@field threads integer branches of `together` run as threads of their own
---@field counters integer
---@field has_calls boolean

local behaviour = {}

local DEEPEST_NESTING, MOST_STEPS, MOST_REPEATS = 50, 100000, 1e6

---@type Type
behaviour.type = {
  lua = "Steps",
  merge = "list",
  parse = function(value, what)
    if getmetatable(value) == "step" or type(value) == "function" then return { value } end
    if not tables.is_list(value) then check.refuse(value, what, "a list of steps") end
    return tables.extend({}, value)
  end,
}

--- Splits a behaviour into phases. One with none is a single phase with no name.
---@param list any[]
---@return { name: string?, where: string?, fields: table, steps: any[] }[]
function behaviour.phases(list)
  local phases, seen = {}, {}
  for _, step in ipairs(list) do
    if getmetatable(step) == "step" and (step.word or step.op) == "phase" then
      check.type(step.body, "the body of a phase, in braces after its name,", "table")
      check.type(step.name, "a phase's name", "string")
      if seen[step.name] then check.fail('it has two phases named "%s"', step.name) end
      seen[step.name] = true
      local phase = { name = step.name, where = step.where, fields = {}, steps = {} }
      for key, value in pairs(step.body) do
        (type(key) == "number" and phase.steps or phase.fields)[key] = value
      end
      table.insert(phases, phase)
    end
  end
  if #phases == 0 then return { { fields = {}, steps = list } } end
  if #phases < #list then
    check.fail("its behaviour has both phases and loose steps; put the steps in a phase")
  end
  return phases
end

--- Is told of a problem, and the keys that lead to it from a step's table, or else from the top.
---@alias StepReport fun(problem: string, keys: any[], step: Call?)

---@class Assembly
---@field program Program
---@field names Names
---@field phases table<string, integer>? nil for a state
---@field depth integer
---@field seen integer steps so far
---@field polls integer steps so far that count as waits but may take no time
---@field calls integer function steps so far that may wait
---@field keys any[] from the innermost step's table to what is being emitted
---@field report StepReport

--- For each op, a function that emits it and returns whether every way through it waits or leaves.
---@type table<string, fun(assembly: Assembly, step: table): boolean?>
local emitters = {}

---@param assembly Assembly
---@param instruction table
---@return table instruction
local function emit(assembly, instruction)
  table.insert(assembly.program, instruction)
  return instruction
end

---@param assembly Assembly
---@return integer
local function here(assembly) return #assembly.program + 1 end

---@param assembly Assembly
---@return integer
local function new_counter(assembly)
  assembly.program.counters = assembly.program.counters + 1
  return assembly.program.counters
end

---@param assembly Assembly
---@param list table
---@param extra string? the one key that it may have besides its items
---@return any[]
local function items_of(assembly, list, extra)
  local items = tables.assign({}, check.type(list, "a list of steps", "table"))
  items[extra or 0] = nil
  for key in pairs(items) do
    if type(key) ~= "number" then
      table.insert(assembly.keys, key)
      check.fail("a list of steps has no field %s", text.describe(key))
    end
  end
  if not tables.is_list(items) then check.fail("a list of steps has a nil in it") end
  return items
end

local emit_step

---@param assembly Assembly
---@param key any where the step is in the table that holds it
---@param step any
---@param extra string?
---@return boolean waits
local function emit_entry(assembly, key, step, extra)
  table.insert(assembly.keys, key)
  local waits = emit_step(assembly, step, extra)
  table.remove(assembly.keys)
  return waits
end

--- Reports a step that is wrong and goes on as if it waited, so that nothing else is blamed.
---@param assembly Assembly
---@param step table
---@return boolean waits
local function emit_word(assembly, step)
  local depth, outer_keys = assembly.depth, assembly.keys
  assembly.keys = {}
  local succeeded, result = pcall(emitters[step.op], assembly, step)
  if not succeeded then
    local call = step.where and { section = step.op, name = step.name, where = step.where }
    assembly.report(tostring(result), call and assembly.keys or {}, call)
  end
  assembly.depth, assembly.keys = depth, outer_keys
  return not succeeded or result == true
end

---@param assembly Assembly
---@param step any
---@param extra string?
---@return boolean waits
function emit_step(assembly, step, extra)
  assembly.depth, assembly.seen = assembly.depth + 1, assembly.seen + 1
  if assembly.depth > DEEPEST_NESTING then
    check.fail("steps are nested more than %d deep", DEEPEST_NESTING)
  end
  local waits = false
  if assembly.seen > MOST_STEPS then
    waits = true
    assembly.report(("a phase has at most %d steps"):format(MOST_STEPS), {})
  elseif type(step) == "function" then
    -- A function of Lua's own, or one that calls nothing, cannot wait.
    local may_wait = debug.getinfo(step, "S").source:find("^@") and closures.makes_calls(step)
    emit(assembly, { op = "call", action = step, may_wait = may_wait })
    assembly.calls = assembly.calls + (may_wait and 1 or 0)
  elseif getmetatable(step) == "step" then
    waits = emit_word(assembly, step)
  elseif type(step) == "table" then
    for position, item in ipairs(items_of(assembly, step, extra)) do
      waits = emit_entry(assembly, position, item) or waits
    end
  else
    check.refuse(step, "a step", "a step, a function or a list")
  end
  assembly.depth = assembly.depth - 1
  return waits
end

---@param assembly Assembly
---@param word string
local function check_is_entity(assembly, word)
  if not assembly.phases then check.fail("%s is for entities, and a state cannot use it", word) end
end

function emitters.phase(assembly)
  check_is_entity(assembly, "phase")
  check.fail("a phase can only be at the top of a behaviour")
end

function emitters.unfinished(_, step)
  check.fail("%s needs a list of steps after it, in braces", step.word)
end

function emitters.wait(assembly, step)
  if type(step.seconds) ~= "function" or step.most then
    check.number(step.seconds, "the seconds to wait", 0, math.huge)
  end
  if step.most then check.number(step.most, "the longest wait", step.seconds) end
  emit(assembly, { op = "wait", seconds = step.seconds, most = step.most })
  return true
end

function emitters.wait_until(assembly, step)
  check.type(step.condition, "wait_until's condition", "function")
  local counter = new_counter(assembly)
  local timeout = check.number(step.timeout or math.huge, "the timeout", 0, math.huge)
  emit(assembly, { op = "set_deadline", counter = counter, seconds = timeout })
  emit(assembly, { op = "poll", counter = counter, condition = step.condition })
  assembly.polls = assembly.polls + 1
  return true
end

function emitters.loop(assembly, step)
  local start, polls, calls = here(assembly), assembly.polls, assembly.calls
  local mark = emit(assembly, { op = "jump", to = start + 1 })
  local waits = emit_step(assembly, step.body)
  if not waits and assembly.calls == calls then
    check.fail("this loop can go round with no wait, so the tick would never end")
  end
  if waits and assembly.polls == polls then
    emit(assembly, { op = "jump", to = start + 1 })
    return true
  end
  -- Its waits may all be over at once, so it is held to one round a tick.
  tables.assign(mark, { op = "set_deadline", counter = new_counter(assembly), seconds = 0 })
  emit(assembly, { op = "pace", counter = mark.counter, to = start })
  return true
end

function emitters.times(assembly, step)
  if type(step.count) == "function" then
    assembly.polls = assembly.polls + 1
  else
    check.integer(step.count, "the number of times", 0, MOST_REPEATS)
  end
  local counter = new_counter(assembly)
  emit(assembly, { op = "set_count", counter = counter, count = step.count })
  local start = here(assembly)
  local test = emit(assembly, { op = "count_down", counter = counter })
  local waits = emit_step(assembly, step.body)
  emit(assembly, { op = "jump", to = start })
  test.to = here(assembly)
  return waits and step.count ~= 0
end

function emitters.when(assembly, step)
  check.type(step.condition, "when's condition", "function")
  local test = emit(assembly, { op = "unless", condition = step.condition })
  local waits = emit_step(assembly, items_of(assembly, step.body, "otherwise"))
  local skip = emit(assembly, { op = "jump" })
  test.to = here(assembly)
  waits = emit_entry(assembly, "otherwise", step.body.otherwise or {}) and waits
  skip.to = here(assembly)
  return waits
end

function emitters.choose(assembly, step)
  local choice, exits, waits =
    emit(assembly, { op = "choose", items = {}, weights = {}, total = 0 }), {}, true
  for position, branch in ipairs(items_of(assembly, step.body)) do
    local weight = type(branch) == "table" and rawget(branch, "weight") or 1
    assembly.keys = { position, "weight" }
    choice.items[position], choice.weights[position] =
      here(assembly), check.number(weight, "a branch's weight", 0)
    choice.total, choice.last = choice.total + weight, weight > 0 and position or choice.last
    assembly.keys = {}
    waits = emit_entry(assembly, position, branch, "weight") and waits
    exits[position] = emit(assembly, { op = "jump" })
  end
  if choice.total == 0 then check.fail("choose has nothing to choose") end
  for _, exit in ipairs(exits) do
    exit.to = here(assembly)
  end
  return waits
end

function emitters.together(assembly, step)
  local program, branches, waits = assembly.program, {}, false
  emit(assembly, { op = "fork", branches = branches })
  local join = emit(assembly, { op = "join", branches = branches })
  for position, branch in ipairs(items_of(assembly, step.body)) do
    program.threads = program.threads + 1
    branches[position] = { thread = program.threads, start = here(assembly) }
    waits = emit_entry(assembly, position, branch) or waits
    emit(assembly, { op = "finish" })
  end
  join.to = here(assembly)
  return waits
end

function emitters.go_to(assembly, step)
  check_is_entity(assembly, "go_to")
  emit(assembly, { op = "go_to", phase = check.known(assembly.phases, step.name, "phase") })
  return true
end

function emitters.fire(assembly, step)
  check_is_entity(assembly, "fire")
  check.known(assembly.names.weapon, step.name, "weapon")
  emit(assembly, { op = "fire", name = step.name })
end

function emitters.spawn(assembly, step)
  check.known(assembly.names["entity or factory"], step.name, "entity or factory")
  local function parse(value)
    return value and traits.overrides.parse(value, "the overrides", assembly.names)
  end
  local succeeded, overrides = pcall(parse, step.overrides)
  if not succeeded then
    culprit(step.overrides, parse, assembly.keys)
    error(overrides, 0)
  end
  for _, key in
    ipairs(overrides and assembly.names.entity[step.name] and { "count", "budget" } or {})
  do
    if overrides[key] and not assembly.names.var[key] then
      table.insert(assembly.keys, key)
      check.fail('"%s" is an entity, and only a factory takes a %s', step.name, key)
    end
  end
  emit(assembly, { op = "spawn", name = step.name, overrides = overrides })
end

---@param steps any[]
---@param names Names
---@param phases table<string, integer>? each phase's position; nil for a state
---@param report StepReport
---@return Program
function behaviour.compile(steps, names, phases, report)
  ---@type any
  local program = { threads = 1, counters = 0 }
  ---@type any
  local assembly = { program = program, names = names, phases = phases, report = report }
  assembly.depth, assembly.seen, assembly.polls, assembly.calls, assembly.keys = 0, 0, 0, 0, {}
  local succeeded, problem = pcall(emit_step, assembly, steps)
  if not succeeded then report(tostring(problem), assembly.keys) end
  emit(assembly, { op = "finish" })
  local shape = {}
  for position = 1, #program do
    shape[position] = program[position].op .. (program[position].to or "")
  end
  program.has_calls = assembly.calls > 0
  program.shape = table.concat(shape, " ")
  return program
end

return behaviour
