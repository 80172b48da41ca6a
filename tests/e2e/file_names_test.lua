-- Files that Throng does not read, or cannot open, and what it says of them.
local harness = require("tests.e2e.harness")
local pictures = require("tests.e2e.pictures")

local UNREAD = {
  "sprites/hero.aseprite",
  "sprites/ui/logo.v2.PSD",
  "sounds/hit.flac",
  "music/theme.mid",
  "fonts/pixel.bmp",
  "fonts/pixel.fnt",
  "maps/land.ldtk",
  "maps/trees.gif",
}

local function game_with(source, files)
  files = files or {}
  files["game.lua"] = source
  for _, path in ipairs(UNREAD) do
    files[path] = "not read"
  end
  return harness.folder(files)
end

local function calling(callback, call)
  return ('%s state "s" { simulates = true, %s = function() %s end }'):format(
    pictures.GAME,
    callback,
    call
  )
end

local HERO =
  "sprites/hero.aseprite: Throng does not read .aseprite files as sprites; export it as a sprite sheet"
local HIT = "sounds/hit.flac: Throng does not read .flac files as sounds; export it as WAV"
local PIXEL = "fonts/pixel.fnt: Throng does not read .fnt files as fonts; use a TTF or OTF font"

-- stylua: ignore
for _, case in ipairs({
  { 'entity "e" { sprite = "hero" }', HERO },
  { 'sprite "hero" { frame_width = 8 }', HERO },
  { 'weapon "w" { sound = "hit" }', HIT },
  { 'game { font = "pixel" }', PIXEL },
  { 'entity "e" {} ' .. calling("enter", 'world:spawn("e", 0, 0).sprite = "hero"'), HERO },
  { calling("draw", 'draw.sprite("hero.aseprite", 0, 0)'), HERO },
  { calling("draw", 'draw.sprite("ui/logo.v2", 0, 0)'), "logo.v2.PSD: Throng does not read .psd files" },
  { calling("draw", 'draw.sprite("maps/trees", 0, 0)'), ".gif files as sprites; export it as PNG or JPEG" },
  { calling("draw", 'draw.text("a", 0, 0, { font = "pixel" })'), PIXEL },
  { calling("enter", 'sound.play("hit")'), HIT },
  { calling("enter", 'music.play("theme")'), "music/theme.mid: Throng does not read .mid files as music" },
  { calling("enter", 'map.load("land")'), ".ldtk files as maps; turn on LDtk's export to Tiled" },
  { calling("enter", 'sound.play("hero")'), 'there is no sound "hero"' },
}) do
  harness.test(case[1]:gsub(".*function%(%) (.*) end }", "%1") .. " is told why not", function()
    local words = { "run", game_with(case[1]), "--ticks", 1, "--screenshot", harness.path(".png") }
    local errors = harness.run(words).errors
    harness.contains(errors, "game.lua:")
    harness.contains(errors, case[2])
  end)
end

local DRAWS_HERO = calling("draw", 'draw.sprite("hero", 4, 4)')

harness.test("such a file is no error beside its export, or when nothing asks for it", function()
  local game = game_with(DRAWS_HERO, { ["sprites/hero.png"] = pictures.png("g", 8) })
  harness.equal(harness.run({ "check", game }).status, 0)
  pictures.expect(game, "g")
end)

harness.test("Windows' download markers are left out of a game, its zip and its pack", function()
  local parent = harness.folder({
    ["game:Zone.Identifier"] = "",
    ["game/game.lua"] = DRAWS_HERO,
    ["game/game.lua:Zone.Identifier"] = "",
    ["game/sprites/hero.png"] = pictures.png("g", 8),
    ["game/sprites/hero.png:Zone.Identifier:$DATA"] = "",
    ["game/sprites/hero.png\239\128\186Zone.Identifier"] = "",
  })
  pictures.expect(harness.zip(parent, "."), "g")
  local packed = harness.run({ "pack", parent .. "/game", "-o", harness.path() })
  harness.contains(packed.output, "Packed 2 files")
end)

local BAD_NAME = ': a name in a game cannot have ":" or "\\" in it; rename it'

harness.test("a name that cannot be opened is given as the cause, in a folder or a zip", function()
  for _, path in ipairs({ "a:b.lua", "a\\b.lua", "sprites/a:b.png", "sprites\\b.png", "a:b/c.lua" }) do
    local game = harness.folder({ ["game.lua"] = "", [path] = "" })
    harness.contains(harness.run({ "check", game }).errors, path .. ": cannot read it" .. BAD_NAME)
    if path:find(":") then
      harness.contains(harness.run({ "check", harness.zip(game, ".") }).errors, BAD_NAME)
    end
  end
  local game = harness.folder({ ["game.lua"] = "", ["notes 12:30.txt"] = "" })
  harness.equal(harness.run({ "check", game }).status, 0)
  harness.contains(
    harness.run({ "pack", game, "-o", harness.path() }).errors,
    "12:30.txt" .. BAD_NAME
  )
end)

harness.finish()
