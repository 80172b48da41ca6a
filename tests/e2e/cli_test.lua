-- A wrong call ends with status 2 and a message that names the cause.
local harness = require("tests.e2e.harness")

local GAME = harness.folder({ ["game.lua"] = 'state "only" {} print(table.concat(args, "|"))' })
local NOWHERE = harness.path("/no/such/folder")

local WRONG_CALLS = {
  { { "chekc" }, 'there is no command "chekc"; did you mean "check"?' },
  { { "run", GAME }, "run needs --ticks N" },
  { { "run", GAME, "--tick", 5 }, 'run has no flag "--tick"; did you mean "--ticks"?' },
  { { "run", GAME, "-ticks", 5 }, 'run has no flag "-ticks"' },
  { { "check", GAME, "--bot" }, 'check has no flag "--bot"' },
  { { "run", GAME, "--ticks" }, "--ticks needs a value" },
  { { "run", GAME, "--ticks", "--bot" }, "--ticks needs a value" },
  { { "run", GAME, "--ticks", "many" }, "--ticks takes a whole number" },
  { { "run", GAME, "--ticks", "1.5" }, 'not "1.5"' },
  { { "run", GAME, "--ticks", "-1" }, 'not "-1"' },
  { { "run", GAME, "--ticks", "nan" }, 'not "nan"' },
  { { "run", GAME, "--ticks=1", "--threads=17" }, "--threads takes a whole number from 1 to 16" },
  { { "run", GAME, "--ticks=1", "--bot=yes" }, "--bot takes no value" },
  { { "run", GAME, "--ticks=1", "--bot" }, "this game has no bot" },
  { { "run", GAME, "--ticks=1", "--state", "olny" }, 'did you mean "only"?' },
  { { "run", GAME, "--ticks=1", "--screenshot", "a.jpg" }, "ends in .png" },
  { { "run", GAME, "other", "--ticks=1" }, "the call is: throng run [GAME]" },
  { { "run", "100%s", "--ticks=1" }, 'there is no game "100%s"' },
  { { "check", "" }, 'there is no game ""' },
  { { "check", harness.folder() }, "so it is not a game" },
  { { "check", GAME .. "/game.lua" }, "give its folder" },
  { { "play", GAME }, "there is no display" },
  { { "explain", GAME }, "the call is: throng explain GAME NAME" },
  { { "new" }, "the call is: throng new DIR" },
  { { "new", "" }, "the folder needs a name" },
  { { "new", GAME .. "/game.lua" }, "is a file" },
  { { "new", GAME .. "/game.lua/inside" }, "cannot make the folder" },
  { { "pack", GAME }, "pack needs -o FILE" },
  { { "pack", GAME, "-o", GAME }, "is a folder" },
  { { "pack", GAME, "-o", NOWHERE }, "cannot write" },
  { { "reference", "pdf" }, '"annotations", "manual" or "schema", not "pdf"' },
  { { "reference", "schema", "-o", NOWHERE }, "cannot write" },
}

for _, call in ipairs(WRONG_CALLS) do
  harness.test("throng " .. table.concat(call[1], " "), function()
    local result = harness.run(call[1])
    harness.contains(result.errors, call[2])
    harness.equal(result.status, 2, "the status")
  end)
end

harness.test("--help and --version answer, and succeed", function()
  for words, answer in pairs({
    [{ "--help" }] = "Usage: throng [COMMAND]",
    [{ "help" }] = "Usage: throng [COMMAND]",
    [{ "duel", "-h" }] = "--runs N",
    [{ "--version" }] = "throng " .. harness.read("CHANGELOG.md"):match("## (%S+)") .. "\n",
  }) do
    local result = harness.run(words)
    harness.contains(result.output, answer)
    harness.equal(result.status, 0, "the status")
  end
end)

harness.test("the words after -- reach the game untouched", function()
  local result = harness.run({ "run", GAME, "--ticks=2", "--", "--help", "a b", "-o" })
  harness.contains(result.output, '--help|a b|-o\n{"ticks":2,')
  harness.equal(result.status, 0, "the status")
end)

harness.test("a script sees a table's true length in a hot loop", function()
  local game = harness.folder({
    ["game.lua"] = [[state "only" {}
      local list, sum = {}, 0
      local alias = list
      for position = 1, 1000 do alias[position] = position sum = sum + #list end
      print("sum " .. sum)]],
  })
  harness.contains(harness.run({ "run", game, "--ticks=0" }).output, "sum 500500\n")
end)

harness.finish()
