-- Makes a session whose scripts have the whole API.
local Session = require("world.session")
local environment = require("lang.environment")
local guard = require("lang.guard")
local tables = require("util.tables")
local terminal = require("util.terminal")

local MODULES = "world map states storage input screen camera draw effects sound music ui"

--- Lets snapshots hold a module's functions.
---@param session Session
---@param prefix string
---@param module table
---@return table module
local function named(session, prefix, module)
  for key, value in pairs(module) do
    if type(value) == "function" then session:name_function(prefix .. "." .. key, value) end
  end
  return module
end

---@param session Session
---@param extras table<string, any>
---@return table globals
local function create_globals(session, extras)
  local given = tables.assign(tables.assign({}, require("api.steps")(session)), extras)
  given.inherit = environment.read_only(
    "inherit",
    function() return named(session, "inherit", require("api.inherit")) end
  )
  for name in MODULES:gmatch("%S+") do
    -- On first use, so that a game that is never drawn loads nothing that draws.
    given[name] = environment.read_only(
      name,
      function() return named(session, name, require("api." .. name)(session)) end
    )
  end
  function given.print(...)
    if not (session.is_repeating or session.is_quiet) then terminal.print(...) end
  end
  local globals = environment.create(given, function() return session.frozen == session.LOADING end)
  local random = require("world.random")(session)
  globals.math.random, globals.math.randomseed = random.next, random.seed
  local collect = globals.collectgarbage
  function globals.collectgarbage(what)
    if what ~= "count" and not session.frozen then session.ticks_to_collection = 0 end
    return collect(what)
  end
  return globals
end

---@return Session session which the caller closes
return function()
  guard.start()
  environment.start()
  local session = Session.new(create_globals)
  local methods = require("world.handles")(session).methods
  for _, group in ipairs({ "basics", "combat", "motion", "senses" }) do
    tables.assign(methods, named(session, "Entity", require("api.entity." .. group)(session)))
  end
  return session
end
