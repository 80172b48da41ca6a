local guard = require("lang.guard")
local part = require("world.part")
local terminal = require("util.terminal")

---@param session Session
return part(function(session)
  local launch = require("app.launch")(session)
  local load_test_file = require("dev.test_file")(session)
  local run = require("history.run")(session)
  local run_test = require("dev.tester")(session)

  ---@param given Options
  ---@return integer status
  return function(given)
    local game, files = launch.open(given.words[1])
    local setup = {
      name = game.name,
      path = game.path,
      files = files,
      args = given.args,
      seed = given.seed or 1,
      restore_every = given["restore-every"],
    }
    local defs, problems = run.build(files, setup)
    if not defs then
      launch.print_problems(problems)
      terminal.print("0 passed, 1 failed")
      return 1
    end
    local passed, failed = 0, 0
    for _, path in ipairs(files.tests) do
      local file = load_test_file(path, setup)
      for _, case in ipairs(file.cases) do
        if case.is_fault or (path .. " " .. case.name):find(given.filter or "", 1, true) then
          local succeeded, fault = xpcall(run_test, guard.explain, setup, case.body, file.held)
          terminal.print(("%s %s: %s"):format(succeeded and "ok  " or "FAIL", path, case.name))
          if not succeeded then
            ---@cast fault any
            terminal.complain(("%s: %s"):format(fault.where or path, fault.message))
          end
          passed, failed = passed + (succeeded and 1 or 0), failed + (succeeded and 0 or 1)
        end
      end
    end
    terminal.print(("%d passed, %d failed"):format(passed, failed))
    return (failed > 0 or given.filter and passed == 0) and 1 or 0
  end
end)
