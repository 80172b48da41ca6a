-- The author's hold on time: pause, step, slow, scrub, and a marked stretch that each save replays.
local C = require("native")
local part = require("world.part")

---@class Stretch
---@field start Keyframe
---@field inputs Input[] the input of each tick since
---@field is_closed boolean?

local SLOW, LONGEST_STRETCH = 0.2, 10 * 60 * C.TICK_RATE

---@param session Session
return part(function(session)
  local console = require("history.console")(session)
  local faults = require("world.faults")(session)
  local recorder = require("history.recorder")(session)
  local rewind = require("history.rewind")(session)
  local run = require("history.run")(session)
  local store = require("history.store")(session)

  local timeline = {}

  timeline.is_paused = false
  timeline.speed = 1
  ---@type Stretch?
  timeline.stretch = nil
  --- Whether the marked stretch is being played again.
  timeline.is_repeating = false

  local steps_asked = 0
  -- The rest of this frame's ticks are not run, so that a repeat stops exactly at its end.
  local has_just_stopped = false

  ---@return integer position of the next tick in the marked stretch
  local function position()
    return timeline.stretch and run.ticks - timeline.stretch.start.ticks + 1 or 0
  end

  local function mark()
    local stretch = timeline.stretch
    timeline.is_repeating = false
    if not stretch then
      timeline.stretch = { start = rewind.keyframe(), inputs = {} }
      faults.notify("the stretch starts here; F9 ends it")
    elseif not stretch.is_closed and position() > 1 then
      stretch.inputs, stretch.is_closed = table.move(stretch.inputs, 1, position() - 1, 1, {}), true
      faults.notify(
        ("marked %.1f s: each save plays it again; F9 clears it"):format(
          #stretch.inputs / C.TICK_RATE
        )
      )
    else
      timeline.stretch = nil
      faults.notify("the mark is cleared")
    end
  end

  ---@type table<string, function>
  timeline.KEYS = {
    f5 = function() timeline.is_paused = not timeline.is_paused end,
    f6 = function()
      timeline.is_paused, steps_asked = true, steps_asked + 1
    end,
    f7 = function() timeline.speed = timeline.speed == 1 and SLOW or 1 end,
    f9 = mark,
  }

  --- Moves through history and pauses there.
  ---@param ticks integer below zero to go back
  function timeline.scrub(ticks)
    timeline.is_paused, timeline.is_repeating = true, false
    rewind.seek(run.ticks + ticks)
  end

  --- How many of the ticks that are due may run.
  ---@param due integer
  ---@return integer
  function timeline.allow(due)
    local allowed = timeline.is_paused and steps_asked or due
    steps_asked, has_just_stopped = 0, false
    return allowed
  end

  --- Runs one tick, with the marked stretch's input if that is being played again.
  ---@param input Input
  function timeline.tick(input)
    local stretch, at = timeline.stretch, position()
    if faults.is_pausing or has_just_stopped then return end
    if stretch and timeline.is_repeating then
      input = stretch.inputs[at] or input
      timeline.is_repeating = at < #stretch.inputs
      has_just_stopped = not timeline.is_repeating
      timeline.is_paused = timeline.is_paused or has_just_stopped
    elseif stretch and not stretch.is_closed then
      stretch.inputs[at] = input
      if at < 1 or at >= LONGEST_STRETCH then mark() end
    end
    rewind.tick(input)
  end

  ---@param files Files
  ---@param changed table<string, boolean>?
  ---@return boolean succeeded
  function timeline.reload(files, changed)
    rewind.settle()
    store.begin_turn()
    local succeeded = run.reload(files, changed)
    if succeeded then recorder.note_scripts() end
    recorder.end_turn()
    if not succeeded then return false end
    local stretch = timeline.stretch
    if stretch and stretch.is_closed then
      rewind.jump(stretch.start)
      rewind.settle()
      rewind.start()
      timeline.is_repeating, timeline.is_paused = true, false
    elseif not faults.is_pausing then
      rewind.keep()
    end
    return true
  end

  --- Runs a line from the console. It is recorded, and history goes on from its result.
  ---@param line string
  ---@param slot integer?
  ---@return string answer
  ---@return boolean succeeded
  function timeline.evaluate(line, slot)
    rewind.settle()
    recorder.note({ console = line, it = slot })
    store.begin_turn()
    local answer, succeeded = console.evaluate(line, slot)
    recorder.end_turn()
    if not faults.is_pausing then rewind.keep() end
    return answer, succeeded
  end

  ---@return boolean has_saved_all
  function timeline.close()
    rewind.settle()
    local has_saved_all = recorder.close()
    if not (has_saved_all or faults.is_pausing) then rewind.keep() end
    return has_saved_all
  end

  --- Words for the screen, unless time is running as usual.
  ---@return string?
  function timeline.status()
    local parts, stretch, behind = {}, timeline.stretch, rewind.newest - run.ticks
    if timeline.is_paused then table.insert(parts, ("Paused at tick %d"):format(run.ticks)) end
    if behind > 0 then table.insert(parts, ("%.2f s back"):format(behind / C.TICK_RATE)) end
    if timeline.speed ~= 1 then table.insert(parts, ("Slow ×%g"):format(timeline.speed)) end
    if stretch then
      local at, length = math.max(position() - 1, 0) / C.TICK_RATE, #stretch.inputs / C.TICK_RATE
      table.insert(
        parts,
        timeline.is_repeating and ("Repeating %.1f of %.1f s"):format(at, length)
          or stretch.is_closed and ("%.1f s marked"):format(length)
          or ("Marking %.1f s"):format(at)
      )
    end
    return parts[1] and table.concat(parts, "   ·   ")
  end

  function timeline.start()
    timeline.is_paused, timeline.speed, timeline.stretch, timeline.is_repeating =
      false, 1, nil, false
    rewind.start()
  end

  return timeline
end)
