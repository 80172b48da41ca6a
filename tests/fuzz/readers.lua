-- Fuzzes the readers of saves and replays: `luajit tests/fuzz/readers.lua THRONG ROUNDS [SEED]`.
-- It changes what is inside the compressed frame, where no checksum hides the parser.
local harness = require("tests.e2e.harness")

local folder = harness.folder({
  ["tests/fuzz.lua"] = harness.read("tests/fuzz/mutating.lua"),
  ["hoarder.lua"] = harness.read("tests/fuzz/hoarder.lua"),
  ["maps/cave.tmx"] = harness
    .read("tests/fixtures/format-1/cave/maps/cave.tmx")
    :gsub("bat", "marker"),
  ["marker.lua"] = 'entity "marker" {}',
  ["maps/tiles.png"] = harness.read("tests/fixtures/format-1/cave/maps/tiles.png"),
}, "tests/scenes/kit")
local rounds, seed = assert(tonumber(arg[2]), "give the number of rounds"), arg[3] or 1
harness.only = ""
harness.patience = 60 + rounds

for _, reader in ipairs({ "saves", "saved Lua data", "saved tiles", "replays" }) do
  harness.test(reader, function()
    local words = { "test", folder, "--filter", reader, "--seed", seed, "--threads", 1 }
    for _, word in ipairs({ "--", 6, rounds, seed }) do
      table.insert(words, word)
    end
    local result = harness.run(words)
    harness.equal(result.status, 0, result.output:sub(-300) .. result.errors)
    print(result.output:match("[^\n]*refused[^\n]*"))
  end)
end

harness.finish()
