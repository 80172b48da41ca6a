-- Misuses the whole public API, as the editor annotations list it, so a new function or field is
-- covered as soon as it exists. The game that does it is tests/fixtures/misuse/.
local harness = require("tests.e2e.harness")

local RAW = { "throng/", "attempt to", "bad argument", "cannot convert", "table index", "cdata" }
local ANNOTATIONS = harness.run({ "reference", "annotations" }).output

--- The type at the start of `text`, which ends at the first space outside brackets.
local function leading_type(text)
  local masked = text
  for _, brackets in ipairs({ "%b{}", "%b()", "%b<>" }) do
    masked = masked:gsub(brackets, function(part) return ("_"):rep(#part) end)
  end
  return text:sub(1, #masked:match("^%S*"))
end

--- Lua source for a list of { owner, name, { parameter, type }... }. A field has one parameter.
local function describe_api()
  local functions, fields, parameters, class = {}, {}, "", nil
  for line in ANNOTATIONS:gmatch("[^\n]+") do
    class = line:match("^%-%-%-@class (%S+)") or class
    local tag, name, optional, rest = line:match("^%-%-%-@(%l+) ([%w_]+)(%??) (.*)")
    local typed = tag and ("{ %q, %q },"):format(name, leading_type(rest) .. optional)
    local owner, member = line:match("^function ([%w_]+[.:])([%w_]+)")
    if tag == "param" then parameters = parameters .. typed end
    if tag == "field" then table.insert(fields, ("{ %q, %s },"):format(class, typed)) end
    if owner and owner ~= "t:" then
      table.insert(functions, ("{ %q, %q, %s },"):format(owner, member, parameters))
    end
    if line:find("^function") then parameters = "" end
  end
  return ("return { functions = {%s}, fields = {%s} }"):format(
    table.concat(functions, "\n"),
    table.concat(fields, "\n")
  )
end

local function game_with(script)
  local template = "content/template/"
  return harness.folder({
    ["api.lua"] = describe_api(),
    ["things.lua"] = harness.read("tests/fixtures/misuse/things.lua"),
    ["values.lua"] = harness.read("tests/fixtures/misuse/values.lua"),
    [script] = harness.read("tests/fixtures/misuse/" .. script),
    ["sprites/thing.png"] = harness.read(template .. "sprites/slime.png"),
    ["sounds/thing.wav"] = harness.read(template .. "sounds/hit.wav"),
    ["music/thing.wav"] = harness.read(template .. "sounds/hit.wav"),
    ["maps/thing.tmx"] = '<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">'
      .. '<layer name="thing" width="2" height="2"><data encoding="csv">0,0,0,0</data></layer></map>',
  })
end

--- Fails with every line that holds one of these words.
local function refuse_lines(text, words)
  local found = {}
  for line in text:gmatch("[^\n]+") do
    for _, word in ipairs(words) do
      if line:find(word, 1, true) and found[#found] ~= line then table.insert(found, line) end
    end
  end
  harness.equal(table.concat(found, "\n"), "", "lines at fault")
end

for _, run in ipairs({ { "--seed", 1 }, { "--seed", 2, "--no-jit" } }) do
  harness.test("wrong calls and values give clear errors: " .. table.concat(run, " "), function()
    local game = game_with("calls.lua")
    local result = harness.run({
      "run",
      game,
      "--ticks",
      18,
      "--screenshot",
      harness.path(".png"),
      "--threads",
      1,
      unpack(run),
    })
    harness.equal(result.status, 0, result.errors)
    refuse_lines(result.output, { "ACCEPTED", "NEVER", "NAN", unpack(RAW) })
    harness.contains(result.output, "finished")
  end)
end

harness.test("wrong values in definitions give clear errors", function()
  local result = harness.run({ "check", game_with("fields.lua") })
  refuse_lines(result.errors, RAW)
  for name in result.output:gmatch("wrong: ([^\n]*)") do
    assert(result.errors:find('"' .. name .. '"', 1, true), name .. " was accepted")
  end
  harness.contains(result.output, "wrong: ")
  harness.equal(result.status, 1)
end)

harness.finish()
