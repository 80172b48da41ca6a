-- Loads a game's images, fonts and sounds, and keeps them in step with its definitions.
local C = require("native")
local ffi = require("ffi")
local part = require("world.part")
local tables = require("util.tables")

---@param session Session
return part(function(session)
  local graphics = require("present.graphics")(session)
  local jukebox = require("present.jukebox")(session)
  local lettering = require("present.lettering")(session)
  local sprites = require("present.sprites")(session)

  local assets = {}

  --- Decodes every file, with no window or sound.
  ---@param defs Definitions
  ---@return string[] problems
  function assets.validate(defs)
    local problems = {}
    sprites.validate_images(defs, problems)
    lettering.load(defs.assets.font, {}, problems)
    lettering.unload()
    jukebox.open(false)
    jukebox.load(defs.assets, {}, problems)
    jukebox.close()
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

  ---@param defs Definitions
  ---@param changed table<string, any> paths whose content changed
  ---@return string[] problems with files that the game can run without
  function assets.load(defs, changed)
    local problems, canvas = {}, graphics.canvas
    graphics.game, graphics.sprites, graphics.particles = defs.game, defs.numbers.sprite, {}
    for name, definition in pairs(defs.particles) do
      graphics.particles[name] = make_emitter(definition)
    end
    jukebox.load(defs.assets, changed, problems)
    local new_fonts = lettering.load(defs.assets.font, changed, problems)
    local new_sprites = sprites.install(defs, changed, problems)
    local must_pack = new_fonts or new_sprites or canvas.atlas.page_count == 0
    if must_pack and not C.gallery_pack(graphics.gallery, canvas) then
      problems[#problems + 1] = ("sprites/: the images need over %d atlas pages"):format(
        C.MAX_PAGES
      )
    end
    C.window_set_title(defs.game.title)
    return problems
  end

  function assets.unload()
    jukebox.close()
    sprites.unload()
    lettering.unload()
  end

  return assets
end)
