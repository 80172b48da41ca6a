-- A short seeded round of the fuzzers of state and of waiting, and restores of the bundled games.
local harness = require("tests.e2e.harness")

harness.test("generated games keep their hashes through restores, reloads and saves", function()
  local output = harness.shell({ "luajit", "tests/fuzz/games.lua", harness.executable, 6 })
  harness.contains(output, "1 passed")
end)

harness.test("generated function steps do what coroutines do", function()
  local output = harness.shell({ "luajit", "tests/fuzz/waits.lua", harness.executable, 20 })
  harness.contains(output, "1 passed")
end)

for _, game in ipairs({ "last-crown", "skirmish", "template" }) do
  harness.test(game .. " is the same when it is restored after every tick", function()
    local function hash(...)
      local result = harness.run({ "run", "content/" .. game, "--bot", "--ticks", 300, ... })
      harness.equal(result.status, 0, result.errors)
      return assert(result.output:match('"hash":"(%x+)"'), result.output)
    end
    harness.equal(hash("--restore-every", 1), hash(), "the hash")
  end)
end

harness.finish()
