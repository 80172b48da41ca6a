-- Gives a session's scripts their API.
local environment = require("lang.environment")
local handles = require("world.handles")
local random = require("world.random")
local sim = require("world.sim")
local steps = require("api.steps")
local tables = require("util.tables")
local terminal = require("util.terminal")

local globals = {}

local MODULES = "world map states storage inherit input screen camera draw effects sound music ui"

---@param extras table<string, any>
---@return table globals
local function create(extras)
  local given = tables.assign(tables.assign({}, steps), extras)
  for name in MODULES:gmatch("%S+") do
    -- On first use, so that a game that is never drawn loads nothing that draws.
    given[name] = environment.read_only(name, function() return require("api." .. name) end)
  end
  function given.print(...)
    if not (sim.is_repeating or sim.is_quiet) then terminal.print(...) end
  end
  local created = environment.create(given, function() return sim.frozen == sim.LOADING end)
  created.math.random, created.math.randomseed = random.next, random.seed
  return created
end

function globals.install()
  for _, group in ipairs({ "basics", "combat", "motion", "senses" }) do
    tables.assign(handles.methods, require("api.entity." .. group))
  end
  sim.create_globals = create
end

return globals
