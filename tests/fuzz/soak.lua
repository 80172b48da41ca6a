-- Plays Last Crown with reloads, restarts and rewinds, and checks that memory is flat:
-- `luajit tests/fuzz/soak.lua THRONG [MINUTES]`, by default an hour of game time.
local harness = require("tests.e2e.harness")

local MINUTES = tonumber(arg[2]) or 60
harness.only = ""
harness.patience = 600

-- Each lap is three minutes, from the same restart, so the laps can be compared.
local PLAYER = [[
test("soak", function(t)
  t:start()
  t:use_bot()
  for lap = 1, tonumber(args[1]) do
    states.reset("game")
    t:record(60)
    for part = 1, 12 do
      t:seconds(15)
      t:write("soak.lua", ('entity "soak" { speed = %d }'):format(lap * 12 + part))
      assert(t:reload())
      t:rewind(part * 37)
      t:draw()
    end
    states.reset()
    t:record(60)
    collectgarbage()
    collectgarbage()
    print(("lap ends with %d"):format(collectgarbage("count")))
  end
  t:seconds(30)
end)]]

harness.test(("%d minutes leave memory flat"):format(MINUTES), function()
  local folder, laps = harness.folder({ ["tests/soak.lua"] = PLAYER }, "content/last-crown"), {}
  local count = math.max(math.ceil(MINUTES / 3), 4)
  local game = harness.start(
    { "test", folder, "--filter", "soak.lua", "--threads", 1, "--", count },
    { env = { ASAN_OPTIONS = "quarantine_size_mb=16" } }
  )
  for lap = 1, count do
    laps[lap] = { lua = tonumber(game:wait_for("lap ends with ")) / 1024, all = game:megabytes() }
    print(("minute %d: Lua %.1f MB, process %.1f MB"):format(3 * lap, laps[lap].lua, laps[lap].all))
  end
  harness.equal(game:wait().status, 0, game:output())
  local middle, last = laps[math.ceil(count / 2)], laps[count]
  assert(last.lua < middle.lua * 1.1 + 1, "Lua's memory grew in the second half")
  assert(last.all < middle.all * 1.1 + 8, "the process grew in the second half")
end)

harness.finish()
