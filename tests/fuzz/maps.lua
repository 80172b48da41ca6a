-- Garbles the files in tests/fixtures/maps. Each result must be refused with its file named, or else
-- load, tick and draw. For a long run, from the repository's root:
--
--   ROUNDS=20000 SEED=7 build/tests/unit_host build/bundle.zip tests/fuzz/maps.lua
local folder = require("files.folder")
local map = require("api.map")(session)
local run_test = require("dev.tester")(session)

local ROUNDS, SEED = tonumber(os.getenv("ROUNDS") or 300), tonumber(os.getenv("SEED") or 1)
local NAMES = { "stage.tmx", "stage.tmx", "endless.tmj", "endless.tmj", "tiles.tsx", "bat.tx" }
local GAME = [[
game { width = 64, height = 64, capacity = 256 }
entity "bat" { max_health = 5, vars = { friend = false } }
factory "swarm" { entity = "bat", count = 3 }
]]
-- stylua: ignore
local VALUES = {
  "0", "1", "-1", "2", "0.5", "255", "8192", "100000", "9999999", "4294967295", "1e308", "1e999",
  "nan", "1e-300", "", "true", "null", "[]", "{}", "[[1]]", '"x"', "%s", "../..", "stage.tmx", "\255",
}
local TOKENS = { "%-?%d[%d.]*", "%a[%w.]+", '%b""', "%b{}", "%b[]", "%b<>", "." }

local random = math.random

local function pick(list) return list[random(#list)] end

local function pick_token(source, pattern)
  local found = {}
  for first, token in source:gmatch("()(" .. pattern .. ")") do
    found[#found + 1] = { first = first, text = token }
  end
  return found[1] and pick(found) or { first = 1, text = "" }
end

--- Swaps one token for an odd value, another of its kind, a byte, itself twice or nothing.
local function garble(source)
  local pattern = TOKENS[math.min(random(#TOKENS), random(#TOKENS + 2))]
  local token, other = pick_token(source, pattern), pick_token(source, pattern).text
  local new = pick({
    pick(VALUES),
    pick(VALUES),
    other,
    other,
    string.char(random(0, 255)),
    token.text:rep(2),
    "",
  })
  return source:sub(1, token.first - 1) .. new .. source:sub(token.first + #token.text)
end

local function read_samples()
  local samples = { ["game.lua"] = GAME }
  for _, name in ipairs(NAMES) do
    local file = assert(io.open("tests/fixtures/maps/" .. name, "rb"))
    samples["maps/" .. name] = file:read("*a")
    file:close()
  end
  return samples
end

---@return boolean was_accepted
local function try(t, path, source)
  map.load(path:find("tmj$") and "endless" or "stage")
  t:write(path, source)
  local was_accepted = t:reload()
  if was_accepted then
    t:ticks(1)
    t:draw()
    map.tile_at(random(-40, 80), random(-40, 80))
    map.objects()
  end
  for _, problem in ipairs(t:errors()) do
    local is_clear = not was_accepted
      and problem:find("^maps/[%w.]+:")
      and not problem:find("throng/")
    assert(is_clear, problem)
  end
  return was_accepted
end

-- luacheck: read globals test
test("garbled maps are refused cleanly, or work", function()
  local samples, accepted = read_samples(), 0
  assert(folder.open("tests/fixtures/scripting_game"))
  local files = folder.with_sources(folder.read(), samples)
  math.randomseed(SEED)
  local succeeded, fault = pcall(
    run_test,
    { name = "fuzz", files = files, args = {}, seed = 1 },
    function(t)
      for round = 1, ROUNDS do
        local path = "maps/" .. pick(NAMES)
        local source = samples[path]
        for _ = 1, pick({ 1, 1, 2, 3 }) do
          source = garble(source)
        end
        local worked, result = pcall(try, t, path, source)
        if not worked then error(("round %d: %s\n%s"):format(round, result, source), 0) end
        accepted = accepted + (result and 1 or 0)
        t:write(path, samples[path])
      end
    end
  )
  assert(succeeded, fault and fault.message)
  print(("%d of %d were accepted"):format(accepted, ROUNDS))
  assert(accepted > 0 and accepted < ROUNDS, "the garbling is too much or too little")
end)
