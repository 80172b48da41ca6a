-- Gives a session the window and the sound device. A process has one of each.
local C = require("native")
local assets = require("present.assets")
local bytes = require("util.bytes")
local controls = require("present.controls")
local cue_player = require("present.cue_player")
local cues = require("world.cues")
local graphics = require("present.graphics")
local jukebox = require("present.jukebox")
local run = require("history.run")
local sim = require("world.sim")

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
  local game = sim.defs.game
  graphics.is_visible = options.window == true
  local problem =
    bytes.text(C.window_open(game.title, game.width, game.height, graphics.is_visible))
  if problem then return "cannot open a window: " .. problem end
  presenter.is_open, cues.are_wanted, cues.listener, run.on_install =
    true, true, cue_player, assets.load
  table.insert(sim.closers, presenter.close)
  C.window_begin(graphics.canvas)
  if graphics.is_visible then controls.open() end
  if options.sound then jukebox.open(true) end
  return nil, assets.load(sim.defs, {})
end

return presenter
