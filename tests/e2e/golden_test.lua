-- The simulation gives the hashes in golden.txt. `./dev golden` runs this with --write, to make them
-- again.
local harness = require("tests.e2e.harness")

local FILE, is_writing = "tests/scenes/golden.txt", arg[2] == "--write"
local SCENES = {
  "tests/scenes/kit --ticks 1200 --bot",
  "tests/scenes/kit --ticks 90 --bot --seed 2 -- 1700",
  "tests/fixtures/format-1/crowd --ticks 45",
  "tests/scenes/big_battle --ticks 20",
}

local version = "simulation " .. harness.read("runtime/sim/version.h"):match("VERSION = (%d+)")
local old = harness.read(FILE) or ""

--- Its hash, a checksum of its script, and how it is run.
local function row_of(scene)
  local words = { "run" }
  for word in scene:gmatch("%S+") do
    table.insert(words, word)
  end
  local result = harness.run(words)
  harness.equal(result.status, 0, result.errors)
  local checksum = harness.shell({ "cksum", words[2] .. "/game.lua" }):match("%d+")
  return result.output:match('"hash":"(%x+)"'), (" %10s %s\n"):format(checksum, scene)
end

harness.only = ""
harness.test("the simulation gives its version's hashes", function()
  local new = version .. "\n"
  local is_same_version = old:sub(1, #new) == new
  for _, scene in ipairs(SCENES) do
    local hash, rest = row_of(scene)
    if is_same_version and old:find(rest, 1, true) and not old:find(hash .. rest, 1, true) then
      error(scene .. " has another hash. If that is meant, raise runtime/sim/version.h", 0)
    end
    new = new .. hash .. rest
  end
  if is_writing then return harness.write(FILE, new) end
  assert(new == old, FILE .. " is stale; run ./dev golden")
end)

harness.finish()
