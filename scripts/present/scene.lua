-- Draws one frame of the states that can be seen.
local faults = require("world.faults")
local ffi = require("ffi")
local map_painter = require("present.map_painter")
local presenter = require("present.presenter")
local sim = require("world.sim")
local stack = require("states.stack")

local scene = {}

local looks_stream = ffi.new("uint64_t[1]")

---@param entry StackEntry
---@param shows_world boolean
local function draw_state(entry, shows_world)
  presenter.use_space("world")
  if shows_world then map_painter.draw(false) end
  stack.call(entry, "draw_ground")
  if shows_world then
    presenter.draw_world(sim.world)
    map_painter.draw(true)
  end
  stack.call(entry, "draw_world")
  presenter.use_space("screen")
  stack.call(entry, "draw")
  stack.call(entry, "ui", entry.menus)
end

local function draw_states()
  local lowest, has_shown_world = #stack.entries, false
  while lowest > 1 and stack.definition(stack.entries[lowest]).overlay do
    lowest = lowest - 1
  end
  for position = lowest, #stack.entries do
    local entry = stack.entries[position]
    local shows_world = stack.definition(entry).simulates and not has_shown_world
    has_shown_world = has_shown_world or shows_world
    if entry.has_entered then draw_state(entry, shows_world) end
  end
end

---@param alpha number how far the frame is between the last two ticks
---@param seconds number since the last frame
---@param on_top function? draws over the game
---@param screenshot string? a file to write the frame to
function scene.draw(alpha, seconds, on_top, screenshot)
  local is_moving = stack.definition(stack.top()).simulates and not faults.is_pausing
  presenter.begin_frame(sim.world, is_moving and alpha or 1, seconds)
  sim.freeze("while drawing", looks_stream, draw_states)
  if on_top then on_top() end
  local problem = presenter.end_frame(screenshot)
  if problem then faults.report({ message = problem }) end
end

return scene
