-- A scene that is large enough for the step to be shared out. ThreadSanitizer runs this too.
local harness = require("tests.e2e.harness")

-- Ten times the fewest for which the step uses its threads.
local FEWEST_ENTITIES = 30000

local function hash_on(threads)
  local result =
    harness.run({ "run", "tests/scenes/big_battle", "--ticks=20", "--threads", threads })
  harness.equal(result.status, 0, result.errors)
  assert(tonumber(result.output:match('"entities":(%d+)')) >= FEWEST_ENTITIES, result.output)
  return assert(result.output:match('"hash":"(%x+)"'), result.output)
end

harness.test(
  "three threads give the hash of one",
  function() harness.equal(hash_on(3), hash_on(1), "the hash") end
)

harness.finish()
