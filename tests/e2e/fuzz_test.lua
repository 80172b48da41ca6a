-- A short seeded round of each fuzzer in tests/fuzz.
local harness = require("tests.e2e.harness")

harness.test("the fuel injector changes nothing but the fuel", function()
  local output = harness.shell({ "luajit", "tests/fuzz/fuel.lua", 1500 })
  assert(tonumber(output:match("^(%d+) valid")) > 1000, output)
end)

harness.test("mutated saves and replays are refused or played", function()
  local output = harness.shell({ "luajit", "tests/fuzz/readers.lua", harness.executable, 100 })
  harness.contains(output, "2 passed")
end)

harness.finish()
