-- A game or a replay that someone else made, or that goes to someone else.
local harness = require("tests.e2e.harness")

local GAME = 'game { id = "g" } state "s" {}'

local function link(target, path) harness.shell({ "ln", "-s", target, path }) end

harness.test("a link that leads out is refused by name, unless its place is allowed", function()
  local private = harness.folder({ ["deep/secret.lua"] = 'print("private")' })
  for name, target in pairs({ ["a.lua"] = "/deep/secret.lua", lib = "/deep", notes = "" }) do
    local game, packed = harness.folder({ ["game.lua"] = GAME }), harness.path()
    link(private .. target, game .. "/.hop")
    link(".hop", game .. "/" .. name)
    for _, words in ipairs({
      { "run", game, "--ticks", 1 },
      { "check", game },
      { "test", game },
      { "pack", game, "-o", packed },
    }) do
      local result = harness.run(words)
      harness.equal(result.status, 1, words[1])
      harness.contains(result.errors, name .. ": it is a link out of the game")
      harness.lacks(result.output, "private")
    end
    harness.equal(harness.read(packed), nil)
    local allowed = harness.run({ "run", game, "--ticks=1", "--allow", private, "--allow", game })
    harness.contains(allowed.output, "private\n")
  end
end)

harness.test("a folder whose name only starts like the game's is outside it", function()
  local parent = harness.folder({ ["game/game.lua"] = GAME, ["game2/a.lua"] = "" })
  link("../game2/a.lua", parent .. "/game/a.lua")
  harness.contains(harness.run({ "check", parent .. "/game" }).errors, "a link out of the game")
end)

harness.test("a hidden link gives nothing away, and one that stays inside works", function()
  local game = harness.folder({ ["game.lua"] = GAME, [".kept/a.txt"] = 'print("inside")' })
  local packed = harness.path()
  link(harness.folder({ key = "private words" }) .. "/key", game .. "/.throng-name")
  link(".kept/a.txt", game .. "/a.lua")
  harness.contains(harness.run({ "pack", game, "-o", packed }).output, "inside")
  local name =
    harness.shell({ "sh", "-c", 'unzip -p "$0" .throng-name 2>/dev/null || true', packed })
  harness.equal(name, game:match("[^/]*$"))
end)

harness.test("a link that is added during play is refused too", function()
  local game = harness.folder({ ["game.lua"] = GAME .. ' print("loaded")' })
  local process = harness.start({ "play", game, "--ticks", 1e6 })
  process:wait_for("loaded")
  link(harness.folder({ a = 'print("private")' }) .. "/a", game .. "/a.lua")
  process:wait_for("a.lua: it is a link out of the game")
  harness.lacks(process:output(), "private")
end)

harness.test("t:draw writes in the game's folder, or where it is allowed to", function()
  local outside = harness.folder({ ["diary.png"] = "precious" })
  local game = harness.folder({
    ["game.lua"] = GAME,
    ["tests/draw.lua"] = 'test("draws", function(t) t:draw(args[1]) end)',
  })
  link(outside, game .. "/.out")
  link(outside .. "/diary.png", game .. "/.diary.png")
  link(outside .. "/new.png", game .. "/.dangling.png")
  local up = "../" .. outside:match("[^/]*$")
  for _, path in ipairs({ outside .. "/new.png", up .. "/diary.png", ".out/a.png", ".diary.png" }) do
    local result = harness.run({ "test", game, "--", path })
    harness.contains(result.errors, "tests/draw.lua:1: cannot write " .. path .. ": it is outside")
  end
  for _, path in ipairs({ ".dangling.png", "shot.png" }) do
    harness.equal(harness.run({ "test", game, "--", path }, { directory = outside }).status, 0)
    harness.contains(harness.read(game .. "/" .. path), "PNG")
  end
  harness.equal(harness.shell({ "ls", "-A", outside }), "diary.png")
  harness.equal(harness.read(outside .. "/diary.png"), "precious")
  harness.run({ "test", game, "--allow", outside, "--", outside .. "/new.png" })
  harness.contains(harness.read(outside .. "/new.png"), "PNG")
end)

harness.test("control codes in a game's text do not reach the terminal", function()
  local CODES = [["\27]0;x\7 \194\155 \155 \127 \r é€😀\t\r\n"]]
  local game = harness.folder({
    ["game.lua"] = ([[
      entity "a" { vars = { text = %s }, max_health = 1 }
      state "s" { enter = function() print(%s) error(%s) end }]]):format(CODES, CODES, CODES),
    ["tests/\27[2J.lua"] = ("test(%s, function() error(%s) end)"):format(CODES, CODES),
  })
  local broken = harness.folder({ ["\27[2J.lua"] = "(", ["a.json"] = '{ "\\u001b": 1 }' })
  for _, words in ipairs({
    { "run", game, "--ticks", 1 },
    { "test", game },
    { "explain", game, "a" },
    { "check", broken },
    { "check", broken .. "/\27[2J" },
  }) do
    local result = harness.run(words)
    local all = (result.output .. result.errors):gsub("é€😀", "")
    assert(not all:find("[%z\1-\8\11-\31\127-\159]"), ("%s gave %q"):format(words[1], all))
  end
  harness.contains(
    harness.run({ "run", game, "--ticks", 1 }).output,
    "\\u001b]0;x\\u0007 \\u009b \\u009b \\u007f \\u000d é€😀\t\n"
  )
end)

harness.test("a replay does not carry its maker's home folder, and still finds the game", function()
  local home, alias, replay = harness.path("/alice"), harness.path(), harness.path()
  harness.write(home .. "/games/g/game.lua", GAME)
  link(home, alias)
  local options = { env = { HOME = alias } }
  harness.run({ "run", alias .. "/games/g", "--ticks", 5, "--record", replay }, options)
  local content = harness.shell({ "sh", "-c", 'tail -n +2 "$0" | zstd -d | tr -d "\\0"', replay })
  harness.contains(content, "~/games/g")
  harness.lacks(content, "alice")
  local again = harness.run({ "replay", replay }, options)
  harness.equal(again.output, "5 ticks played, and all 5 hashes match.\n")
end)

harness.finish()
