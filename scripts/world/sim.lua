-- The one world, and the definitions that it is running.
local ffi = require("ffi")
require("native")

local sim = {}

---@type any
sim.world = ffi.new("World")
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

sim.DT = 1 / 60

function sim.check_thawed()
  if sim.frozen then error("the game cannot be changed " .. sim.frozen, 0) end
end

local LOADING = "while files load; do it in a state's enter"
sim.LOADING = LOADING

function sim.check_loaded()
  if sim.frozen == LOADING then error("the world cannot be used " .. LOADING, 0) end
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
