local C = require("native")
local Watcher = require("files.watcher")
local options = require("app.options")
local part = require("world.part")

local TICKS_BETWEEN_HASHES, SECONDS_TO_INSIST = 60, 60

--- A save that fails as the window closes keeps it open, unless the player then closes it again.
---@param close fun(): boolean says whether all was saved
---@return fun(): boolean
local function unless_insisted(close)
  local refused_at = -math.huge
  return function()
    local may_close = close() or C.clock_seconds() < refused_at + SECONDS_TO_INSIST
    refused_at = C.clock_seconds()
    return may_close
  end
end

---@param session Session
return part(function(session)
  local banners = require("dev.banners")(session)
  local bot = require("states.bot")(session)
  local controls = require("present.controls")(session)
  local cues = require("world.cues")(session)
  local frame_loop = require("present.frame_loop")(session)
  local launch = require("app.launch")(session)
  local recorder = require("history.recorder")(session)
  local timeline = require("dev.timeline")(session)
  local workbench = require("dev.workbench")(session)

  --- For a player: no keys of ours, no toasts and no reloading.
  ---@return Driver
  local function plain_driver()
    return {
      speed = function() return 1 end,
      before_ticks = function(_, due) return due end,
      tick = recorder.tick,
      close = recorder.close,
      on_top = banners.draw_errors,
      after_frame = recorder.save_after_error,
    }
  end

  ---@param watcher Watcher?
  ---@param adapt fun(files: Files): Files
  ---@return Driver
  local function author_driver(watcher, adapt)
    workbench.start()
    return {
      speed = function() return timeline.is_paused and 0 or timeline.speed end,
      before_ticks = function(polled, due)
        local files, changed
        if watcher then
          files, changed = watcher:poll()
        end
        if files then workbench.reload(adapt(files), changed) end
        return workbench.before_ticks(polled, due)
      end,
      tick = workbench.tick,
      close = timeline.close,
      on_top = workbench.draw,
      after_frame = function(seconds)
        workbench.after_frame(seconds)
        recorder.save_after_error()
      end,
    }
  end

  ---@param given Options `is_packed` turns the author's tools off, and `adapt` changes what is loaded
  ---@return integer status
  return function(given)
    if not given.ticks and not C.window_has_display() then
      local hint = "; `throng run --bot --ticks 600 --screenshot out.png` needs none"
      options.refuse("there is no display to play on%s", given.is_packed and "" or hint)
    end
    local game, files = launch.open(given.words[1])
    local watcher = not game.is_archive and Watcher.new(game.path, files) or nil
    local adapt = given.adapt or function(same) return same end
    given.seed = given.seed or given.ticks and 1 or os.time()
    -- The first state is entered before the window opens, and its cues must not be lost.
    cues.are_wanted = true
    -- A hash goes through all of a game's data, which is not worth a player's frame.
    local hash_every = given.is_packed and math.huge or TICKS_BETWEEN_HASHES
    local status = launch.start(game, adapt(files), given, hash_every)
    if status then return status end
    if not launch.open_screen({ window = true, sound = true }) then return 1 end
    local driver = given.is_packed and plain_driver() or author_driver(watcher, adapt)
    local play, milliseconds, tick = given.bot and bot.create(given.seed), {}, driver.tick
    function driver.tick()
      if given.ticks == 0 then return true end
      local frame = play and play(controls.sample()) or controls.sample()
      local spent = launch.timed_tick(tick, frame)
      if given.ticks then table.insert(milliseconds, spent) end
      return #milliseconds == given.ticks
    end
    driver.close = unless_insisted(driver.close)
    frame_loop(driver, given.screenshot)
    return launch.finish(given, milliseconds)
  end
end)
