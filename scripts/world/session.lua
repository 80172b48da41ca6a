-- A session is one game in memory: its world, its definitions, and through its parts all else that it
-- owns. A process can hold several.
local C = require("native")
local check = require("util.check")
local environment = require("lang.environment")
local ffi = require("ffi")
local guard = require("lang.guard")

---@class Session
---@field world any
---@field world_memory any keeps `world` from being collected
---@field defs Definitions
---@field profiles Profile[] by number; the table stays the same one through reloads
---@field vars table<string, any> `world.vars`
---@field map MapRecord|false
---@field deferred function|false what brings the walls of tiles up to date, while they are not
---@field music string? what the game has asked for
---@field music_fade number
---@field wants_to_quit boolean
---@field frozen string|false while scripts may look but not touch, what they are doing
---@field side_stream any what math.random draws on while frozen, in place of the world's stream
---@field loading Loaded|false what the files that are loading have defined so far
---@field is_repeating boolean ticks are being run again, so nothing is printed, cued or stored
---@field is_quiet boolean `print` says nothing
---@field is_showing boolean callbacks are running only to be drawn or laid out
---@field is_drawing boolean
---@field tick_ms number the wall time of recent ticks
---@field journal any the recording of the run
---@field ticks_to_collection integer until weak tables next lose entries
---@field functions table<string, function> the runtime's own that a game can hold, by name
---@field function_names table<function, string>
---@field parts table<function, any>
---@field closers function[] called as it closes
---@field create_globals fun(self: Session, extras: table<string, any>): table
local Session = {}
Session.__index = Session

Session.DT = 1 / C.TICK_RATE
Session.LOADING, Session.DRAWING = "while files load; do it in a state's enter", "while drawing"

--- The session that last ran a script.
---@type Session?
local entered = nil

---@param create_globals fun(session: Session, extras: table<string, any>): table
---@return Session
function Session.new(create_globals)
  local world_memory = ffi.new("World[1]")
  return setmetatable({
    world_memory = world_memory,
    -- The JIT takes a reference for a constant, which it does not do for so large a struct.
    world = world_memory[0],
    journal = ffi.new("Journal"),
    profiles = {},
    vars = {},
    map = false,
    deferred = false,
    music_fade = 0,
    wants_to_quit = false,
    frozen = false,
    loading = false,
    is_repeating = false,
    is_quiet = false,
    is_showing = false,
    is_drawing = false,
    tick_ms = 0,
    ticks_to_collection = 0,
    functions = {},
    function_names = {},
    parts = {},
    closers = {},
    create_globals = create_globals,
  }, Session)
end

function Session:close()
  for _, close in ipairs(self.closers) do
    close()
  end
  C.journal_stop(self.journal)
  C.world_free(self.world)
end

--- Lets a snapshot hold one of the runtime's functions. Saves depend on the name.
---@param name string
---@param value function
function Session:name_function(name, value)
  self.functions[name], self.function_names[value] = value, name
end

--- Points at this session what a process has only one of: the watchdog, and the methods of strings.
function Session:enter()
  entered, C.guard_vitals.journal = self, self.journal
  C.guard_vitals.population = C.world_population(self.world)
  if not self.defs then return end
  environment.use_string_methods(self.defs.loaded.globals)
  check.refusals = self.defs.refusals
end

--- Call before anything that could tell that the walls are behind their tiles.
function Session:catch_up()
  if self.deferred then self.deferred() end
end

--- Runs a game's code under the guard. What its queries held is let go afterwards.
---@param task Task
---@param action function
---@return Fault? fault
---@return any result
function Session:run(task, action, a, b, c, d)
  if entered ~= self then self:enter() end
  local kept = self.world.result_count
  local fault, result = guard.run(task, action, a, b, c, d)
  self.world.result_count = kept
  self:catch_up()
  return fault, result
end

--- `action` must not raise an error.
---@param reason string
---@param stream any a uint64_t[1]
---@param action function
---@param ... any
---@return any
---@return any
function Session:freeze(reason, stream, action, ...)
  local frozen, side_stream = self.frozen, self.side_stream
  self.frozen, self.side_stream = reason, stream
  local first, second = action(...)
  self.frozen, self.side_stream = frozen, side_stream
  return first, second
end

function Session:check_thawed()
  if self.frozen then check.fail("the game cannot be changed %s", self.frozen) end
end

function Session:check_loaded()
  if self.frozen == Session.LOADING then check.fail("the world cannot be used %s", self.frozen) end
end

---@param what string
function Session:check_drawing(what)
  if not self.is_drawing then
    check.fail("%s can only be used in draw, draw_ground or draw_world", what)
  end
end

--- For what changes the game's state, which must be the same whether or not it is drawn.
---@param what string
function Session:check_not_showing(what)
  if self.is_showing then check.fail("%s cannot be used while drawing; use it in update", what) end
end

return Session
