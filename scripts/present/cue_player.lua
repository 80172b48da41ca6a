-- What each of the simulation's cues looks or sounds like.
local C = require("native")
local part = require("world.part")

-- Distances are in half-widths of the screen, from its middle.
local FULL_WITHIN, SILENT_BEYOND, WIDEST_PAN = 0.4, 2, 0.7

---@param session Session
return part(function(session)
  local controls = require("present.controls")(session)
  local graphics = require("present.graphics")(session)
  local handles = require("world.handles")(session)
  local jukebox = require("present.jukebox")(session)
  local lens = require("present.lens")(session)
  local players = require("player.players")(session)
  local screen_effects = require("present.screen_effects")(session)

  local cue_player = {}

  local effects, crowd, gallery = graphics.effects, graphics.crowd, graphics.gallery

  --- The world has ended or jumped, so what is only seen of it goes.
  function cue_player.clear()
    C.effects_clear(effects)
    C.crowd_clear(crowd)
    screen_effects.reset()
    lens.steady()
    graphics.has_shown_world = false
  end

  ---@param name string
  ---@param volume number
  ---@param x number?
  ---@param y number?
  function cue_player.sound(name, volume, x, y)
    if not x then return jukebox.play(name, volume, 0) end
    local camera = players.first.camera
    local scale = 2 * camera.zoom / players.first:screen_size()
    local across, down = (x - camera.x) * scale, (y - camera.y) * scale
    local nearness = (SILENT_BEYOND - math.sqrt(across * across + down * down))
      / (SILENT_BEYOND - FULL_WITHIN)
    jukebox.play(
      name,
      volume * math.min(nearness, 1),
      WIDEST_PAN * math.min(math.max(across, -1), 1)
    )
  end

  function cue_player.burst(name, x, y, angle)
    local emitter = graphics.particles[name]
    if emitter then C.effects_burst(effects, emitter, x, y, angle) end
  end

  ---@return any mark
  local function add_mark(kind, x, y, rgb, seconds, text)
    local mark = C.effects_mark(effects, kind, x, y, text or "")
    mark.rgb, mark.lifetime = rgb, seconds
    return mark
  end

  function cue_player.text(x, y, rgb, seconds, text, size)
    add_mark(C.MARK_TEXT, x, y, rgb, seconds, text).size = size
  end

  function cue_player.ring(x, y, rgb, seconds, radius, thickness)
    local mark = add_mark(C.MARK_RING, x, y, rgb, seconds)
    mark.size, mark.thickness = radius, thickness
  end

  function cue_player.beam(x, y, rgb, seconds, to_x, to_y, thickness, is_jagged)
    local mark = add_mark(is_jagged and C.MARK_LIGHTNING or C.MARK_BEAM, x, y, rgb, seconds)
    mark.to_x, mark.to_y, mark.thickness = to_x, to_y, thickness
  end

  --- With no `seconds`, it lasts as long as its frames do.
  function cue_player.sprite(x, y, rgb, seconds, name, animation, scale, angle)
    local number = graphics.sprites[name]
    if not number then return end
    local sprite, tag =
      gallery.sprites.items + number, animation and graphics.tag(animation) or C.TAG_ALL
    local clip = sprite.frames.count > 1 and C.sprite_clip(sprite, tag) or nil
    seconds = seconds or clip ~= nil and clip.length / C.STEPS_PER_SECOND or 0.4
    local mark = add_mark(C.MARK_SPRITE, x, y, rgb, seconds)
    mark.sprite, mark.tag, mark.size, mark.angle = number, tag, scale, angle
  end

  cue_player.shake = lens.shake
  cue_player.flash = screen_effects.flash
  cue_player.hit_stop = screen_effects.hit_stop

  ---@param entity Entity
  ---@return boolean
  local function is_shown(entity) return graphics.has_shown_world and handles.is_living(entity) end

  function cue_player.animate(entity, name)
    if is_shown(entity) then
      C.crowd_animate(crowd, session.world, gallery, entity._slot, graphics.tag(name))
    end
  end

  function cue_player.attack(entity, angle)
    if not is_shown(entity) then return end
    C.crowd_animate(crowd, session.world, gallery, entity._slot, C.TAG_ATTACK)
    C.crowd_swing(crowd, session.world, entity._slot, angle)
  end

  function cue_player.tint(entity, rgb, seconds)
    if is_shown(entity) then C.crowd_flash(crowd, session.world, entity._slot, rgb, seconds) end
  end

  --- A menu is waiting for the player to press the control that they want.
  ---@param has_just_begun boolean
  function cue_player.ask_for_control(has_just_begun)
    if has_just_begun then controls.ignore_held() end
    controls.capture_next()
  end

  return cue_player
end)
