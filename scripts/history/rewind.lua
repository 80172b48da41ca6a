-- The last 30 seconds: a snapshot each second and the input of every tick. Any tick in between is
-- reached by running the ticks after a snapshot again, with today's scripts.
local C = require("native")
local part = require("world.part")

---@class Keyframe
---@field ticks integer
---@field snapshot Snapshot
---@field stored table
---@field defs Definitions
---@field size integer
---@field is_last_of_defs boolean? its size includes what they hold

-- A keyframe holds on to the definitions of its time, so their number has a limit too.
local SPACING, SPAN, MOST_KEYFRAMES = C.TICK_RATE, 30 * C.TICK_RATE, 64
local BYTES_A_STATIC = 500

--- Rings: the input of tick n, and its news from storage, are at n % RING.
local RING = SPAN + 2 * SPACING

---@param session Session
return part(function(session)
  local cues = require("world.cues")(session)
  local faults = require("world.faults")(session)
  local recorder = require("history.recorder")(session)
  local run = require("history.run")(session)
  local snapshot = require("history.snapshot")(session)
  local store = require("history.store")(session)

  local rewind = {}

  rewind.MEMORY_CAP = 256 * 2 ^ 20

  ---@type Keyframe[]
  local keyframes = {}
  ---@type Input[], table<integer, News?>
  local inputs, news = {}, {}
  local has_jumped = false

  --- The latest tick that history reaches, which is ahead of the game after a rewind.
  rewind.newest = 0
  rewind.bytes = 0

  ---@return Keyframe
  function rewind.keyframe()
    local taken = snapshot.capture()
    return {
      ticks = run.ticks,
      snapshot = taken,
      stored = store.known,
      defs = session.defs,
      size = snapshot.size(taken),
    }
  end

  ---@param position integer
  local function drop(position) rewind.bytes = rewind.bytes - table.remove(keyframes, position).size end

  --- Keeps the present, as after a change that running ticks again would not repeat.
  function rewind.keep()
    for position = #keyframes, 1, -1 do
      if keyframes[position].ticks >= run.ticks then drop(position) end
    end
    local keyframe, last = rewind.keyframe(), keyframes[#keyframes]
    if last and last.defs ~= keyframe.defs and not last.is_last_of_defs then
      local held = #last.defs.statics.objects * BYTES_A_STATIC
      last.is_last_of_defs, last.size, rewind.bytes = true, last.size + held, rewind.bytes + held
    end
    table.insert(keyframes, keyframe)
    rewind.bytes = rewind.bytes + keyframe.size
    while
      keyframes[2]
      and (
        rewind.bytes > rewind.MEMORY_CAP
        or keyframes[MOST_KEYFRAMES + 1]
        or keyframes[2].ticks <= rewind.newest - SPAN
      )
    do
      drop(1)
    end
  end

  function rewind.start()
    keyframes, inputs, rewind.bytes, rewind.newest, has_jumped = {}, {}, 0, run.ticks, false
    rewind.keep()
  end

  --- Tells the recording where time has jumped to, before anything new happens there.
  function rewind.settle()
    if has_jumped then recorder.note_jump() end
    has_jumped = false
  end

  --- Runs a new tick. Whatever history lay ahead is dropped.
  ---@param input Input
  function rewind.tick(input)
    if faults.is_pausing then return end
    rewind.settle()
    if keyframes[#keyframes].ticks > run.ticks then rewind.keep() end
    local errors = faults.total
    local place = run.ticks % RING
    inputs[place], news[place] = input, recorder.tick(input)
    rewind.newest = run.ticks
    -- A runaway is stopped by the clock, so its tick is slow to run again and may end otherwise.
    local is_due = run.ticks >= keyframes[#keyframes].ticks + SPACING or faults.total > errors
    if is_due and not faults.is_pausing then rewind.keep() end
  end

  ---@param keyframe Keyframe
  function rewind.jump(keyframe)
    run.follow_seed(keyframe.snapshot)
    snapshot.restore(keyframe.snapshot)
    run.ticks, store.known, has_jumped = keyframe.ticks, keyframe.stored, true
    if keyframe.defs ~= session.defs then run.catch_up(keyframe.defs) end
    cues.send("clear")
  end

  --- Goes to a tick, or to the nearest that history reaches.
  ---@param ticks integer
  function rewind.seek(ticks)
    ticks = math.max(keyframes[1].ticks, math.min(ticks, rewind.newest))
    local position = #keyframes
    while keyframes[position].ticks > ticks do
      position = position - 1
    end
    if ticks < run.ticks or keyframes[position].ticks > run.ticks then
      rewind.jump(keyframes[position])
    end
    session.is_repeating = true
    while run.ticks < ticks and not faults.is_pausing do
      has_jumped = true
      store.repeat_turn(news[run.ticks % RING])
      run.tick(inputs[run.ticks % RING])
      store.end_turn()
    end
    session.is_repeating = false
  end

  return rewind
end)
