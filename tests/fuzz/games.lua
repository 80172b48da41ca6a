-- Plays generated games with restores, reloads, rewinds and saves, none of which may change a hash:
-- `luajit tests/fuzz/games.lua THRONG ROUNDS [SEED]`, from the repository's root.
local batch = require("tests.fuzz.batch")
local generate = require("tests.fuzz.games.generator")
local harness = require("tests.e2e.harness")

local GAMES_A_BATCH = 25
local WAYS = {
  { "straight" },
  { "straight", "--restore-every", 1 },
  { "straight", "--no-jit" },
  { "with reloads" },
  { "with rewinds" },
  { "with saves" },
}
harness.only = ""

local function listing(game)
  local files = {}
  for path, source in pairs(game.files) do
    table.insert(files, ("-- %s\n%s"):format(path, source))
  end
  table.sort(files)
  return table.concat(files, "\n")
end

local function complaint(lines)
  for _, line in ipairs(lines) do
    if not line:find("^%d+\t%x+$") then return line end
  end
end

local function compare(games, failures)
  local folder = batch.folder("tests/fuzz/games/player.lua", games)
  local expected = batch.play(folder, "straight")
  for _, way in ipairs(WAYS) do
    local actual = batch.play(folder, unpack(way))
    for position, game in ipairs(games) do
      local lines = actual[position]
      local problem = complaint(lines) or batch.difference(lines, expected[position])
      if problem then
        local report = ("%s\n%s: %s"):format(listing(game), table.concat(way, " "), problem)
        table.insert(failures, report)
      end
    end
  end
end

batch.test("games", GAMES_A_BATCH, generate, compare)
harness.finish()
