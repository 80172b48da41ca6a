-- Times Throng beside its peers. Usage: luajit tests/bench/run.lua path/to/throng [GROUP...]
local harness = require("tests.e2e.harness")
local measure = require("tests.bench.measure")

local throng, in_turns = harness.executable, measure.in_turns
local build = throng:match("^(.*)/")
local GROUPS =
  { "horde", "scenes", "kit", "calls", "data", "ways", "drawing", "tools", "game", "live" }
local groups = {}

local function scene(name, n, threads, ticks)
  return {
    throng,
    "run",
    "tests/bench/game",
    "--ticks",
    ticks or 120,
    "--threads",
    threads or 2,
    "--",
    name,
    n,
  }
end

local function with_memory(command) return { "time", "-f", "kilobytes=%M", unpack(command) } end

local function timed(command)
  return {
    "bash",
    "-c",
    's=$(date +%s%N); "$@" >/dev/null || exit; echo us=$((($(date +%s%N) - s) / 1000))',
    "bash",
    unpack(command),
  }
end

--- A run counts only if it did the same work. Swept shots hit more often than the peers' do.
local function check_work(ours, theirs)
  assert(math.abs(ours.spread / theirs.spread - 1) < 0.02, "the spread differs from the peer's")
  assert(math.abs(ours.apart / theirs.apart - 1) < 0.02, "the separation differs from the peer's")
  assert(
    ours.hits >= 0.95 * theirs.hits and ours.hits <= 1.5 * theirs.hits,
    "the hits differ from the peer's"
  )
end

function groups.horde()
  local grid = harness.path()
  harness.shell({
    "cc",
    "-O3",
    "-march=native",
    "-fno-math-errno",
    "tests/bench/peers/grid.c",
    "-lm",
    "-o",
    grid,
  })
  measure.heading("The horde: median tick, ms", "Throng", "Peer")
  local plain
  for _, size in ipairs({ 1000, 10000, 100000 }) do
    local two, one, peer =
      in_turns({ with_memory(scene("horde", size)), scene("horde", size, 1), { grid, size } }, 7)
    check_work(two, peer)
    measure.faster(size .. ", 2 threads, against grid.c", two.median, peer.median_ms)
    measure.faster(size .. ", 1 thread, against grid.c", one.median, peer.median_ms, 2)
    plain = two
  end
  local two, one, peer = in_turns({
    scene("scripted", 100000),
    scene("scripted", 100000, 1),
    { "luajit", "tests/bench/peers/ffi_grid.lua" },
  })
  check_work(two, peer)
  measure.faster("Scripted, 2 threads, against ffi_grid.lua", two.median, peer.median_ms)
  measure.faster("Scripted, 1 thread, against ffi_grid.lua", one.median, peer.median_ms, 2)

  measure.heading("Scale", "Figure", "Baseline")
  local million, tenth = in_turns({ scene("horde", 1000000), scene("horde", 100000) })
  measure.within("1000000 against 100000, 2 threads, ms", million.median, tenth.median, 12)
  million = in_turns({ with_memory(scene("horde", 1000000, 2, 119)) }, 1)
  measure.within("Bytes an entity at 1000000", million.kilobytes * 1024 / million.entities, 600, 1)
  measure.within("Peak memory at 100000, MB", plain.kilobytes / 1024, 100, 1)
end

--- Each row is a title, a scene, and the most times the baseline scene's tick that it may take.
local function against(baseline, rows, n, threads)
  for _, row in ipairs(rows) do
    local ours, base = in_turns(
      { scene(row[2] or row[1], n, threads), scene(baseline, n, threads) },
      row[3] and 3 or 1
    )
    measure.within(row[1], ours.median, base.median, n == 100000 and threads == 2 and row[3] or nil)
  end
end

function groups.scenes()
  for threads = 2, 1, -1 do
    measure.heading(("100000 on %d thread(s): median tick, ms"):format(threads), "Scene", "Plain")
    against("horde", {
      { "Radii from 2 to 200", "mixed", 3 },
      { "Nine clusters 100000 px apart", "clusters", 3 },
      { "Two armies closing", "armies", 3 },
      { "All on one point", "pile", 3 },
    }, 100000, threads)
    against("scripted", { { "Scripted, over 200 kinds", "kinds", 1.5 } }, 100000, threads)
    local churn = in_turns({ scene("churn", 100000, threads, 600) })
    measure.within(
      "5000 spawns and deaths a tick: p99 to median",
      churn.p99,
      churn.median,
      threads == 2 and 2 or nil
    )
  end
  measure.heading("Hooks on 100000, 2 threads: median tick, ms", "Hook", "Scripted")
  against("scripted", {
    { "With a table literal", "literal" },
    { "With a closure", "closure" },
    { "With a query loop", "query" },
    { "Setting its position, then querying", "move_and_query" },
  }, 100000, 2)
end

function groups.kit()
  local rows = {
    { "walls, each with a status", "walls", 3 },
    { "bullets with steps, half as many", "bullets", 3 },
    { "bullets with functions that wait", "waiting", 2 },
    { "bullets with functions that wait one tick", "restless" },
  }
  for name in
    ("flee arrive pursue orbit keep_distance wander flock facing mass burning steps timers tweens melee projectiles parts formations pickups"):gmatch(
      "%S+"
    )
  do
    table.insert(rows, { name })
  end
  for _, n in ipairs({ 1000, 100000 }) do
    measure.heading(("The kit on %d, 2 threads: median tick, ms"):format(n), "Scene", "Plain")
    against("horde", rows, n, 2)
  end
end

function groups.calls()
  local function peer(name, n) return { "luajit", "tests/bench/peers/calls.lua", name, n, 120 } end
  local NS = 1e6 / 5000
  for _, n in ipairs({ 1000, 100000 }) do
    measure.heading(("Calls from Lua among %d: ns each"):format(n), "Throng", "LuaJIT")
    for name in ("spawn nearest near ray damage status timer relation"):gmatch("%S+") do
      local ours, theirs = in_turns({ scene(name, n), peer(name, n) })
      assert(
        math.abs(ours.sum / theirs.sum - 1) < 0.001,
        name .. " gives another result than its peer"
      )
      measure.faster(
        name == "spawn" and "spawn and kill" or name,
        ours.median * NS,
        theirs.median_ms * NS,
        name ~= "relation" and 2 or nil
      )
    end
    local masks, lists = in_turns({ peer("relation", n), peer("relation_by_lists", n) })
    measure.faster(
      "relation in plain Lua: masks against lists",
      masks.median_ms * NS,
      lists.median_ms * NS
    )
  end
end

function groups.data()
  measure.heading("A game's Lua data: ms", "100000", "10000")
  for _, row in ipairs({
    { "Draining numbers with next", "drain_numbers" },
    { "Draining strings with next", "drain_strings" },
    { "Draining tables with next", "drain_tables" },
    { "pairs over tables as keys", "table_keys" },
  }) do
    local large, small = in_turns({ scene(row[2], 100000, 1, 9), scene(row[2], 10000, 1, 9) })
    measure.within(row[1], large.median, small.median)
  end
  local keys = in_turns({ scene("table_keys", 1000, 1) })
  measure.within("pairs over 1000 tables as keys", keys.median, 1, 0.5)
  local function played(name, n)
    local words = scene(name, n, 1, 600)
    words[2] = "play"
    return { "env", "-u", "DISPLAY", unpack(words) }
  end
  measure.heading("The worst tick in play, with history: ms", "Tick", "Goal")
  measure.within(
    "A static table of 100000 records",
    in_turns({ played("records", 100000) }).worst,
    10,
    1
  )
  measure.within("10000 objects made in play", in_turns({ played("objects", 10000) }).worst, 10)
end

function groups.ways()
  for threads = 2, 1, -1 do
    measure.heading(("100000 in rooms, %d thread(s): ms"):format(threads), "Rooms", "Baseline")
    local horde, still, changing = in_turns({
      scene("horde", 100000, threads),
      scene("rooms", 100000, threads, 400),
      scene("changing_rooms", 100000, threads, 400),
    })
    for _, row in ipairs({ { "Still walls", still }, { "A tile changing each tick", changing } }) do
      measure.within(row[1] .. ", against the horde", row[2].median, horde.median, 3)
      measure.within(row[1] .. ": p99 to median", row[2].p99, row[2].median, 2)
    end
    measure.within("The first tick, in which all plan", still.worst, still.median)
  end

  local function across(side)
    local words = scene("path", 1, 1, 24)
    words[#words + 1], words[#words + 2] = 1, side
    return with_memory(words)
  end
  measure.heading("A way across the map: ms", "Throng", "A*")
  local ours, peer, small, large = in_turns({
    across(1024),
    { "luajit", "tests/bench/peers/a_star.lua", 1024, 16 },
    across(512),
    across(2048),
  })
  assert(ours.sum < peer.sum and ours.sum > 0.9 * peer.sum, "the ways differ from the peer's")
  measure.faster("1024 by 1024 tiles", ours.median, peer.median_ms, 10)
  measure.faster("The first, which builds the sectors", ours.worst, peer.median_ms)
  measure.heading("Peak memory for that, MB", "Larger", "Smaller")
  measure.within("1024 a side against 512", ours.kilobytes / 1024, small.kilobytes / 1024, 4)
  measure.within("2048 a side against 1024", large.kilobytes / 1024, ours.kilobytes / 1024, 4)
end

local function on_screen(command)
  return { "xvfb-run", "-a", "-s", "-screen 0 1280x720x24", unpack(command) }
end

function groups.drawing()
  local function ours(work, n, threads)
    return on_screen({
      "env",
      "WORK=" .. work,
      "N=" .. n,
      "FRAMES=15",
      "THREADS=" .. threads,
      build .. "/tests/unit_host",
      build .. "/bundle.zip",
      "tests/bench/drawing.lua",
    })
  end
  local function love(work, n) return on_screen({ "love", "tests/bench/peers/love", work, n, 15 }) end
  measure.heading("Drawing: ms a frame", "Throng", "LÖVE")
  local two, one, peer =
    in_turns({ ours("crowd", 100000, 2), ours("crowd", 100000, 1), love("crowd", 100000) })
  measure.faster("Filling 100000 sprites, 2 threads", two.fill_ms, peer.fill_ms, 10)
  measure.faster("Filling 100000 sprites, 1 thread", one.fill_ms, peer.fill_ms)
  measure.faster("The whole of that frame", two.frame_ms, peer.frame_ms, 1)
  for _, row in ipairs({
    { "1000 each of three shapes", "shapes", 1000 },
    { "500 lines of text", "text", 500 },
    { "100 bursts of 20 particles", "particles", 100 },
  }) do
    two, peer = in_turns({ ours(row[2], row[3], 2), love(row[2], row[3]) }, 5)
    measure.faster(row[1], two.fill_ms, peer.fill_ms, 2)
  end
end

-- The peer runs with its sound modules off.
local SILENT = "SDL_AUDIODRIVER=dummy"

function groups.tools()
  local files = {
    ["tags.lua"] = 'faction "red" {} tag "unit" { faction = "red", move = "chase", vars = { rank = 1 } }',
  }
  for i = 1, 2000 do
    files[("enemies/%d.lua"):format(i)] = ('entity "e%d" { tags = { "unit" }, speed = %d, max_health = 9, on_death = function(self) self:blast { radius = 9 } end }'):format(
      i,
      i
    )
  end
  measure.heading("The command line: ms", "Throng", "Baseline")
  local empty = harness.folder({ ["game.lua"] = "game {}" })
  local ours, crown, peer = in_turns({
    on_screen(timed({ "env", SILENT, throng, "play", empty, "--ticks", 1 })),
    on_screen(timed({ "env", SILENT, throng, "play", "last-crown", "--ticks", 1 })),
    on_screen(timed({ "love", "tests/bench/peers/love", "nothing" })),
  }, 5)
  measure.faster("One frame of an empty game, against LÖVE's", ours.us / 1000, peer.us / 1000, 1)
  measure.faster("One frame of Last Crown, against the same", crown.us / 1000, peer.us / 1000)
  measure.within(
    "check on 2000 files",
    in_turns({ timed({ throng, "check", harness.folder(files) }) }).us / 1000,
    500,
    1
  )
end

function groups.game()
  local function runs(ticks)
    return with_memory({ throng, "run", "last-crown", "--bot", "--seed", 1, "--ticks", ticks })
  end
  local RUN = 12 * 60 * 60
  measure.heading("Last Crown, played by its bot", "Figure", "Baseline")
  local two, ten = in_turns({ runs(2 * RUN), runs(10 * RUN) }, 1)
  measure.within("The 99th-percentile tick, ms", two.p99, 4, 1)
  measure.within(
    "Peak MB over 120 minutes, against 24",
    ten.kilobytes / 1024,
    two.kilobytes / 1024,
    1.2
  )
end

function groups.live() print("\n" .. harness.shell({ "luajit", "tests/bench/live.lua", throng })) end

for _, name in ipairs(arg[2] and { unpack(arg, 2) } or GROUPS) do
  assert(groups[name], "the groups are: " .. table.concat(GROUPS, ", "))()
end
print(("\n%d targets missed"):format(measure.missed))
harness.clean_up()
