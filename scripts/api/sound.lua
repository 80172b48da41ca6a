-- Sound effects, from the game's sounds/ folder.
local check = require("util.check")
local jukebox = require("present.jukebox")
local lens = require("present.lens")
local tick_input = require("present.tick_input")

local sound = {}

-- Distances are in half-widths of the screen, from its middle.
local FULL_WITHIN, SILENT_BEYOND, WIDEST_PAN = 0.4, 2, 0.7

--- Plays a sound. With a place in the world, it comes from that side and is fainter far from the camera.
---@param name string
---@param x? number
---@param y? number
---@param volume? number from 0 to 1
function sound.play(name, x, y, volume)
  check.known(jukebox.sound_paths, name, "sound")
  volume = check.number(volume or 1, "a sound's volume", 0, 1)
  if x == nil and y == nil then return jukebox.play(name, volume, 0) end
  x, y = check.number(x, "a sound's x"), check.number(y, "a sound's y")
  if not jukebox.is_heard() then return end
  local centre_x, centre_y, zoom = lens.view()
  local scale = 2 * zoom / tick_input.screen_size()
  local across, down = (x - centre_x) * scale, (y - centre_y) * scale
  local nearness = (SILENT_BEYOND - math.sqrt(across * across + down * down))
    / (SILENT_BEYOND - FULL_WITHIN)
  jukebox.play(name, volume * math.min(nearness, 1), WIDEST_PAN * math.min(math.max(across, -1), 1))
end

return sound
