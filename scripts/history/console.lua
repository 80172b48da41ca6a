-- Runs a line of Lua in the game, between two ticks.
local compiler = require("lang.compiler")
local guard = require("lang.guard")
local origins = require("defs.origins")
local part = require("world.part")

---@param ... any
---@return string
local function show_all(...)
  local shown = {}
  for position = 1, select("#", ...) do
    shown[position] = origins.show((select(position, ...)))
  end
  return table.concat(shown, ", ")
end

---@param session Session
return part(function(session)
  local handles = require("world.handles")(session)
  local run = require("history.run")(session)

  local console = {}

  local TASK = guard.task("console:1", "the console")

  --- A mistake here is the answer, and not one of the game's errors.
  ---@param line string an expression or statements
  ---@param slot integer? the entity that the line knows as `it`
  ---@return string answer
  ---@return boolean succeeded
  function console.evaluate(line, slot)
    local globals = session.defs.loaded.globals
    local script, problem = compiler.load("local it = ... return " .. line, "console", globals)
    if not script then
      script, problem = compiler.load("local it = ... " .. line, "console", globals)
    end
    if not script then return (tostring(problem):gsub("^console:%d+: ", "")), false end
    local is_alive = slot and slot < session.world.entities.extent and handles.is_alive(slot)
    local it = slot and is_alive and handles.get(slot) or nil
    local fault, answer = session:run(TASK, function() return show_all(script(it)) end)
    run.settle()
    return fault and fault.message or answer, not fault
  end

  return console
end)
