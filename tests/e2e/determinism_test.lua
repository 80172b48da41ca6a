-- Every bundled game and test scene gives the same hashes, however it is run.
local harness = require("tests.e2e.harness")

local SCENES = {
  { "tests/scenes/kit", ticks = 400 },
  { "tests/scenes/kit", ticks = 60, args = { "--", 1700 }, least = 3000 },
}
for name in harness.shell({ "ls", "content" }):gmatch("[^\n]+") do
  local path = "content/" .. name
  if harness.read(path .. "/game.lua") then table.insert(SCENES, { path, ticks = 900 }) end
end

local IN_PROCESS = [[
test("in process", function(t)
  local TICKS = %d
  local function play(between)
    t:start(nil, 5)
    t:use_bot()
    t:record()
    local hashes = {}
    for tick = 1, TICKS do
      t:ticks(1)
      between(tick)
      hashes[tick] = t:hash()
    end
    return hashes
  end
  local plain = play(function() end)
  local recording = t:recording()
  for tick = TICKS - 7, 1, -math.floor(TICKS / 9) do
    t:rewind(-TICKS)
    t:rewind(TICKS - tick)
    t:equal(t:hash(), plain[tick], "rewound to " .. tick)
    for later = tick + 1, math.min(tick + 70, TICKS) do
      t:rewind(-1)
      t:equal(t:hash(), plain[later], "run again to " .. later)
    end
  end
  local disturbed = play(function(tick)
    if tick %% 53 == 1 then assert(t:reload()) end
    if tick %% 31 == 0 then t:restore(t:snapshot()) end
    if tick %% 97 == 0 then t:draw() end
  end)
  for tick = 1, TICKS do
    t:equal(disturbed[tick], plain[tick], "reloaded, restored and drawn, at " .. tick)
  end
  for _ = 1, 2 do
    t:equal(t:replay(recording), nil)
  end
  t:equal(t:notes(), {})
end)]]

-- Sorts first, so that it can wrap every state.
local TICK_PRINTER = [[
local define = state
function state(name)
  return function(fields)
    local update = fields.update
    fields.update = function(...)
      print("a tick")
      if update then update(...) end
    end
    define(name)(fields)
  end
end]]
local TICKS_IN_A_WINDOW = 60

local function run(scene, words, options)
  for _, word in ipairs(scene.args or {}) do
    table.insert(words, word)
  end
  local result = harness.run(words, options)
  harness.equal(result.status, 0, result.output .. result.errors)
  return result.output
end

for _, scene in ipairs(SCENES) do
  local name = scene[1] .. (scene.least and ", crowded" or "")

  harness.test(name .. ": processes, threads, the JIT and vector widths agree", function()
    local replay = harness.path()
    local words = { "run", scene[1], "--bot", "--ticks", scene.ticks, "--threads", 1 }
    local summary = run(scene, { "run", "--record", replay, unpack(words, 2) })
    assert(tonumber(summary:match('"entities":(%d+)')) >= (scene.least or 1), summary)
    local hash = summary:match('"hash":"%x+"')
    harness.contains(run(scene, { "run", "--no-jit", unpack(words, 2) }), hash)
    for _, flags in ipairs({
      { "--threads=2" },
      { "--threads=1", "--no-jit" },
      { "--threads=1", "--narrow" },
    }) do
      local checked = run({}, { "replay", replay, unpack(flags) })
      harness.contains(checked, ("all %d hashes match"):format(scene.ticks))
    end
  end)

  harness.test(name .. ": reloads, snapshots and drawing change nothing", function()
    local files = { ["tests/same.lua"] = IN_PROCESS:format(scene.ticks) }
    local words =
      { "test", harness.folder(files, scene[1]), "--filter", "same.lua", "--threads", 1 }
    harness.contains(run(scene, words), "1 passed")
  end)

  harness.test(name .. ": a window with the overlay and sound changes nothing", function()
    local replay = harness.path()
    local folder = harness.folder({ ["0_printer.lua"] = TICK_PRINTER }, scene[1])
    local words = { "play", folder, "--bot", "--record", replay, unpack(scene.args or {}) }
    local game = harness.start(words, { window = true })
    game:xdotool("key", "F1", "F2", "F3", "mousemove", 160, 90, "click", 1)
    game:wait_for_next("a tick")
    for _ = 2, TICKS_IN_A_WINDOW do
      game:wait_for("a tick")
    end
    harness.equal(game:stop().status, 0, game:output())
    local matched = run({}, { "replay", replay, "--threads=1" }):match("all (%d+) hashes match")
    assert(tonumber(matched) >= TICKS_IN_A_WINDOW, matched .. " ticks were recorded")
  end)
end

harness.finish()
