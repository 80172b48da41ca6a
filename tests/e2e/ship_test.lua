-- From `throng new` to a file that a friend can run.
local harness = require("tests.e2e.harness")

local function succeed(words, options)
  local result = harness.run(words, options)
  harness.equal(result.status, 0, "the status, after " .. result.output .. result.errors)
  return result.output
end

local function hash_in(output) return assert(output:match('"hash":"(%x+)"'), output) end

local function pack(game)
  local path = harness.path(" packed é")
  return path, succeed({ "pack", game, "-o", path })
end

harness.test("a new game can be edited, tested, packed and played with its folder gone", function()
  local game, flags = harness.path("/my-game"), { "--bot", "--seed", 3, "--ticks", 45 }
  succeed({ "new", game })
  local before = hash_in(succeed({ "run", game, unpack(flags) }))
  harness.edit(game .. "/enemies/slime.lua", "speed = 40", "speed = 45")
  local edited = hash_in(succeed({ "run", game, unpack(flags) }))
  assert(edited ~= before, "the edit changed nothing")
  harness.contains(succeed({ "test", game }), "3 passed, 0 failed")

  local packed, report = pack(game)
  harness.contains(report, "libSDL2-2.0.so")
  harness.lacks(report, "luajit")
  harness.shell({ "rm", "-r", game })
  harness.equal(hash_in(succeed(flags, { program = packed, directory = "/" })), edited, "the hash")
end)

harness.test("the folder's name stays text", function()
  local name = 'l\'été "2" %s \\ ]] --\nprint(1)'
  local game = harness.path("/" .. name)
  succeed({ "new", game })
  local fields
  local globals = { game = function(given) fields = given end, require = function() end }
  globals.faction = function() return globals.require end
  setfenv(assert(loadfile(game .. "/game.lua")), globals)()
  harness.equal(fields.title, name, "the title")
  harness.contains(succeed({ "check", game }), "0 errors")
end)

harness.test("two new games of one name have their own saves", function()
  local first, second = harness.path("/same"), harness.path("/same")
  succeed({ "new", first })
  succeed({ "new", second })
  local function id_of(game) return assert(harness.read(game .. "/game.lua"):match('id = "(.-)"')) end
  assert(id_of(first) ~= id_of(second))
end)

harness.test("new fills a fresh repository, and never overwrites or mixes", function()
  local repository = harness.folder({ [".git/HEAD"] = "mine" })
  succeed({ "new", "." }, { directory = repository })
  harness.contains(harness.read(repository .. "/.throng/annotations.lua"), "function entity(")
  for _, path in ipairs({ "game.lua", "notes.txt", ".luarc.json", ".vscode/settings.json" }) do
    local taken = harness.folder({ [path] = "mine" })
    local result = harness.run({ "new", taken })
    harness.equal(result.status, 2, "the status")
    harness.contains(result.errors, "already has " .. path)
    harness.equal(harness.shell({ "find", taken, "-type", "f" }), taken .. "/" .. path, "its files")
    harness.equal(harness.read(taken .. "/" .. path), "mine", path)
  end
end)

harness.test("a packed game takes play's flags and no commands", function()
  local packed = pack(harness.folder({ ["game.lua"] = 'state "only" {} print(args[1])' }))
  harness.contains(succeed({ "--help" }, { program = packed }), "--screenshot")
  harness.contains(succeed({ "--ticks=1", "--", "hello" }, { program = packed }), "hello\n")
  harness.equal(harness.run({ "new", harness.path() }, { program = packed }).status, 2, "status")
end)

harness.test("the key that pauses for an author does nothing in a packed game", function()
  local packed = pack(harness.folder({
    ["game.lua"] = [[state "only" { update = function()
      if input.pressed("confirm") then print("still running") end
    end }]],
  }))
  local game = harness.start({}, { program = packed, window = true })
  game:xdotool("key", "F5", "sleep", 0.2, "key", "Return")
  game:wait_for("still running")
  harness.equal(game:stop().status, 0, "the status")
end)

harness.test("pack leaves out tests, hidden files and its own output", function()
  local game = harness.folder({
    ["game.lua"] = 'state "only" {}',
    ["tests/left-out.lua"] = "",
    [".left-out"] = "",
  })
  local contents = {}
  for attempt = 1, 2 do
    harness.contains(succeed({ "pack", ".", "-o", "out" }, { directory = game }), "Packed 1 file")
    contents[attempt] = harness.read(game .. "/out")
  end
  assert(contents[1] == contents[2], "packing again gave another file")
  assert(not contents[1]:find("left-out", 1, true))
end)

harness.test("a game with an error is not packed", function()
  local game, output = harness.folder({ ["a.lua"] = 'entity "a" { sprite = "b" }' }), harness.path()
  local result = harness.run({ "pack", game, "-o", output })
  harness.equal(result.status, 1, "the status")
  harness.contains(result.errors, "a.lua:1:")
  harness.equal(harness.read(output), nil, "the output")
end)

harness.test("an installed throng finds its games from anywhere", function()
  local prefix = harness.path(" prefix")
  harness.shell({ "cmake", "--install", harness.executable:match("^(.*)/"), "--prefix", prefix })
  local installed = { program = prefix .. "/bin/throng", directory = harness.folder() }
  for _, game in ipairs({ "last-crown", "skirmish" }) do
    harness.contains(succeed({ "run", game, "--bot", "--ticks", 30 }, installed), '"errors":0')
  end
  succeed({ "new", "mine" }, installed)
  harness.contains(succeed({ "test", "mine" }, installed), "3 passed, 0 failed")
end)

harness.finish()
