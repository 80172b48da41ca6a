-- Runs a game's files and collects what they define. Nothing is looked up by name yet.
local Places = require("defs.places")
local check = require("util.check")
local compiler = require("lang.compiler")
local declarations = require("lang.declarations")
local environment = require("lang.environment")
local guard = require("lang.guard")
local json = require("util.json")
local operators = require("defs.operators")
local salvage = require("defs.salvage")
local sections = require("defs.sections")
local tables = require("util.tables")
local text = require("util.text")
local tmj = require("files.tmj")

--- A definition as it was written.
---@class Written
---@field section string
---@field name string
---@field fields table<string, any>?
---@field where string "file:line", or "file: key.path"
---@field is_stand_in boolean? it only keeps the name of a definition that failed to load

---@class Loaded
---@field written Written[]
---@field problems string[]
---@field failed table<string, string> the source of each file that failed
---@field globals table
---@field modules table<string, any> what each file returned
---@field provided table<string, any> the globals before any file ran
---@field theme table? what a file gave ui.theme
---@field current string? the file that is running

--- The session that a game's files run in.
---@class Host
---@field create_globals fun(extras: table<string, any>): table
---@field while_loading fun(loaded: Loaded, action: function) runs it with the world out of reach

local loader = {}

local LOAD_SECONDS = 8
local LONGEST_NAME = 200
--- What `require` gives besides the game's own files: a global, or a function in one.
local BUILT_IN =
  tables.positions({ "bit", "coroutine", "math", "string", "table", "table.new", "table.clear" })

---@param loaded Loaded
---@param section string
---@param name any
---@param where string
---@return Written
local function add(loaded, section, name, where)
  if type(name) ~= "string" or name == "" or #name > LONGEST_NAME or name:find("%c") then
    check.refuse(name, ("the name of this %s"):format(section), "one line of text")
  end
  local written = { section = section, name = name, where = where }
  table.insert(loaded.written, written)
  return written
end

---@param loaded Loaded
---@return table<string, function>
local function definers(loaded)
  local functions = {}
  for section in pairs(sections) do
    functions[section] = function(name, fields)
      if not loaded.current then check.fail("%s can only be used while files load", section) end
      if section == "game" then
        name, fields = "game", check.type(name, "the argument of game", "table")
      end
      local written = add(loaded, section, name, guard.caller() or loaded.current .. ":1")
      local function define(body)
        -- A copy, so that one table can be changed and used again for the next definition.
        written.fields = tables.copy(
          tables.assign(
            {},
            check.type(body, ('the fields of %s "%s"'):format(section, name), "table")
          )
        )
      end
      if fields ~= nil then return define(fields) end
      return define
    end
  end
  functions.phase = nil
  return functions
end

--- JSON writes inherit.remove as null, and the others as { "inherit.scale": 2 }.
---@param value any
---@param keys any[] that lead to it; an error leaves them at what is wrong
---@return any
local function with_operators(value, keys)
  if value == json.null then return operators.make("remove") end
  if type(value) ~= "table" then return value end
  for key, item in pairs(value) do
    table.insert(keys, key)
    value[key] = with_operators(item, keys)
    local action = type(key) == "string" and key:match("^inherit%.(.*)")
    if action then
      value = check.known(operators.with_argument, action, "inherit operator")(value[key])
    end
    table.remove(keys)
    if action then break end
  end
  return value
end

local BY_PLURAL = {}
for name, section in pairs(sections) do
  BY_PLURAL[section.plural or "game"] = section.plural and name or "game"
end

---@param value any
---@param what string
---@return table
local function json_object(value, what)
  if type(value) ~= "table" or value == json.null or value[1] ~= nil then
    check.fail("%s must be an object", what)
  end
  return value
end

---@param loaded Loaded
---@param path string
---@param document any
---@param keys any[] an error leaves in it the keys that lead to what is wrong
local function add_json(loaded, path, document, keys)
  json_object(document, "the file")["$schema"] = nil
  for plural, group in tables.sorted_pairs(document) do
    local section = BY_PLURAL[plural]
    keys[1], keys[2] = plural, nil
    if not section then
      check.fail(
        "%s is not a kind of definition%s",
        text.describe(plural),
        text.suggestion(plural, BY_PLURAL)
      )
    end
    for name, fields in
      tables.sorted_pairs(section == "game" and { game = group } or json_object(group, plural))
    do
      local key_path = section == "game" and "game" or plural .. "." .. name
      keys[2] = section ~= "game" and name or nil
      add(loaded, section, name, path .. ": " .. key_path).fields =
        with_operators(json_object(fields, key_path), keys)
    end
  end
end

---@param loaded Loaded
---@param path string
---@param source string
local function load_json(loaded, path, source)
  local plain, problem = compiler.plain_text(source, path)
  local document
  if plain then
    document, problem = json.decode(plain, path)
  end
  if not problem then
    local keys = {}
    local succeeded, failure = pcall(add_json, loaded, path, document, keys)
    if succeeded then return end
    problem = Places.new({ [path] = source }):in_json(path, keys) .. ": " .. failure
  end
  table.insert(loaded.problems, problem)
  loaded.failed[path] = source
end

--- What a file gets as `...`, from which libraries work out how to require their other files.
---@param path string
---@return string
local function module_name(path)
  return (path:sub(1, -#".lua" - 1):gsub("/init$", ""):gsub("/", "."))
end

---@param sources table<string, string>
---@return table<string, string> paths by every name that `require` knows them by
local function module_paths(sources)
  local paths = {}
  for path in tables.sorted_pairs(sources) do
    local name = path:match("^(.*)%.[Ll][Uu][Aa]$")
    for _, spelling in ipairs({ name, name and name:match("^(.*)/init$") }) do
      paths[spelling:gsub("/", ".")] = paths[spelling:gsub("/", ".")] or path
    end
  end
  return paths
end

---@param loaded Loaded
---@param sources table<string, string>
---@return fun(path: string) run_once
---@return fun(name: string): any require
local function module_system(loaded, sources)
  local paths, progress = module_paths(sources), {}
  local function run_once(path)
    local declared = declarations.of(loaded.globals)
    if progress[path] then return end
    progress[path] = "loading"
    local outer = loaded.current
    loaded.current = path
    local script, problem = compiler.load(sources[path], path, loaded.globals)
    if script then
      table.insert(declared, { file = path, chunk = script, source = sources[path] })
      local task = guard.task(path .. ":1", "loading " .. path, LOAD_SECONDS)
      local fault, value = guard.run(task, script, module_name(path))
      table.insert(declared, { file = path, is_result = true })
      problem, loaded.modules[path] =
        fault and fault.where .. ": " .. fault.message, value == nil or value
    end
    progress[path], loaded.current = problem and "failed" or "done", outer
    loaded.failed[path] = problem and sources[path]
    if problem and not problem:find(" did not load$") then
      table.insert(loaded.problems, problem)
    end
  end
  return run_once,
    function(name)
      if BUILT_IN[name] and not paths[name] then
        local library, member = name:match("^(%l+)%.?(.*)")
        return member == "" and loaded.provided[library] or loaded.provided[library][member]
      end
      local path =
        check.known(paths, (check.type(name, "a module's name", "string"):gsub("/", ".")), "module")
      if progress[path] == "loading" then
        check.fail("%s and this file require each other", path)
      end
      if not progress[path] then
        if not loaded.current then check.fail("%s has not been loaded", path) end
        run_once(path)
      end
      if progress[path] == "failed" then check.fail("%s did not load", path) end
      return loaded.modules[path]
    end
end

---@param sources table<string, string>
---@param args string[]
---@param host Host
---@return Loaded
function loader.load(sources, args, host)
  ---@type any
  local loaded = { written = {}, problems = {}, failed = {}, modules = {} }
  local run_once, require_module = module_system(loaded, sources)
  loaded.globals = host.create_globals(
    tables.assign(definers(loaded), { args = tables.copy(args), require = require_module })
  )
  loaded.provided = tables.assign({}, loaded.globals)
  environment.use_string_methods(loaded.globals)
  host.while_loading(loaded, function()
    for path, source in tables.sorted_pairs(sources) do
      local lowered = path:lower()
      if lowered:find("%.lua$") then
        run_once(path)
      elseif lowered:find("%.json$") and not (lowered:find("^maps/") or tmj.kind(source, path)) then
        load_json(loaded, path, source)
      end
    end
  end)
  salvage(loaded.written, loaded.failed)
  return loaded
end

return loader
