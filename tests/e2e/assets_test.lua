-- Asset files, folders and zips as people have them. The files in sounds/ are 0.3 s at 440 Hz.
local ffi = require("ffi")
local harness = require("tests.e2e.harness")
local pictures = require("tests.e2e.pictures")

local FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"

local function drawing(calls)
  return pictures.GAME .. 'state "s" { draw = function() ' .. calls .. " end }"
end

local function bat_game(files)
  files["game.lua"] = files["game.lua"] or drawing('draw.sprite("bat", 8, 4)')
  return harness.folder(files)
end

local function refusal(game)
  local result = harness.run({ "check", game })
  harness.equal(result.status, 1, "the status, after " .. result.errors)
  return result.errors
end

harness.test("a sprite's field that does not fit its image is reported at its line", function()
  local result = harness.run({
    "check",
    harness.folder({
      ["a.lua"] = 'sprite "a" { frame_width = 8, animations = {\n run = { 1 },\n fly = { 9 } } }',
      ["b.lua"] = 'sprite "b" {\n frame_width = 8,\n frame_height = 99 }',
      ["sprites/a.png"] = pictures.png("rgb", 8),
      ["sprites/b.png"] = pictures.png("rgb", 8),
    }),
  })
  harness.contains(result.errors, 'a.lua:3: a frame of animation "fly"')
  harness.contains(result.errors, "b.lua:3: the number of frames")
end)

harness.test("sheets by grid, and by Aseprite's array and hash, show their tags' frames", function()
  local frame = '{ "frame": { "x": %d, "y": 0, "w": 8, "h": 8 }, "duration": 100 }'
  local a, b, c = frame:format(0), frame:format(8), frame:format(16)
  local sheet = '{ "frames": %s, "meta": { "frameTags": [{ "name": "fly", "from": 1, "to": 2 }] } }'
  local files = {
    ["game.lua"] = drawing([[for row, name in ipairs({ "grid", "array", "hash" }) do
      draw.sprite(name, 4, row * 8 - 4, { animation = "fly", time = 0.05 })
      draw.sprite(name, 12, row * 8 - 4, { animation = "fly", time = 0.15 }) end]]),
    ["grid.lua"] = 'sprite "grid" { frame_width = 8, animations = { fly = { 2, 3 } } }',
    ["sprites/array.json"] = sheet:format(("[%s, %s, %s]"):format(a, b, c)),
    ["sprites/hash.JSON"] = "\239\187\191"
      .. sheet:format(('{ "walk": %s,\r\n"fly 1": %s, "fly 0": %s }'):format(a, b, c)),
  }
  for _, name in ipairs({ "grid", "array", "hash" }) do
    files["sprites/" .. name .. ".png"] = pictures.png("rgb", 8)
  end
  pictures.expect(harness.folder(files), "gb/gb/gb")
end)

harness.test("more art than fits one atlas page", function()
  local files, calls = {}, {}
  for index, letter in ("rgb"):gmatch("()(.)") do
    files[("sprites/%s.png"):format(letter)] = pictures.png(letter, 1100)
    calls[index] = ('draw.sprite("%s", %d, 4, { scale = 8 / 1100 })'):format(letter, index * 8 - 4)
  end
  files["game.lua"] = drawing(table.concat(calls, " "))
  pictures.expect(harness.folder(files), "rgb")
end)

local function little_endian(value, size) return ffi.string(ffi.new("int64_t[1]", value), size) end

local function wav(rate, size, channels)
  local samples = {}
  for index = 1, 0.3 * rate do
    local level = math.sin(index * 440 * 2 * math.pi / rate) * 2 ^ (8 * size - 2)
    samples[index] = little_endian(level + (size == 1 and 128 or 0), size):rep(channels)
  end
  local data, block = table.concat(samples), size * channels
  local header = {
    "RIFF",
    { 36 + #data, 4 },
    "WAVEfmt ",
    { 16, 4 },
    { 1, 2 },
    { channels, 2 },
    { rate, 4 },
    { rate * block, 4 },
    { block, 2 },
    { 8 * size, 2 },
    "data",
    { #data, 4 },
  }
  for position, field in ipairs(header) do
    header[position] = type(field) == "table" and little_endian(field[1], field[2]) or field
  end
  return table.concat(header) .. data
end

--- The usual length of a wave in a recording's left channel, as hertz.
local function pitch_of(recording)
  local raw = assert(harness.read(recording))
  local samples, waves, last, is_low = ffi.cast("const float *", raw), {}, 0, false
  for frame = 0, math.floor(#raw / 8) - 1 do
    if is_low and samples[2 * frame] > 0.02 then
      waves[#waves + 1], last, is_low = frame - last, frame, false
    end
    is_low = is_low or samples[2 * frame] < -0.02
  end
  table.sort(waves)
  return #waves > 20 and 44100 / waves[math.floor(#waves / 2)] or 0
end

local function calling_once(call)
  return ('%s state "s" { update = function(self) %s end }'):format(
    pictures.GAME,
    "if not self.began then self.began = true " .. call .. " end"
  )
end

local function heard_pitch(path, content, call)
  local recording = harness.path(".raw")
  local game = harness.folder({ ["game.lua"] = calling_once(call), [path] = content })
  local env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = recording }
  local result = harness.run({ "play", game, "--ticks", 30 }, { env = env })
  harness.equal(result.status, 0, result.errors)
  return pitch_of(recording)
end

local function tone(name) return assert(harness.read("tests/fixtures/sounds/tone-" .. name)) end

for _, case in ipairs({
  { "sounds/a.wav", "8 kHz, 8 bits", wav(8000, 1, 1) },
  { "sounds/a.WAV", "96 kHz, 24 bits, stereo", wav(96000, 3, 2) },
  { "sounds/a.ogg", "8 kHz", tone("8000.ogg") },
  { "sounds/a.mp3", "48 kHz, stereo", tone("48000.mp3") },
  { "music/a.wav", "11 kHz", wav(11025, 2, 1) },
  { "music/a.OGG", "48 kHz, stereo", tone("48000.ogg") },
  { "music/a.Mp3", "22 kHz", tone("22050.mp3") },
}) do
  harness.test(("%s at %s is heard at its own pitch"):format(case[1], case[2]), function()
    local hertz = heard_pitch(
      case[1],
      case[3],
      case[1]:find("^music") and 'music.play("a", 0)' or 'sound.play("a")'
    )
    assert(math.abs(hertz - 440) < 10, ("it was heard at %d Hz"):format(hertz))
  end)
end

harness.test("a game's first sound, added during play, is heard", function()
  local recording = harness.path(".raw")
  local game =
    harness.folder({ ["game.lua"] = calling_once('print("ready")'), ["sounds/x.txt"] = "" })
  local env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = recording }
  local process = harness.start({ "play", game, "--ticks", 3600 }, { env = env })
  process:wait_for("ready")
  harness.write(game .. "/sounds/a.wav", wav(8000, 1, 1))
  harness.edit(game .. "/game.lua", "if not", 'sound.play("a") if not')
  local function is_heard() return harness.read(recording) and pitch_of(recording) > 0 end
  assert(harness.wait_until(is_heard), "it is not heard")
end)

harness.test("a game's own font draws UTF-8 text, letter by letter", function()
  local function shot(text, font)
    local call = ('draw.text("%s", 0, 0, { font = %s })'):format(text, font)
    return pictures.screenshot(
      harness.folder({ ["game.lua"] = drawing(call), ["fonts/Écrit.TTF"] = harness.read(FONT) })
    )
  end
  local own = shot("éΩж", '"Écrit"')
  assert(own ~= shot("éΩж", "nil"), "the font made no difference")
  assert(own ~= shot("éΩщ", '"Écrit"'), "two Cyrillic letters look the same")
end)

local function awkward_game()
  return bat_game({
    ["game.lua"] = drawing('draw.sprite(require("mes ennemis.bête"), 8, 4)'),
    ["mes ennemis/bête.LUA"] = 'return "vol de nuit/chauve-souris à 100%"',
    ["Sprites/vol de nuit/chauve-souris à 100%.PNG"] = pictures.png("rg", 8),
    ["Sprites/Thumbs.db"] = "junk",
    ["__MACOSX/._game.lua"] = "\0\5",
  })
end

harness.test(
  "spaces, accents and capitals work in a folder, its zip, and a zip with it on top",
  function()
    local parent = harness.folder()
    harness.shell({ "mv", awkward_game(), parent .. "/Mon jeu d'été" })
    pictures.expect(parent .. "/Mon jeu d'été/", "rg")
    pictures.expect(harness.zip(parent .. "/Mon jeu d'été"), "rg")
    pictures.expect(harness.zip(parent, "Mon jeu d'été"), "rg")
  end
)

harness.test("Bat.png is not bat, in a folder or in a zip", function()
  local game = bat_game({
    ["game.lua"] = 'entity "e" { sprite = "bat" }',
    ["sprites/Bat.png"] = pictures.png("r", 1),
  })
  harness.contains(refusal(game), 'there is no sprite "bat"; did you mean "Bat"?')
  harness.equal(refusal(harness.zip(game)), refusal(game))
end)

harness.test("Bat.png and bat.png side by side stay apart, in a folder or in a zip", function()
  local game = bat_game({
    ["game.lua"] = drawing('draw.sprite("Bat", 4, 4) draw.sprite("bat", 12, 4)'),
    ["sprites/Bat.png"] = pictures.png("r", 8),
    ["sprites/bat.png"] = pictures.png("g", 8),
  })
  pictures.expect(game, "rg")
  pictures.expect(harness.zip(game), "rg")
end)

harness.test("linked folders and files work, and a loop of links is named", function()
  local game, link = bat_game({ [".art/bat.png"] = pictures.png("rg", 8) }), harness.path()
  local art = game .. "/.art"
  harness.shell({ "ln", "-s", art, game .. "/sprites" })
  harness.shell({ "mv", game .. "/game.lua", art .. "/kept.txt" })
  harness.shell({ "ln", "-s", art .. "/kept.txt", game .. "/game.lua" })
  harness.shell({ "ln", "-s", game, link })
  pictures.expect(link, "rg")
  harness.shell({ "ln", "-s", game, art .. "/up" })
  harness.shell({ "ln", "-s", game, art .. "/up too" })
  harness.contains(refusal(game), "is there a link to a folder above?")
end)

--- The environment of a locale that has only a decimal comma.
local function comma_locale()
  local folder = harness.folder({
    letters = "<code_set_name> ASCII\n<escape_char> /\nCHARMAP\n<U0000>..<U007F> /x00\nEND CHARMAP\n",
    comma = 'LC_NUMERIC\ndecimal_point ","\nthousands_sep ""\ngrouping -1\nEND LC_NUMERIC\n',
  })
  -- It reports the categories that are left out, and makes the locale all the same.
  harness.run(
    { "-c", "-f", "./letters", "-i", "./comma", "./xx_XX" },
    { program = "localedef", directory = folder }
  )
  local env = { LOCPATH = folder, LC_ALL = "", LANG = "C", LC_NUMERIC = "xx_XX" }
  harness.equal(harness.run({ "%.1f", 2 }, { program = "printf", env = env }).output, "2,0")
  return env
end

harness.test("a decimal-comma locale changes no number, even with a window open", function()
  local game = harness.folder({
    ["a.json"] = '{ "entities": { "e": { "speed": 1.5 } } }',
    ["maps/a.tmx"] = [[<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
      <objectgroup><object class="e" x="2.25"/></objectgroup></map>]],
    ["game.lua"] = [[state "s" { simulates = true, update = function()
      map.load("a")
      print("seen", world:first("e").speed, world:first("e").x, ("%.1f"):format(tonumber("0.5")))
    end }]],
  })
  local process = harness.start({ "play", game }, { window = true, env = comma_locale() })
  harness.equal(process:wait_for("seen"), "\t1.5\t2.25\t0.5")
  harness.edit(game .. "/a.json", "1.5", "3.5")
  harness.equal(process:wait_for("seen\t3.5"), "\t2.25\t0.5")
end)

harness.test(
  "check names every missing and damaged asset, and the game plays without the damaged",
  function()
    local files = {
      ["sprites/bat.png"] = pictures.png("rg", 8):sub(1, 50),
      ["sprites/photo.jpg"] = "\255\216\255 no more",
      ["sprites/empty.png"] = "",
      ["sounds/a.wav"] = wav(8000, 1, 1):sub(1, 30),
      ["sounds/b.mp3"] = "not a sound",
      ["music/c.ogg"] = tone("8000.ogg"):sub(1, 100),
      ["fonts/d.ttf"] = "not a font",
    }
    local game = bat_game(files)
    local checked, played = refusal(game), harness.run({ "play", game, "--ticks", 2 })
    files["game.lua"] = nil
    for path in pairs(files) do
      harness.contains(checked, path .. ": cannot load it")
      harness.contains(played.errors, path .. ": cannot load it")
    end
    harness.contains(played.output, '"ticks":2')
    harness.write(game .. "/more.lua", 'weapon "w" { sprite = "sword", sound = "clang" }')
    harness.contains(refusal(game), 'there is no sprite "sword"')
    harness.contains(refusal(game), 'there is no sound "clang"')
  end
)

harness.test("files past the limits are refused from their size or header alone", function()
  local png = pictures.png("r", 1)
  local game = bat_game({
    ["sprites/wide.png"] = png:sub(1, 16) .. "\0\1\0\0" .. png:sub(21),
    ["sprites/wide_photo.jpg"] = "\255\216\255\192\0\11\8\234\96\234\96\1\1\17\0\255\218\0\8\1\1\0\0\63\0",
    ["deep.json"] = ("["):rep(100000),
    ["deep.lua"] = "return " .. ("{"):rep(100000),
  })
  harness.shell({ "truncate", "-s", "8G", game .. "/sprites/huge.png" })
  harness.shell({ "truncate", "-s", "17M", game .. "/long.lua" })
  local errors = refusal(game)
  for _, message in ipairs({
    "sprites/wide.png: cannot load it: it is larger than 8192 pixels",
    "sprites/wide_photo.jpg: cannot load it: it is larger than 8192 pixels",
    "sprites/huge.png: cannot read it: it is larger than 256 MB",
    "long.lua: cannot read it: it is larger than 16 MB",
    "deep.json:1:",
    "deep.lua:1:",
  }) do
    harness.contains(errors, message)
  end
  harness.contains(refusal(bat_game({ [("a/"):rep(40) .. "b.lua"] = "" })), "more than 32 deep")
end)

harness.finish()
