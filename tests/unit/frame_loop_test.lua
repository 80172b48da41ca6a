-- The frame loop against a modelled clock and display.
local WARM_UP, SECONDS, OVERSLEEP = 1, 10, 0.0004

local function next_refresh(time, hertz) return (math.floor(time * hertz + 1e-6) + 1) / hertz end

--- Each takes the time of a swap and of the last frame's showing, and gives those of its return and
--- of its own frame's showing.
local SWAPS = {
  ["blocks until the next refresh"] = function(now, _, hertz)
    return next_refresh(now, hertz), next_refresh(now, hertz)
  end,
  ["waits only for the previous frame"] = function(now, shown, hertz)
    return math.max(now, shown), next_refresh(math.max(now, shown), hertz)
  end,
  ["does not wait"] = function(now) return now, now end,
}

--- Gives frames and ticks a second, and the share of the time that was work. `display` takes the
--- time, and gives the real rate and the reported one.
local function run(swap, display, work, speed)
  local now, shown, frames, ticks, busy, count = 0.123, 0, 0, 0, 0, 0
  local function is_measured() return now > WARM_UP and now <= WARM_UP + SECONDS end
  local function draw()
    count = count + 1
    local cost = (work or 0.001) * (1 + 0.5 * math.sin(count))
    now, shown = swap(now + cost, shown, (display(now)))
    if is_measured() then
      frames, busy = frames + 1, busy + cost
    end
  end
  local modules = {
    native = {
      clock_seconds = function() return now end,
      clock_sleep = function(seconds) now = now + (seconds > 0 and seconds + OVERSLEEP or 0) end,
      window_refresh_rate = function() return (select(2, display(now))) end,
    },
    ["world.part"] = function(make) return make end,
  }
  local parts = {
    ["present.controls"] = { poll = function() return { quit = now > WARM_UP + SECONDS } end },
    ["present.screen_effects"] = { take_hit_stop = function() return 0 end },
    ["present.scene"] = { draw = draw },
  }
  local function find(name)
    return modules[name] or function() return parts[name] end
  end
  setfenv(assert(loadfile("scripts/present/frame_loop.lua")), { math = math, require = find })()(
    session
  )({
    speed = function() return speed or 1 end,
    before_ticks = function(_, due) return due end,
    tick = function() ticks = ticks + (is_measured() and 1 or 0) end,
  })
  return frames / SECONDS, ticks / SECONDS, busy / SECONDS
end

local function steady(hertz, reported)
  return function() return hertz, reported end
end

local function expect(value, least, most, what)
  assert(
    value >= least and value <= most,
    ("%s: %g is not from %g to %g"):format(what, value, least, most)
  )
end

-- stylua: ignore
local DISPLAYS = {
  { 30, 30 }, { 59.94, 59 }, { 59.94, 60 }, { 60, 60 }, { 75, 75 }, { 143.98, 143 }, { 144, 144 },
  { 240, 240 }, { 360, 360 },
}

for name, swap in pairs(SWAPS) do
  local spare = name == "does not wait" and 1.2 or 0.2

  test("each display gets its rate and 60 ticks a second where the swap " .. name, function()
    for _, display in ipairs(DISPLAYS) do
      local hertz = display[1]
      local frames, ticks = run(swap, steady(hertz, display[2]))
      expect(frames, hertz - 0.2, hertz + spare, "frames")
      expect(ticks, 59.7, 60.3, "ticks at " .. hertz)
    end
  end)

  test("an unknown rate is taken for 60 where the swap " .. name, function()
    for _, display in ipairs({ steady(60, 0), steady(60, 1), steady(144, 0) }) do
      local frames, ticks, busy = run(swap, display)
      expect(frames, 59.8, 61.2, "frames")
      expect(ticks, 59.7, 60.3, "ticks")
      expect(busy, 0, 0.07, "work")
    end
  end)

  test("the rate follows the window to another display where the swap " .. name, function()
    for _, rates in ipairs({ { 60, 240 }, { 360, 60 } }) do
      local function moving(now)
        local hertz = rates[now < WARM_UP + SECONDS / 2 and 1 or 2]
        return hertz, hertz
      end
      local frames, ticks = run(swap, moving)
      local mean = (rates[1] + rates[2]) / 2
      expect(frames, mean - 0.5, mean + spare + 0.3, "frames")
      expect(ticks, 59.7, 60.3, "ticks")
    end
  end)

  test("frames that are too slow for the display keep 60 ticks where the swap " .. name, function()
    local frames, ticks = run(swap, steady(240, 240), 0.025)
    expect(frames, 36, 40.2, "frames")
    expect(ticks, 59.6, 60.4, "ticks")
  end)
end

test("a paused game is paced like a running one", function()
  local frames, ticks = run(SWAPS["does not wait"], steady(144, 144), nil, 0)
  expect(frames, 144, 145.2, "frames")
  assert(ticks == 0)
end)

test(
  "with no vsync, frames of 5 ms do not take a whole core",
  function()
    expect(select(3, run(SWAPS["does not wait"], steady(60, 60), 0.005)), 0.29, 0.31, "work")
  end
)
