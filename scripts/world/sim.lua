-- The one world, and the definitions that it is running.
local C = require("native")
local check = require("util.check")
local environment = require("lang.environment")
local ffi = require("ffi")
local guard = require("lang.guard")

local sim = {}

---@type any
sim.world = ffi.new("World")
---@type any
sim.journal = ffi.new("Journal")
---@type Definitions
sim.defs = nil
--- By profile number. The table stays the same one through reloads.
---@type Profile[]
sim.profiles = {}
--- While scripts may look but not touch, what they are doing: "while drawing", say.
---@type string|false
sim.frozen = false
--- What the files that are loading have defined so far.
---@type Loaded|false
sim.loading = false
--- What math.random draws on while frozen, so that the world's own stream is left alone.
---@type any
sim.side_stream = nil
---@type table<string, any>
sim.vars = {}

--- Plain data about the map that the world was built from, if any.
---@type table|false
sim.map = false
sim.wants_to_quit = false
--- The music that the game has asked for, and the seconds for it to fade in.
---@type string?, number
sim.music, sim.music_fade = nil, 0
--- Whether ticks are being run again, so that nothing must be printed, cued or stored twice.
sim.is_repeating = false
--- Whether `print` says nothing.
sim.is_quiet = false
--- Whether callbacks are running only to be drawn or laid out, and whether to be drawn.
sim.is_showing, sim.is_drawing = false, false
--- The wall time of recent ticks.
sim.tick_ms = 0
--- Makes the globals of one loading of the game's files, with these added.
---@type fun(extras: table<string, any>): table
sim.create_globals = nil
--- What to call as the session closes.
---@type function[]
sim.closers = {}

sim.DT = 1 / C.TICK_RATE

function sim.check_thawed()
  if sim.frozen then error("the game cannot be changed " .. sim.frozen, 0) end
end

local LOADING = "while files load; do it in a state's enter"
sim.LOADING, sim.DRAWING = LOADING, "while drawing"

function sim.check_loaded()
  if sim.frozen == LOADING then error("the world cannot be used " .. LOADING, 0) end
end

---@param what string
function sim.check_drawing(what)
  if not sim.is_drawing then
    check.fail("%s can only be used in draw, draw_ground or draw_world", what)
  end
end

--- For what changes the game's state, which must be the same whether or not it is drawn.
---@param what string
function sim.check_not_showing(what)
  if sim.is_showing then check.fail("%s cannot be used while drawing; use it in update", what) end
end

local entered = nil

function sim.enter()
  entered, C.guard_vitals.journal = sim, sim.journal
  C.guard_vitals.population = ffi.cast(
    "const int32_t *",
    ffi.cast("char *", sim.world.entities) + ffi.offsetof("Pool", "count")
  )
  if not sim.defs then return end
  environment.use_string_methods(sim.defs.loaded.globals)
  check.refusals = sim.defs.refusals
end

local results = sim.world.results

---@return Fault?
---@return any
function sim.run(task, action, a, b, c, d)
  if entered ~= sim then sim.enter() end
  local kept = results.count
  local fault, result = guard.run(task, action, a, b, c, d)
  results.count = kept
  return fault, result
end

--- `action` must not raise an error.
---@param reason string
---@param stream any a uint64_t[1]
---@param action function
---@param ... any
---@return any
---@return any
function sim.freeze(reason, stream, action, ...)
  local frozen, side_stream = sim.frozen, sim.side_stream
  sim.frozen, sim.side_stream = reason, stream
  local first, second = action(...)
  sim.frozen, sim.side_stream = frozen, side_stream
  return first, second
end

return sim
