-- Gives a session the window and the sound device. A process has one of each.
local C = require("native")
local bytes = require("util.bytes")
local part = require("world.part")

---@param session Session
return part(function(session)
  local assets = require("present.assets")(session)
  local controls = require("present.controls")(session)
  local cue_player = require("present.cue_player")(session)
  local cues = require("world.cues")(session)
  local graphics = require("present.graphics")(session)
  local jukebox = require("present.jukebox")(session)
  local run = require("history.run")(session)

  local presenter = {}

  presenter.is_open = false

  function presenter.close()
    if not presenter.is_open then return end
    presenter.is_open, cues.are_wanted, cues.listener, run.on_install = false, false, nil, nil
    cue_player.clear()
    controls.close()
    assets.unload()
    C.canvas_free(graphics.canvas)
    C.window_close()
  end

  --- Call once the game has started.
  ---@param options { window: boolean?, sound: boolean? }
  ---@return string? problem why there is nothing to draw on
  ---@return string[]? problems with assets, which the game can run without
  function presenter.open(options)
    local game = session.defs.game
    graphics.is_visible = options.window == true
    local problem =
      bytes.text(C.window_open(game.title, game.width, game.height, graphics.is_visible))
    if problem then return "cannot open a window: " .. problem end
    presenter.is_open, cues.are_wanted, cues.listener, run.on_install =
      true, true, cue_player, assets.load
    table.insert(session.closers, presenter.close)
    C.window_begin(graphics.canvas)
    if graphics.is_visible then controls.open() end
    if options.sound then jukebox.open(true) end
    return nil, assets.load(session.defs, {})
  end

  return presenter
end)
