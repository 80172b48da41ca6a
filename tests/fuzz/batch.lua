-- Plays many generated cases in one `throng test`, and compares the lines that each prints.
local harness = require("tests.e2e.harness")

local batch = {}

local function literal(value)
  if type(value) ~= "table" then return (type(value) == "string" and "%q" or "%s"):format(value) end
  local fields = {}
  for key, item in pairs(value) do
    table.insert(fields, ("[%s] = %s"):format(literal(key), literal(item)))
  end
  return "{ " .. table.concat(fields, ", ") .. " }"
end

--- A game whose test is the file `player`, which gets the cases from `require("tests.cases")`.
function batch.folder(player, cases)
  return harness.folder({
    ["game.lua"] = "game {}",
    ["tests/cases.lua"] = "return " .. literal(cases),
    ["tests/player.lua"] = assert(harness.read(player)),
  })
end

--- Runs the player's test of that name. Gives the lines of each case, which starts with "case".
function batch.play(folder, name, ...)
  local words = { "test", folder, "--filter", name, "--threads", 1, ... }
  local result = harness.run(words)
  harness.equal(result.status, 0, name .. ": " .. result.output:sub(-2000) .. result.errors)
  local cases, lines = {}, {}
  for line in result.output:gmatch("[^\n]+") do
    if line == "case" or line == "end" then lines = {} end
    table.insert(line == "case" and cases or lines, line == "case" and lines or line)
  end
  return cases
end

--- Words for the first line that differs, or nil.
function batch.difference(actual, expected)
  for position = 1, math.max(#actual, #expected) do
    if actual[position] ~= expected[position] then
      return ("expected %s, got %s"):format(expected[position], actual[position])
    end
  end
end

--- Fails with the shortest of these reports, as it is the easiest to read.
local function report(failures)
  table.sort(failures, function(a, b) return #a < #b end)
  if failures[1] then error(("%d failed, such as:\n%s"):format(#failures, failures[1]), 0) end
end

--- Makes as many cases as the command line asks for, and has `compare` add each batch's failures.
function batch.test(noun, size, generate, compare)
  local rounds, seed = assert(tonumber(arg[2]), "give the number of rounds"), tonumber(arg[3]) or 1
  harness.test(("%d %s from seed %d"):format(rounds, noun, seed), function()
    math.randomseed(seed)
    local failures = {}
    for done = 0, rounds - 1, size do
      local cases = {}
      for position = 1, math.min(size, rounds - done) do
        cases[position] = generate()
      end
      compare(cases, failures)
    end
    report(failures)
  end)
end

return batch
