-- What the frame loop calls to show a game and play its sound.
local C = require("native")
local bindings = require("present.bindings")
local bytes = require("util.bytes")
local controls = require("present.controls")
local ffi = require("ffi")
local graphics = require("present.graphics")
local jukebox = require("present.jukebox")
local lens = require("present.lens")
local lettering = require("present.lettering")
local mode = require("present.mode")
local screen_effects = require("present.screen_effects")
local settings = require("present.settings")
local sprites = require("present.sprites")
local tables = require("util.tables")
local themes = require("present.themes")
local tick_input = require("present.tick_input")

local presenter = {}

local TICKS_AVERAGED = 8

local canvas, gallery, crowd = graphics.canvas, graphics.gallery, graphics.crowd
local installed ---@type table?
local shown_world ---@type any the world of the last frame, which cues refer to
local is_visible, is_fullscreen, effects_are_drawn, frame_alpha = false, false, false, 1
local space = "screen" ---@type "world"|"screen"

---@param defs table
---@return string[] problems
function presenter.validate(defs)
  local problems = {}
  bindings.validate(defs.action, problems, defs.places)
  sprites.validate(defs, problems)
  return problems
end

--- What `validate` finds, and every file that does not decode.
---@param defs table
---@return string[] problems
function presenter.validate_assets(defs)
  local problems = presenter.validate(defs)
  sprites.validate_images(defs, problems)
  if not mode.open then
    lettering.load(defs.assets.font, {}, problems)
    lettering.unload()
  end
  if jukebox.open(false) then
    jukebox.load(defs.assets, {}, problems)
    jukebox.close()
  end
  return tables.sorted_keys(tables.positions(problems))
end

---@param definition table
---@return any
local function make_emitter(definition)
  local emitter = tables.assign({}, definition)
  emitter.rgb, emitter.end_rgb = definition.color, definition.end_color or definition.color
  emitter.end_size, emitter.round =
    definition.end_size or definition.size, definition.shape == "circle"
  emitter.sprite = graphics.sprites[definition.sprite] or 0
  return ffi.new("Emitter", emitter)
end

---@param defs table
---@param changed table<string, any>
---@return string[] problems
local function load_assets(defs, changed)
  local problems = {}
  jukebox.load(defs.assets, changed, problems)
  if not mode.open then return problems end
  local new_fonts = lettering.load(defs.assets.font, changed, problems)
  local new_sprites = sprites.install(defs, changed, problems)
  local must_pack = new_fonts or new_sprites or canvas.atlas.page_count == 0
  if must_pack and not C.gallery_pack(gallery, canvas) then
    problems[#problems + 1] = ("sprites/: the images need over %d atlas pages"):format(C.MAX_PAGES)
  end
  C.window_set_title(graphics.game.title or "Throng")
  return problems
end

---@param defs table
---@param changed table<string, any>? paths whose content changed
---@return string[] problems
function presenter.install(defs, changed)
  installed, graphics.game, graphics.sprites = defs, defs.game, tables.positions(defs.sprite_names)
  graphics.particles = {}
  for name, definition in pairs(defs.particles) do
    graphics.particles[name] = make_emitter(definition)
  end
  jukebox.sound_paths, jukebox.music_paths = defs.assets.sound, defs.assets.music
  bindings.install(defs.action)
  themes.follow(defs.loaded)
  return load_assets(defs, changed or {})
end

--- Loads the assets of a game that is already installed.
---@param options { window: boolean?, sound: boolean? }
---@return string? problem why there is nothing to draw on
---@return string[]? problems with assets, which the game can run without
function presenter.open(options)
  local game = graphics.game
  is_visible, is_fullscreen = options.window == true, false
  local problem =
    bytes.text(C.window_open(game.title or "Throng", game.width, game.height, is_visible))
  if problem then return "cannot open a window: " .. problem end
  mode.open = true
  C.window_begin(canvas)
  if is_visible then controls.open() end
  if options.sound then jukebox.open(true) end
  local empty = { assets = {}, sprite_names = {} }
  return nil, load_assets(installed or empty, {})
end

---@return boolean
function presenter.has_display() return C.window_has_display() end

--- Clears what is only seen: particles, flashes and the entities' one-shot animations.
function presenter.reset()
  C.effects_clear(graphics.effects)
  C.crowd_clear(crowd)
  screen_effects.reset()
  lens.steady()
  shown_world = nil
end

function presenter.close()
  presenter.reset()
  jukebox.close()
  controls.close()
  sprites.unload()
  lettering.unload()
  C.canvas_free(canvas)
  C.window_close()
  mode.open, mode.drawing = false, false
end

---@param name "world"|"screen"
function presenter.use_space(name)
  space = name
  lens.use_space(name)
end

---@param world any
---@param alpha number
---@param seconds number
function presenter.begin_frame(world, alpha, seconds)
  if is_visible and is_fullscreen ~= settings.values.fullscreen then
    is_fullscreen = settings.values.fullscreen
    C.window_set_fullscreen(is_fullscreen)
  end
  C.window_begin(canvas)
  C.gallery_tidy(gallery, canvas)
  C.effects_advance(graphics.effects, seconds)
  crowd.clock, crowd.hides_hits = crowd.clock + seconds, not settings.values.flashes
  screen_effects.advance(seconds)
  lens.begin_frame(alpha, seconds)
  jukebox.update()
  shown_world, frame_alpha, effects_are_drawn, mode.drawing = world, alpha, false, true
  presenter.use_space("screen")
end

local function draw_effects()
  if effects_are_drawn then return end
  effects_are_drawn = true
  lens.use_space("world")
  C.effects_draw(graphics.effects, canvas, gallery, lettering.style(0, 0, 0.5, C.EDGE_OUTLINE))
end

---@param world any
function presenter.draw_world(world)
  lens.use_space("world")
  C.crowd_draw(crowd, world, gallery, canvas, frame_alpha)
  draw_effects()
  lens.use_space(space)
end

---@param screenshot string?
---@return string? problem
function presenter.end_frame(screenshot)
  draw_effects()
  screen_effects.draw()
  mode.drawing = false
  local problem = bytes.text(C.window_show(canvas, graphics.game.background or 0, screenshot))
  return problem and ("%s: cannot write the screenshot: %s"):format(screenshot, problem)
end

--- Takes the wall time of a tick, for `screen.tick_ms`.
---@param seconds number
function presenter.note_tick(seconds)
  graphics.tick_ms = graphics.tick_ms + (seconds * 1000 - graphics.tick_ms) / TICKS_AVERAGED
end

---@param muted boolean
function presenter.set_muted(muted) mode.muted = muted end

---@return boolean
local function takes_cues() return shown_world ~= nil and not mode.muted end

---@param slot integer
---@param name string
function presenter.animate(slot, name)
  local tag = graphics.tag(name)
  if takes_cues() then C.crowd_animate(crowd, shown_world, gallery, slot, tag) end
end

---@param slot integer
---@param angle number
function presenter.attacked(slot, angle)
  if not takes_cues() then return end
  C.crowd_animate(crowd, shown_world, gallery, slot, C.TAG_ATTACK)
  C.crowd_swing(crowd, shown_world, slot, angle)
end

---@param slot integer
---@param rgb integer
---@param seconds number
function presenter.flash(slot, rgb, seconds)
  if takes_cues() then C.crowd_flash(crowd, shown_world, slot, rgb, seconds) end
end

---@return number seconds
function presenter.take_hit_stop()
  local seconds = screen_effects.hit_stop
  screen_effects.hit_stop = 0
  return seconds
end

---@return table data plain, for snapshots and the hash
function presenter.capture()
  local camera = lens.camera
  return {
    x = camera.x,
    y = camera.y,
    zoom = camera.zoom,
    input = tick_input.capture(),
    music = jukebox.music,
  }
end

---@param value any
---@param least number
---@param most number
---@param otherwise number
---@return number
local function number_or(value, least, most, otherwise)
  return type(value) == "number" and value >= least and value <= most and value or otherwise
end

---@param data any what `capture` gave, which a damaged save may have garbled
function presenter.restore(data)
  data = type(data) == "table" and data or {}
  local x, y = number_or(data.x, -1e9, 1e9, 0), number_or(data.y, -1e9, 1e9, 0)
  lens.reset(x, y, number_or(data.zoom, 1e-3, 1e3, 1))
  tick_input.restore(data.input)
  jukebox.music = type(data.music) == "string" and data.music or nil
end

function presenter.restart()
  presenter.restore(nil)
  themes.reset()
  presenter.reset()
end

return presenter
