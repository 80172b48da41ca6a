-- A short seeded round of each fuzzer in tests/fuzz.
local harness = require("tests.e2e.harness")

harness.test("generated programs give the same results compiled and interpreted", function()
  local output = harness.shell({ "luajit", "tests/fuzz/programs.lua", harness.executable, 1000 })
  harness.contains(output, "1 passed")
end)

harness.test("mutated saves and replays are refused or played", function()
  local output = harness.shell({ "luajit", "tests/fuzz/readers.lua", harness.executable, 100 })
  harness.contains(output, "4 passed")
end)

harness.finish()
