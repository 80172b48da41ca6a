-- What only the real executable shows of Last Crown. Its other tests are in its own folder.
local ffi = require("ffi")
local harness = require("tests.e2e.harness")

--- A copy of the game in which these steps run as each battle starts.
local function staged(steps)
  local source = ('factory "staging" { behaviour = { %s } }'):format(steps)
  local game = harness.folder({ ["staging.lua"] = source }, "content/last-crown")
  harness.edit(game .. "/screens/game.lua", "field.build()", 'field.build() world:spawn("staging")')
  return game
end

harness.test("a great battle is heard, and does not clip", function()
  local recording = harness.path(".raw")
  local game = staged('spawn("warband", { count = 500 }), spawn("maniple", { count = 500 })')
  local result = harness
    .start({ "play", game, "--state", "game", "--ticks", 120 }, {
      window = true,
      env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = recording },
    })
    :wait()
  harness.equal(result.status, 0, result.output)
  local bytes = harness.read(recording)
  local samples, peak = ffi.cast("const float *", bytes), 0
  for index = 0, #bytes / 4 - 1 do
    peak = math.max(peak, math.abs(samples[index]))
  end
  assert(peak > 0.1 and peak < 1, "the peak is " .. peak)
end)

harness.test("it pauses when its window loses the focus", function()
  local game = staged('wait(0.2), function() print("playing") end')
  harness.edit(
    game .. "/screens/pause.lua",
    "enter = function(self)",
    'enter = function(self) print("paused")'
  )
  local process = harness.start({ "play", game, "--state", "game" }, { window = true })
  process:wait_for("playing")
  harness.lacks(process:output(), "paused")
  process:xdotool("search", "--onlyvisible", "--name", "Last Crown", "windowunmap")
  process:wait_for("paused")
end)

harness.test("closing its window suspends the run", function()
  local game = staged('wait(0.2), function() print("playing") end')
  harness.edit(
    game .. "/screens/pause.lua",
    "update = function()",
    'update = function() print("paused")'
  )
  local process = harness.start({ "play", game, "--state", "game" }, { window = true })
  process:wait_for("playing")
  process:stop()
  process = harness.start({ "play", game }, { window = true })
  process:xdotool("key", "--delay", 100, "Right", "Return")
  process:wait_for("paused")
end)

harness.test("the bot sums up each run, and starts another", function()
  local game = staged("wait(1), function() world.vars.king:kill() end")
  local result = harness.run({ "run", game, "--bot", "--ticks", 400 })
  harness.equal(result.status, 0, result.errors)
  harness.equal(select(2, result.output:gsub("lost at 0:01: level 1,", "")), 2, result.output)
end)

harness.finish()
