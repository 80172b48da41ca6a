-- Runs generated functions that wait, as function steps and as coroutines, and compares their logs:
-- `luajit tests/fuzz/waits.lua THRONG ROUNDS [SEED]`, from the repository's root.
local batch = require("tests.fuzz.batch")
local generate = require("tests.fuzz.waits.generator")
local harness = require("tests.e2e.harness")

local ROUNDS, SEED = assert(tonumber(arg[2]), "give the number of rounds"), tonumber(arg[3]) or 1
local FUNCTIONS_A_BATCH = 100
local WAYS = { { "as a step" }, { "as a step", "--restore-every", 1 }, { "with reloads" } }
harness.only = ""

local function compare(sources, failures)
  local folder = batch.folder("tests/fuzz/waits/player.lua", sources)
  local expected = batch.play(folder, "as a coroutine")
  for _, way in ipairs(WAYS) do
    local actual = batch.play(folder, unpack(way))
    for position, source in ipairs(sources) do
      assert(expected[position][1], "it logged nothing:\n" .. source)
      local difference = batch.difference(actual[position], expected[position])
      if difference then
        table.insert(failures, ("%s\n%s: %s"):format(source, table.concat(way, " "), difference))
      end
    end
  end
end

harness.test(("%d functions from seed %d"):format(ROUNDS, SEED), function()
  math.randomseed(SEED)
  local failures = {}
  for done = 0, ROUNDS - 1, FUNCTIONS_A_BATCH do
    local sources = {}
    for position = 1, math.min(FUNCTIONS_A_BATCH, ROUNDS - done) do
      sources[position] = generate()
    end
    compare(sources, failures)
  end
  batch.report(failures)
end)

harness.finish()
