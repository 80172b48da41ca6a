local check = require("util.check")
local compiler = require("lang.compiler")
local definitions = require("defs.definitions")
local environment = require("lang.environment")
local ffi = require("ffi")
local folder = require("game.folder")
local guard = require("lang.guard")
local launch = require("commands.launch")
local run_test = require("dev.tester")
local sim = require("core.sim")

---@class Case
---@field name string
---@field body function
---@field is_fault boolean? its file did not load, which no filter hides

--- Runs a file of tests, which only lists them. `require` gives other files in tests/, and the
--- running game's modules.
---@param path string
---@param cases Case[]
---@param args string[]
local function collect(path, cases, args)
  local globals
  local function run_file(file)
    local source, problem = folder.read_file(file)
    local script, syntax = compiler.load(source or "", file, globals)
    if problem or not script then error(syntax or file .. ": " .. problem, 0) end
    return script()
  end
  globals = environment.create({
    args = args,
    test = function(name, body)
      table.insert(cases, {
        name = check.type(name, "a test's name", "string"),
        body = check.type(body, "a test", "function"),
      })
    end,
    require = function(name)
      if not check.type(name, "a module's name", "string"):find("^tests[./]") then
        sim.check_loaded()
        return sim.defs.loaded.globals.require(name)
      end
      return run_file(name:gsub("%.", "/") .. ".lua")
    end,
  })
  local succeeded, fault =
    sim.freeze(sim.LOADING, ffi.new("uint64_t[1]"), xpcall, run_file, guard.explain, path)
  if not succeeded then
    table.insert(cases, { name = "loading", is_fault = true, body = function() error(fault) end })
  end
end

---@param given Options
---@return integer status
return function(given)
  local game, files = launch.open(given.words[1])
  local setup = { name = game.name, files = files, args = given.args, seed = given.seed or 1 }
  local defs, problems = definitions.build(files, game.name, setup.args, setup.seed)
  if not defs then
    launch.print_problems(problems)
    print("0 passed, 1 failed")
    return 1
  end
  local passed, failed = 0, 0
  for _, path in ipairs(files.tests) do
    local cases = {}
    collect(path, cases, given.args)
    for _, case in ipairs(cases) do
      if case.is_fault or (path .. " " .. case.name):find(given.filter or "", 1, true) then
        local succeeded, fault = xpcall(run_test, guard.explain, setup, case.body)
        print(("%s %s: %s"):format(succeeded and "ok  " or "FAIL", path, case.name))
        if not succeeded then
          ---@cast fault any
          io.stderr:write(("%s: %s\n"):format(fault.where or path, fault.message))
        end
        passed, failed = passed + (succeeded and 1 or 0), failed + (succeeded and 0 or 1)
      end
    end
  end
  print(("%d passed, %d failed"):format(passed, failed))
  return (failed > 0 or given.filter and passed == 0) and 1 or 0
end
