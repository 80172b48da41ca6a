local C = require("native")
local Watcher = require("game.watcher")
local banners = require("dev.banners")
local bot = require("core.bot")
local controls = require("present.controls")
local frame_loop = require("core.frame_loop")
local launch = require("commands.launch")
local options = require("commands.options")
local presenter = require("present.presenter")
local recorder = require("history.recorder")
local rewind = require("history.rewind")
local timeline = require("dev.timeline")

local SCRUB_TICKS_A_TICK, TICKS_BETWEEN_HASHES = 3, 60

---@param watcher Watcher?
---@param polled table
---@param due integer
---@return integer due
local function develop(watcher, polled, due, adapt)
  local files, changed
  if watcher then
    files, changed = watcher:poll()
  end
  if files then
    files = adapt(files)
    banners.files = files
    timeline.reload(files, changed)
  end
  local scrubs = controls.is_key_down("f8")
  for _, key in ipairs(polled.keys) do
    if timeline.KEYS[key] then timeline.KEYS[key]() end
    scrubs = scrubs or key == "f8"
  end
  if scrubs then
    timeline.scrub(controls.is_key_down("left_shift") and SCRUB_TICKS_A_TICK or -SCRUB_TICKS_A_TICK)
  end
  return timeline.allow(due)
end

---@param given Options `is_packed` turns the author's keys and reloading off
---@return integer status
return function(given)
  if not given.ticks and not presenter.has_display() then
    options.refuse(
      "there is no display to play on; `throng run --bot --ticks 600 --screenshot out.png` needs none"
    )
  end
  local game, files = launch.open(given.words[1])
  local adapt = given.adapt or function(same) return same end
  given.seed = given.seed or given.ticks and 1 or os.time()
  local status = launch.start(game, adapt(files), given, TICKS_BETWEEN_HASHES)
  if status then return status end
  if not launch.open_screen({ window = true, sound = true }) then return 1 end
  local watcher = not game.is_archive and Watcher.new(game.path, files) or nil
  local play, milliseconds = given.bot and bot.create(given.seed), {}
  local tick = given.is_packed and recorder.tick or timeline.tick
  if not given.is_packed then rewind.start() end
  frame_loop({
    speed = function() return timeline.is_paused and 0 or timeline.speed end,
    before_ticks = function(polled, due)
      return given.is_packed and due or develop(watcher, polled, due, adapt)
    end,
    tick = function()
      if given.ticks == 0 then return true end
      local frame = play and play(controls.sample()) or controls.sample()
      local started = C.clock_seconds()
      tick(frame)
      if given.ticks then table.insert(milliseconds, (C.clock_seconds() - started) * 1000) end
      return #milliseconds == given.ticks
    end,
    on_top = banners.draw,
    after_frame = recorder.save_after_error,
  }, given.screenshot)
  return launch.finish(given, milliseconds)
end
