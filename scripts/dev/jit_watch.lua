-- Notices the hooks that the JIT has given up on. It runs only when a trace ends, so it can stay
-- on: by the time that anyone asks, the JIT has stopped trying.
local guard = require("lang.guard")
local part = require("world.part")
local util = require("jit.util")

-- A few failed traces are normal. This many at one place means that it is left to the interpreter.
local ABORTS_TO_GIVE_UP = 8

---@param session Session
return part(function(session)
  local run = require("history.run")(session)

  local jit_watch = {}

  --- For each task's `what`, the place that it cannot compile.
  ---@type table<string, string>
  jit_watch.failures = {}
  local aborts = {}

  local function on_trace(event, _, aborted_in, position)
    local task = event == "abort" and guard.running()
    -- A state's callbacks run once a tick, so it matters little whether they are compiled.
    if not task or not task:find(' of "') then return end
    local info = util.funcinfo(aborted_in, position)
    -- The loop that calls on_update fails for reasons of its own, such as having one entity to visit.
    if info.source == "=throng/kit/updates.lua" then return end
    local file = info.source and info.source:match("^@(.*)")
    local key = task .. " " .. (info.loc or "")
    aborts[key] = (aborts[key] or 0) + 1
    if aborts[key] >= ABORTS_TO_GIVE_UP and (file or not jit_watch.failures[task]) then
      jit_watch.failures[task] = file and file .. ":" .. info.currentline or "a call to the runtime"
    end
  end

  function jit_watch.start()
    rawget(jit, "attach")(on_trace, "trace")
    table.insert(run.after_reload, function(before)
      -- A file that did not change keeps its code, and the JIT does not try that again.
      for task, place in pairs(jit_watch.failures) do
        local file = place:match("^(.*):%d+$")
        if not file or before.files.sources[file] ~= session.defs.files.sources[file] then
          jit_watch.failures[task] = nil
        end
      end
      aborts = {}
    end)
  end

  return jit_watch
end)
