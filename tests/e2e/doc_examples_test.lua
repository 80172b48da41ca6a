-- Runs the Lua and JSON examples of the README and the manual.
local harness = require("tests.e2e.harness")

local TEMPLATE = "content/template"
--- The examples on each of these pages make one game together, on top of the template. Those on
--- other pages each stand alone.
local WHOLE = { ["docs/cookbook.md"] = true, ["docs/definitions.md"] = true }
local TUTORIAL = "docs/first-enemy.md"
local ASSETS = {
  sprite = { "sprites/%s.png", TEMPLATE .. "/sprites/slime.png" },
  sound = { "sounds/%s.wav", TEMPLATE .. "/sounds/hit.wav" },
  map = { "maps/%s.tmx", "tests/fixtures/empty.tmx" },
  music = { "music/%s.wav", TEMPLATE .. "/sounds/hit.wav" },
}
local MOST_STAND_INS = 10

--- Each fenced block of a page, with its line and the last file that the text before it names.
local function blocks_of(page)
  local text, blocks, last = assert(harness.read(page), page), {}, 1
  for start, language, source, stop in text:gmatch("()```(%a*)\n(.-)```()") do
    table.insert(blocks, {
      language = language,
      source = source,
      line = select(2, text:sub(1, start):gsub("\n", "")) + 1,
      file = text:sub(last, start):match(".*`([^`%s]+%.lua)`"),
    })
    last = stop
  end
  return blocks
end

local function is_example(block)
  local is_output = block.language == "json"
    and not block.source:find('^%s*{%s*"[%l$]+"%s*:%s*[{"]')
  return (block.language == "lua" or block.language == "json") and not is_output
end

--- Tests that enter each state, and take each entity and factory through its life.
local function exercises(source)
  local lines = {}
  for section, name in ("\n" .. source):gmatch('\n(%l+) "([^"]+)"') do
    local spawn = ("world:spawn(%q, 20, 0) t:seconds(3) t:draw()"):format(name)
    local kill = "for e in world:each() do e:damage(1) e:kill() end t:ticks(2)"
    local body = section == "state" and ("t:start(%q) t:ticks(30) t:draw()"):format(name)
      or (section == "entity" or section == "factory") and spawn .. kill
    if body then table.insert(lines, ("test(%q, function(t) %s end)"):format(name, body)) end
  end
  return table.concat(lines, "\n") .. '\ntest("it starts", function(t) t:start() t:ticks(2) end)'
end

local function run_tests(game) return harness.run({ "test", game, "--threads", 1 }) end

local function succeeds(result) harness.equal(result.status, 0, result.errors) end

--- Adds what an example names and leaves to the reader. Says whether there was any such thing.
local function add_stand_ins(game, errors)
  local added = false
  errors = errors:gsub("sprites/ has no image", "there is no sprite")
  for noun, name in errors:gmatch('there is no (%l+)[%l ]* "([^"]+)"') do
    local asset = ASSETS[noun]
    local path = asset and asset[1]:format(name) or ("stand-in %s %s.lua"):format(noun, name)
    added = added or not harness.read(game .. "/" .. path)
    harness.write(
      game .. "/" .. path,
      asset and harness.read(asset[2]) or ("%s %q {}"):format(noun, name)
    )
  end
  return added
end

local function run_alone(block)
  local source = block.source
  local is_test = ("\n" .. source):find("\ntest%(")
  local is_definition = block.language == "json" or ("\n" .. source):find('\n%l+ ["{]')
  if not is_test and not is_definition then
    source = 'state "example" { simulates = true, enter = function(self)\n' .. source .. "end }"
  end
  local game = harness.folder({
    [(is_test and "tests/" or "") .. "example." .. block.language] = source,
    ["tests/exercises.lua"] = exercises(source),
  }, is_test and TEMPLATE)
  local result = run_tests(game)
  for _ = 1, MOST_STAND_INS do
    if not add_stand_ins(game, result.errors) then break end
    result = run_tests(game)
  end
  succeeds(result)
end

local function run_together(page, examples)
  local files, whole = {}, ""
  for _, block in ipairs(examples) do
    files[("line %d.%s"):format(block.line, block.language)], whole =
      block.source, whole .. block.source
  end
  files["tests/exercises.lua"] = exercises(whole)
  files["tests/claims.lua"] =
    harness.read("tests/fixtures/doc_claims/" .. page:match("(%w+)%.md") .. ".lua")
  local game = harness.folder(files, TEMPLATE)
  os.remove(game .. "/tests/game_test.lua")
  succeeds(run_tests(game))
end

for page in harness.shell({ "find", ".", "docs", "-maxdepth", 1, "-name", "*.md" }):gmatch("[^\n]+") do
  local examples = {}
  for _, block in ipairs(page ~= TUTORIAL and blocks_of(page) or {}) do
    if is_example(block) then table.insert(examples, block) end
  end
  if WHOLE[page] then harness.test(page, function() run_together(page, examples) end) end
  for _, block in ipairs(not WHOLE[page] and examples or {}) do
    harness.test(page .. ":" .. block.line, function() run_alone(block) end)
  end
end

local function type_command(line, directory)
  local words = {}
  for word in line:gmatch(" (%S+)") do
    table.insert(words, word)
  end
  if words[1] == "play" or words[1] == "sandbox" then table.insert(words, "--ticks=5") end
  succeeds(harness.run(words, { directory = directory }))
end

harness.test(TUTORIAL .. ", followed from top to bottom", function()
  local directory, saved = harness.folder(), nil
  for _, block in ipairs(blocks_of(TUTORIAL)) do
    if block.language == "sh" then
      for line in block.source:gmatch("[^\n]+") do
        type_command(line, directory)
      end
    elseif block.language == "lua" then
      saved = directory .. "/" .. block.file
      harness.write(saved, block.source)
      type_command("throng duel my-game spitter hero --runs 1", directory)
    else
      harness.edit(saved, "speed", "sped")
      harness.contains(harness.run({ "check", directory .. "/my-game" }).errors, block.source)
    end
  end
end)

harness.finish()
