-- Runs generated functions that wait, as function steps and as coroutines, and compares their logs:
-- `luajit tests/fuzz/waits.lua THRONG ROUNDS [SEED]`, from the repository's root.
local batch = require("tests.fuzz.batch")
local generate = require("tests.fuzz.waits.generator")
local harness = require("tests.e2e.harness")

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

batch.test("functions", FUNCTIONS_A_BATCH, generate, compare)
harness.finish()
