-- Makes a session whose scripts have the whole API.
local Session = require("world.session")
local environment = require("lang.environment")
local guard = require("lang.guard")
local tables = require("util.tables")
local terminal = require("util.terminal")

local MODULES = "world map states storage input screen camera draw effects sound music ui"

---@param session Session
---@param extras table<string, any>
---@return table globals
local function create_globals(session, extras)
  local given = tables.assign(tables.assign({}, require("api.steps")(session)), extras)
  given.inherit = environment.read_only("inherit", function() return require("api.inherit") end)
  for name in MODULES:gmatch("%S+") do
    -- On first use, so that a game that is never drawn loads nothing that draws.
    given[name] = environment.read_only(
      name,
      function() return require("api." .. name)(session) end
    )
  end
  function given.print(...)
    if not (session.is_repeating or session.is_quiet) then terminal.print(...) end
  end
  local globals = environment.create(given, function() return session.frozen == session.LOADING end)
  local random = require("world.random")(session)
  globals.math.random, globals.math.randomseed = random.next, random.seed
  return globals
end

---@return Session session which the caller closes
return function()
  guard.start()
  environment.start()
  local session = Session.new(create_globals)
  local methods = require("world.handles")(session).methods
  for _, group in ipairs({ "basics", "combat", "motion", "senses" }) do
    tables.assign(methods, require("api.entity." .. group)(session))
  end
  return session
end
