-- Draws one frame of the states that can be seen.
local C = require("native")
local bytes = require("util.bytes")
local ffi = require("ffi")
local layout = require("present.layout")
local part = require("world.part")

---@param session Session
return part(function(session)
  local cues = require("world.cues")(session)
  local faults = require("world.faults")(session)
  local graphics = require("present.graphics")(session)
  local jukebox = require("present.jukebox")(session)
  local lens = require("present.lens")(session)
  local lettering = require("present.lettering")(session)
  local map_painter = require("present.map_painter")(session)
  local players = require("player.players")(session)
  local screen_effects = require("present.screen_effects")(session)
  local settings = require("player.settings")(session)
  local skin = require("present.skin")(session)
  local stack = require("states.stack")(session)
  local theme = require("player.theme")(session)

  local scene = {}

  local canvas, gallery, crowd = graphics.canvas, graphics.gallery, graphics.crowd
  local looks_stream = ffi.new("uint64_t[1]")
  local is_fullscreen, effects_are_drawn = false, false

  ---@type Surface
  local surface = {
    show = function(root)
      layout.arrange(root, players.first:screen_size())
      skin.paint(root)
    end,
    dim = function(opacity) C.canvas_cover(canvas, theme.shade, opacity) end,
  }

  local function draw_effects()
    if effects_are_drawn then return end
    effects_are_drawn = true
    cues.deliver()
    lens.use_space("world")
    C.effects_draw(graphics.effects, canvas, gallery, lettering.style(0, 0, 0.5, C.EDGE_OUTLINE))
  end

  ---@param entry StackEntry
  ---@param shows_world boolean
  ---@param alpha number
  local function draw_state(entry, shows_world, alpha)
    lens.use_space("world")
    if shows_world then map_painter.draw(false) end
    stack.call(entry, "draw_ground")
    if shows_world then
      C.crowd_draw(crowd, session.world, gallery, canvas, alpha)
      draw_effects()
      map_painter.draw(true)
    end
    stack.call(entry, "draw_world")
    lens.use_space("screen")
    stack.call(entry, "draw", surface)
    stack.call(entry, "ui", surface)
  end

  ---@param alpha number
  local function draw_states(alpha)
    local lowest, has_shown_world = #stack.entries, false
    while lowest > 1 and stack.definition(stack.entries[lowest]).overlay do
      lowest = lowest - 1
    end
    for position = lowest, #stack.entries do
      local entry = stack.entries[position]
      local shows_world = stack.definition(entry).simulates and not has_shown_world
      has_shown_world = has_shown_world or shows_world
      if entry.has_entered then draw_state(entry, shows_world, alpha) end
    end
  end

  ---@param alpha number
  ---@param seconds number
  local function begin_frame(alpha, seconds)
    if graphics.is_visible and is_fullscreen ~= settings.values.fullscreen then
      is_fullscreen = settings.values.fullscreen
      C.window_set_fullscreen(is_fullscreen)
    end
    cues.deliver()
    C.window_begin(canvas)
    C.gallery_reclaim_space(gallery, canvas)
    C.effects_advance(graphics.effects, seconds)
    crowd.clock, crowd.hides_hits = crowd.clock + seconds, not settings.values.flashes
    screen_effects.advance(seconds)
    lens.begin_frame(alpha, seconds)
    lens.use_space("screen")
    jukebox.update()
    graphics.has_shown_world, effects_are_drawn = true, false
    session.is_showing, session.is_drawing = true, true
  end

  ---@param screenshot string?
  local function end_frame(screenshot)
    draw_effects()
    screen_effects.draw()
    lens.end_frame()
    session.is_showing, session.is_drawing = false, false
    local problem = bytes.text(C.window_show(canvas, graphics.game.background, screenshot))
    if problem then
      faults.report({
        message = ("%s: cannot write the screenshot: %s"):format(screenshot, problem),
      })
    end
  end

  ---@param alpha number how far the frame is between the last two ticks
  ---@param seconds number since the last frame
  ---@param on_top function? draws over the game
  ---@param screenshot string? a file to write the frame to
  function scene.draw(alpha, seconds, on_top, screenshot)
    alpha = stack.definition(stack.top()).simulates and not faults.is_pausing and alpha or 1
    begin_frame(alpha, seconds)
    session:freeze(session.DRAWING, looks_stream, draw_states, alpha)
    if on_top then on_top() end
    end_frame(screenshot)
  end

  return scene
end)
