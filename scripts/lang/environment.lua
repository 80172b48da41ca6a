-- The Lua that a game's scripts see, before the API is added.
local check = require("util.check")
local compiler = require("lang.compiler")
local guard = require("lang.guard")
local maths = require("lang.maths")
local order = require("lang.order")
local tables = require("util.tables")
local text = require("util.text")

local environment = {}

local BASIC =
  "assert error getmetatable setmetatable ipairs rawequal rawget rawset select tonumber tostring type unpack _VERSION"
local ABSENT = {
  io = true,
  os = true,
  ffi = true,
  debug = true,
  jit = true,
  package = true,
  dofile = true,
  loadfile = true,
}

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

---@param globals table
local function add_protected_calls(globals)
  globals.pcall = guard.pcall
  function globals.xpcall(action, handler, ...) return handled(handler, guard.pcall(action, ...)) end
  globals.coroutine = tables.assign({}, coroutine)
  globals.coroutine.resume = guard.resume
  function globals.coroutine.wrap(body)
    local thread = coroutine.create(check.type(body, "what is wrapped", "function"))
    return function(...) return unwrapped(guard.resume(thread, ...)) end
  end
end

---@param globals table
local function add_load(globals)
  function globals.load(source, _, _, other_globals)
    check.type(source, "the source for load", "string")
    return compiler.compile(
      source,
      "(load)",
      check.type(other_globals or globals, "load's globals", "table")
    )
  end
  globals.loadstring = globals.load
end

---@param globals table
---@param is_loading fun(): boolean
local function make_strict(globals, is_loading)
  local declared = {}
  setmetatable(globals, {
    __index = function(_, name)
      if declared[name] then return nil end
      if ABSENT[name] then
        check.fail(
          'games have no "%s"; use require to read a script, and storage to keep data',
          name
        )
      end
      check.fail("%s is not declared%s", text.describe(name), text.suggestion(name, globals))
    end,
    __newindex = function(_, name, value)
      if not declared[name] and not is_loading() then
        check.fail('%s is not declared; add "local", or keep it in vars', text.describe(name))
      end
      declared[name] = true
      rawset(globals, name, value)
    end,
    __metatable = false,
  })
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
  add_load(globals)
  make_strict(tables.assign(globals, extras), is_loading)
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
