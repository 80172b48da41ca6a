-- The Lua that a game's scripts see, before the API is added.
local check = require("util.check")
local closures = require("native.closures")
local compiler = require("lang.compiler")
local declarations = require("lang.declarations")
local guard = require("lang.guard")
local maths = require("lang.maths")
local order = require("lang.order")
local tables = require("util.tables")
local text = require("util.text")

local environment = {}

local BASIC =
  "assert error getmetatable setmetatable ipairs rawequal rawget rawset select tonumber tostring type unpack _VERSION"

--- Where a string's methods are looked for when Lua's own have none of that name.
local more_methods = {}

---@param name string
---@param load_module fun(): table called when a member is first asked for
---@return table view on which a misspelt or written member is an error
function environment.read_only(name, load_module)
  local rules = {
    __newindex = function(_, key) check.fail("%s.%s cannot be set", name, tostring(key)) end,
    __metatable = false,
  }
  function rules.__index(view, first_key)
    local module = load_module()
    rules.__index = getmetatable(module) and module
      or setmetatable(tables.assign({}, module), {
        __index = function(_, key)
          check.fail("%s has no %s%s", name, text.describe(key), text.suggestion(key, module))
        end,
      })
    return view[first_key]
  end
  return setmetatable({}, rules)
end

---@param handler function
---@param succeeded boolean
---@return boolean
---@return any ...
local function handled(handler, succeeded, ...)
  if succeeded then return true, ... end
  return false, (select(2, guard.pcall(handler, ...)))
end

---@param succeeded boolean
---@return any ...
local function unwrapped(succeeded, ...)
  if not succeeded then error((...), 2) end
  return ...
end

--- `coroutine.wrap`, for scripts.
---@param body function
---@return function
function environment.wrap(body)
  local thread = coroutine.create(check.type(body, "what is wrapped", "function"))
  return function(...) return unwrapped(guard.resume(thread, ...)) end
end

local WRAPPER = environment.wrap(unwrapped)

--- The coroutine that a value is, or wraps.
---@param value any
---@return thread?
function environment.thread_of(value)
  if type(value) == "thread" then return value end
  for index = 1, closures.code(value) == closures.code(WRAPPER) and math.huge or 0 do
    local name, thread = debug.getupvalue(value, index)
    if name == "thread" then return thread end
  end
end

---@param globals table
local function add_protected_calls(globals)
  globals.pcall = guard.pcall
  function globals.xpcall(action, handler, ...) return handled(handler, guard.pcall(action, ...)) end
  globals.coroutine = tables.assign({}, coroutine)
  globals.coroutine.resume, globals.coroutine.wrap = guard.resume, environment.wrap
end

---@param globals table
---@param is_loading fun(): boolean
local function add_load(globals, is_loading)
  local count = 0
  function globals.load(source, _, _, other_globals)
    check.type(source, "the source for load", "string")
    other_globals = check.type(other_globals or globals, "load's globals", "table")
    local chunk, problem = compiler.compile(source, "(load)", other_globals)
    if chunk and is_loading() then
      count = count + 1
      table.insert(
        declarations.of(globals),
        { file = "(load) " .. count, chunk = chunk, source = source }
      )
    end
    return chunk, problem
  end
  globals.loadstring = globals.load
end

---@param extras table<string, any> further globals
---@param is_loading fun(): boolean whether a script may make a new global now
---@return table globals
function environment.create(extras, is_loading)
  ---@type table<string, any>
  local globals = { pairs = order.pairs, next = order.next }
  globals._G = globals
  for name in BASIC:gmatch("%S+") do
    globals[name] = _G[name]
  end
  globals.math, globals.bit = tables.assign({}, maths), tables.assign({}, bit)
  globals.string = tables.assign({}, string)
  globals.table = tables.assign({}, table)
  globals.table.unpack = unpack
  globals.table.new, globals.table.clear = require("table.new"), require("table.clear")
  globals.table.foreach, globals.table.foreachi = nil, nil
  function globals.collectgarbage(what)
    return collectgarbage(
      check.choice(
        { count = "count", collect = "collect" },
        what or "collect",
        "collectgarbage's option"
      )
    )
  end
  add_protected_calls(globals)
  add_load(globals, is_loading)
  declarations.enforce(tables.assign(globals, extras), is_loading)
  return globals
end

--- Makes the functions that a game adds to `string` work as methods, as they do in plain Lua.
---@param globals table
function environment.use_string_methods(globals) more_methods.__index = rawget(globals, "string") end

--- Keeps scripts from the metatable that all strings share. Call it before any is run.
function environment.start()
  debug.getmetatable("").__metatable = false
  setmetatable(string, more_methods)
end

return environment
