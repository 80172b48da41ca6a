-- Loads a file of tests, which only lists them, and gives it `test` and `require`.
local HeldModules = require("dev.held_modules")
local check = require("util.check")
local compiler = require("lang.compiler")
local ffi = require("ffi")
local folder = require("files.folder")
local guard = require("lang.guard")
local part = require("world.part")

---@class Case
---@field name string
---@field body function
---@field is_fault boolean? its file did not load, which no filter hides

---@class TestFile
---@field path string
---@field setup Setup
---@field cases Case[]
---@field globals table
---@field helpers table<string, any> what each file that it required from tests/ returned
---@field running table<string, boolean> the files whose top level has not returned
---@field held HeldModules
---@field loaded Loaded? the game as its top level sees it

---@param file TestFile
---@param path string
---@return Fault? fault
---@return any result
local function run_file(file, path)
  local source, problem = folder.read_file(path)
  local script, syntax = compiler.load(source or "", path, file.globals)
  if problem or not script then return guard.explain(syntax or path .. ": " .. problem) end
  file.running[path] = true
  local succeeded, result = xpcall(script, guard.explain)
  file.running[path] = nil
  if not succeeded then return result end
  return nil, result
end

---@param file TestFile
---@param name string
---@return any
local function require_helper(file, name)
  local paths = {}
  for _, path in ipairs(file.setup.files.tests) do
    local full_name = path:sub(1, -#".lua" - 1):gsub("/", ".")
    local short_name = full_name:gsub("%.init$", "")
    paths[short_name], paths[full_name] = paths[short_name] or path, path
  end
  local path = check.known(paths, (name:gsub("/", ".")), "module")
  if file.running[path] then check.fail("%s and this file require each other", path) end
  if file.helpers[path] == nil then
    local fault, result = run_file(file, path)
    if fault then error(fault) end
    file.helpers[path] = result == nil or result
  end
  return file.helpers[path]
end

---@param session Session
return part(function(session)
  local run = require("history.run")(session)

  --- No game is running yet at the top of a file, so it gets one that no other file has touched.
  ---@param file TestFile
  ---@return Loaded
  local function game_for(file)
    if not file.running[file.path] then return session.defs.loaded end
    local setup = file.setup
    file.loaded = file.loaded or select(3, run.build(setup.files, setup)).loaded
    return file.loaded
  end

  ---@param path string
  ---@param setup Setup
  ---@return TestFile
  return function(path, setup)
    ---@type any
    local file = { path = path, setup = setup, cases = {}, helpers = {}, running = {} }
    file.globals = session:create_globals({
      args = setup.args,
      test = function(name, body)
        table.insert(file.cases, {
          name = check.type(name, "a test's name", "string"),
          body = check.type(body, "a test", "function"),
        })
      end,
      require = function(name)
        if check.type(name, "a module's name", "string"):find("^tests[./]") then
          return require_helper(file, name)
        end
        return file.held:require(game_for(file), name)
      end,
    })
    file.held = HeldModules.new({ file.cases, file.helpers, file.globals })
    local fault = session:freeze(session.LOADING, ffi.new("uint64_t[1]"), run_file, file, path)
    if fault then
      table.insert(
        file.cases,
        { name = "loading", is_fault = true, body = function() error(fault) end }
      )
    end
    return file
  end
end)
