-- Runs one file of tests of the runtime's internal modules. See host.c.
local new_session = require("app.new_session")

return function(words)
  local passed, failed, session = 0, 0, new_session()
  rawset(_G, "session", session)
  rawset(_G, "test", function(name, body)
    local succeeded, problem = xpcall(body, debug.traceback)
    print(succeeded and "ok   " .. name or ("FAIL %s\n%s"):format(name, tostring(problem)))
    passed, failed = passed + (succeeded and 1 or 0), failed + (succeeded and 0 or 1)
  end)
  collectgarbage("restart")
  dofile(words[1])
  session:close()
  print(("%d passed, %d failed"):format(passed, failed))
  return failed == 0 and passed > 0 and 0 or 1
end
