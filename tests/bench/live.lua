-- What live editing costs in Last Crown with 10,000 alive: `luajit tests/bench/live.lua THRONG`.
-- Games have no clock, so each time is that between two lines of a game's output.
local ffi = require("ffi")
local harness = require("tests.e2e.harness")

ffi.cdef("int clock_gettime(int, long *);")

local MONOTONIC, SAVES, SECONDS = 1, 15, 30

local function milliseconds()
  local time = ffi.new("long[2]")
  ffi.C.clock_gettime(MONOTONIC, time)
  return tonumber(time[0]) * 1000 + tonumber(time[1]) / 1e6
end

--- Gives a function that waits for a line, and returns when it came and the rest of it.
local function listen(words)
  local command = { "env", "-u", "DISPLAY", "XDG_DATA_HOME=" .. harness.data, harness.executable }
  local pipe = assert(io.popen(harness.command_line(command) .. " " .. harness.command_line(words)))
  return function(start)
    for line in pipe:lines() do
      if line:sub(1, #start) == start then return milliseconds(), line:sub(#start + 1) end
    end
    error("the game ended before it printed " .. start)
  end,
    pipe
end

local function median_and_worst(times)
  table.sort(times)
  return times[math.ceil(#times / 2)], times[#times]
end

-- Added to the Throng mode, which has 10,000 soldiers.
local PROBE = [[
entity "probe" { speed = %d, vars = { shown = 0 }, on_update = function(self)
  if self.speed ~= self.shown then print("speed " .. self.speed) end
  self.shown = self.speed
  if self.speed == 999 then states.quit() end
end }]]

local function save_to_effect()
  local folder = harness.folder({ ["probe.lua"] = PROBE:format(1) }, "content/last-crown")
  -- With no graphics card, a full-sized frame would time the software rasteriser.
  harness.edit(folder .. "/game.lua", "game {", "game { width = 64, height = 36,")
  harness.edit(
    folder .. "/modes/throng.lua",
    "camera.set_zoom(1)",
    'camera.set_zoom(1) world:spawn("probe")'
  )
  local wait_for, pipe = listen({ "play", folder, "--state", "throng", "--ticks", 1e6 })
  local times = {}
  wait_for("speed 1")
  for speed = 2, SAVES + 1 do
    harness.sleep(0.4 + math.random() / 10)
    local saved = milliseconds()
    harness.write(folder .. "/probe.lua", PROBE:format(speed))
    table.insert(times, wait_for("speed " .. speed) - saved)
  end
  harness.write(folder .. "/probe.lua", PROBE:format(999))
  pipe:read("*a")
  pipe:close()
  return median_and_worst(times)
end

-- Each second `play` takes one snapshot and one hash, and after a reload one snapshot.
local STEPS = [[
test("bench", function(t)
  t:start("throng")
  t:seconds(2)
  t:draw()
  for second = 1, %d do
    print("ticks")
    t:seconds(1)
    print("history")
    local size = t:snapshot().size
    t:hash()
    print("size " .. size)
  end
  for round = 1, %d do
    t:write("probe.lua", ('entity "probe" { speed = %%d }'):format(round))
    print("reload")
    assert(t:reload())
    t:snapshot()
    t:ticks(1)
    print("reloaded")
    t:seconds(0.5)
  end
end)]]

local function in_process()
  local files = { ["tests/bench.lua"] = STEPS:format(SECONDS, SAVES) }
  local wait_for, pipe =
    listen({ "test", harness.folder(files, "content/last-crown"), "--filter", "bench.lua" })
  local shares, bytes, reloads = {}, 0, {}
  for second = 1, SECONDS do
    local started, ticked = wait_for("ticks"), wait_for("history")
    local kept, size = wait_for("size ")
    shares[second], bytes = (kept - ticked) / (ticked - started), bytes + size
  end
  for round = 1, SAVES do
    local started = wait_for("reload")
    reloads[round] = wait_for("reloaded") - started
  end
  pipe:read("*a")
  pipe:close()
  return median_and_worst(shares), bytes, median_and_worst(reloads)
end

print(("save to effect: median %.1f ms, worst %.1f ms (target 50)"):format(save_to_effect()))
local share, bytes, median, worst = in_process()
print(("reload and the next tick: median %.1f ms, worst %.1f ms (target 33)"):format(median, worst))
print(("rewind history: adds %.1f%% to a tick (target 10)"):format(100 * share))
print(("rewind history: %.1f MB for %d s (cap 256)"):format(bytes / 2 ^ 20, SECONDS))
harness.clean_up()
