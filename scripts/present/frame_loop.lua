-- Holds 60 ticks a second and draws between them, whatever the display's own rate.
local C = require("native")
local part = require("world.part")

---@class Driver
---@field before_ticks fun(polled: table, due: integer): integer how many ticks to run
---@field tick fun(): boolean? returns true to stop
---@field speed fun(): number game seconds for each real second
---@field close (fun(): boolean)? says whether the window may close
---@field on_top function? draws over the game
---@field after_frame fun(seconds: number)?

-- A slow frame is made up for, but not a long stall.
local MOST_TICKS_A_FRAME = 30
-- Drivers give 0 or 1 for a rate that they do not know.
local LOWEST_RATE, HIGHEST_RATE, USUAL_RATE = 20, 1000, 60

--- Keeps frames to a timetable that is a little faster than the display. Where the swap waits for the
--- display, frames are then always behind it and this never sleeps, so it cannot miss a refresh.
---@param was_due number when the frame that has just been drawn was due to start
---@return number due when the next is
local function wait_for_next_frame(was_due)
  local rate, now = C.window_refresh_rate(), C.clock_seconds()
  -- The extra hertz is because 59.94 may be given as 59.
  local period = 1 / (1 + (rate < LOWEST_RATE and USUAL_RATE or math.min(rate, HIGHEST_RATE)))
  local due = math.max(was_due + period, now - period)
  if due > now then C.clock_sleep(due - now) end
  return due
end

---@param session Session
return part(function(session)
  local controls = require("present.controls")(session)
  local scene = require("present.scene")(session)
  local screen_effects = require("present.screen_effects")(session)

  ---@param driver Driver
  ---@param screenshot string? a file for the last frame
  return function(driver, screenshot)
    local last, owed, held, is_over = C.clock_seconds(), session.DT, 0, false
    local frame_due = last
    while not is_over do
      local now = C.clock_seconds()
      local passed, polled =
        math.min(now - last, MOST_TICKS_A_FRAME * session.DT) * driver.speed(), controls.poll()
      local stopped = math.min(held, passed)
      last, held, owed = now, held - stopped, owed + passed - stopped
      local due = math.floor(owed / session.DT)
      owed = owed - due * session.DT
      for _ = 1, driver.before_ticks(polled, due) do
        is_over = driver.tick() or session.wants_to_quit
        if is_over or C.clock_seconds() - now > MOST_TICKS_A_FRAME * session.DT / 4 then break end
      end
      is_over = is_over or polled.quit and (not driver.close or driver.close())
      held = math.max(held, screen_effects.take_hit_stop())
      local is_moving = driver.speed() > 0 and held == 0
      scene.draw(
        is_moving and not is_over and owed / session.DT or 1,
        passed,
        driver.on_top,
        is_over and screenshot or nil
      )
      if driver.after_frame then driver.after_frame(C.clock_seconds() - now) end
      if not is_over then frame_due = wait_for_next_frame(frame_due) end
    end
  end
end)
