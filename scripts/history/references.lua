-- What a snapshot refers to and does not hold: statics, and values that cannot be written.
local environment = require("lang.environment")
local holders = require("history.holders")
local names = require("history.names")
local part = require("world.part")
local tables = require("util.tables")

local MOST_REPORTED = 20
local UNWRITTEN =
  "%s is a function that was compiled during play, and a save holds no code, so it is left out; make it as a file loads"
local LIVE_COROUTINE =
  "%s holds a live coroutine, which cannot be saved or rewound; use wait in a behaviour's function instead"

---@param thread thread
---@return string? where it has got to
local function position_of(thread)
  for level = 0, 10 do
    local frame = debug.getinfo(thread, level, "Sl")
    if frame and frame.source:find("^@") then
      return ("%s:%d"):format(frame.source:sub(2), frame.currentline)
    end
  end
end

--- Names the outermost thing that is gone, not each of its parts.
---@param list Name[]
---@param found (integer|false)[]
---@param position integer
---@return string
local function loss_of(list, found, position)
  while list[position].edge ~= "inner" and found[list[position].from] == false do
    -- A damaged save could have names that lead to each other.
    position = math.min(list[position].from or 0, position - 1)
  end
  local name, title = list[position], names.title(list, position)
  if name.edge == "item" then
    title = ("%s's old item %s"):format(names.title(list, name.from), name.key)
  end
  return title .. " is gone, so the game's state has lost it"
end

---@param session Session
return part(function(session)
  local faults = require("world.faults")(session)
  local script_state = require("history.script_state")(session)

  local references = {}

  local function nothing() end
  session:name_function("nothing", nothing)

  --- Searching for one goes through all of the state.
  ---@type table<any, string>
  local paths = setmetatable({}, { __mode = "k!" })

  ---@param value any
  ---@return string
  local function path_to(value)
    paths[value] = paths[value]
      or holders.path_to(session.defs.statics, script_state.roots(), value)
    return paths[value]
  end

  --- One that the files made is made again, so it is whole until it has run.
  ---@param taken Snapshot
  ---@return any?
  local function live_coroutine(taken)
    for _, value in ipairs(taken.foreign or {}) do
      if environment.thread_of(value) then return value end
    end
    for _, value in ipairs(session.defs.statics.coroutines) do
      local thread = environment.thread_of(value) --[[@as thread]]
      if coroutine.status(thread) == "dead" or position_of(thread) then return value end
    end
  end

  --- Reports a live coroutine as an error.
  ---@param taken Snapshot
  ---@return string? problem
  function references.check_coroutines(taken)
    local value = live_coroutine(taken)
    if not value then return nil end
    local message = LIVE_COROUTINE:format(path_to(value))
    local where = position_of(environment.thread_of(value) --[[@as thread]])
    faults.report({ where = where or session.defs.game.where, message = message })
    return message
  end

  --- A save never holds code, and so cannot hold a function that is in none of the game's files.
  ---@param taken Snapshot
  function references.report_unwritten(taken)
    local value = taken.foreign and taken.foreign[1]
    if not value then return end
    faults.warn(UNWRITTEN:format(path_to(value)))
  end

  --- Functions that `load` made in play go on with the new globals.
  ---@param taken Snapshot
  local function follow_globals(taken)
    local before = taken.statics and taken.statics.objects[taken.statics.roots["globals "]]
    for _, value in ipairs(taken.foreign or {}) do
      if type(value) == "function" and getfenv(value) == before then
        setfenv(value, session.defs.loaded.globals)
      end
    end
  end

  ---@param losses table<string, boolean>
  local function report(losses)
    local messages = tables.sorted_keys(losses)
    for position = 1, math.min(#messages, MOST_REPORTED) do
      faults.warn(messages[position])
    end
    if #messages > MOST_REPORTED then
      faults.warn(("and %d more names are gone"):format(#messages - MOST_REPORTED))
    end
  end

  --- Raises an error if its names make no sense.
  ---@param taken Snapshot
  ---@return table context for script_state.decode
  ---@return fun() report says what was lost, once the rest has been restored
  function references.find(taken)
    local statics, losses = session.defs.statics, {}
    ---@type table
    ---@type { named: (integer|string)[], foreign: table, nothing: any, on_missing: function? }
    local context = { named = taken.named or {}, foreign = taken.foreign or {}, nothing = nothing }
    if taken.statics == statics then
      return context, function() end
    end
    local list, positions = taken.names or {}, taken.named or {}
    if taken.statics then
      list, positions = names.of(taken.statics, positions)
    end
    local found = names.find(statics, list)
    context.named = {}
    for index, position in ipairs(positions) do
      context.named[index] = found[position] or list[position].is_function and "function" or "table"
      if not found[position] then losses[loss_of(list, found, position)] = true end
    end
    function context.on_missing(index, name)
      local message = '%s now uses "%s", which its closures never kept, so they are gone'
      losses[message:format(names.title(list, positions[index]), name)] = true
    end
    follow_globals(taken)
    return context, function() report(losses) end
  end

  return references
end)
