-- Edits during play, as editors really save them.
local harness = require("tests.e2e.harness")

local GAME = [[
print("loaded")
game { width = 96, height = 96 }
state "s" {
  simulates = true,
  update = function(self)
    local value = require("value")
    if value ~= self.value then print("value " .. value) end
    self.value = value
  end,
  draw = function() print("frame") end,
}]]

local function play(folder, ...)
  return harness.start({ "play", folder, "--ticks", 1e6, "--threads", 1, ... })
end

local function start()
  local folder =
    harness.folder({ ["game.lua"] = GAME, ["value.lua"] = "return 1", ["other.lua"] = "--" })
  local game = play(folder)
  harness.equal(game:wait_for("value "), "1")
  return game, folder .. "/value.lua", folder
end

local function loads(game) return select(2, game:output():gsub("loaded", "")) end

--- The watcher looks between frames. The second of these frames starts after the call does.
local function let_it_look(game)
  game:wait_for_next("frame")
  game:wait_for("frame")
end

harness.test("a save by rename loads", function()
  local game, path = start()
  harness.write(path .. ".tmp", "return 2")
  os.rename(path .. ".tmp", path)
  harness.equal(game:wait_for("value "), "2")
  os.rename(path, path .. "~")
  harness.sleep(0.05)
  harness.write(path, "return 3")
  game:wait_for("value 3")
end)

harness.test("of many saves in a second, the last loads", function()
  local game, path = start()
  for round = 1, 5 do
    for value = 100 * round, 100 * round + 20 do
      harness.write(path, "return " .. value)
      harness.sleep(0.001 * (value % 4))
    end
    game:wait_for("value " .. 100 * round + 20)
  end
  harness.equal(game:stop().status, 0)
end)

harness.test("a file that is truncated keeps its content until it is written", function()
  local game, path, folder = start()
  harness.write(path, "")
  let_it_look(game)
  -- This reload proves that the folder was read while the file was empty.
  harness.write(folder .. "/other.lua", 'print("other file")')
  game:wait_for("other file")
  let_it_look(game)
  harness.write(path, "return 2")
  game:wait_for("value 2")
  harness.equal(select(2, game:output():gsub("value ", "")), 2, "the values seen")
  harness.equal(loads(game), 3)
  harness.equal(game:stop().status, 0)
end)

harness.test("swap and backup files are ignored", function()
  local game, path, folder = start()
  for name in (".value.lua.swp value.lua~ #value.lua# .#value.lua value.lua.bak 4913"):gmatch("%S+") do
    harness.write(folder .. "/" .. name, "not Lua")
  end
  let_it_look(game)
  harness.write(path, "return 2")
  game:wait_for("value 2")
  harness.equal(loads(game), 2)
  harness.equal(game:stop().status, 0)
end)

harness.test("the game plays on through an error, a new file and a deleted one", function()
  local game, path, folder = start()
  harness.write(path, "\nreturn +")
  game:wait_for("value.lua:2: ")
  harness.write(folder .. "/más/other file.lua", "return 5")
  harness.write(path, 'return require("más/other file")')
  game:wait_for("value 5")
  os.remove(folder .. "/más/other file.lua")
  harness.contains(game:wait_for("value.lua:1: "), "module")
end)

harness.test("1,000 reloads leave the process's memory flat", function()
  local folder = harness.folder({
    ["tests/reloads.lua"] = [[test("reloads", function(t)
      t:start()
      for round = 1, math.huge do
        t:write("more.lua", ('entity "more" { speed = %d }'):format(round))
        assert(t:reload())
        t:ticks(1)
        print("round " .. round)
      end
    end)]],
  }, "tests/scenes/kit")
  local env = { ASAN_OPTIONS = "quarantine_size_mb=4" }
  local game = harness.start({ "test", folder, "--threads", 1, "--", 5 }, { env = env })
  game:wait_for("round 200")
  local early = game:megabytes()
  game:wait_for("round 1000")
  local late = game:megabytes()
  assert(late < early + 4, ("it grew from %.1f to %.1f MB"):format(early, late))
end)

--- The screen after `path` has had each of these contents in turn, the first from the start.
local function screen_after(drawing, path, ...)
  local folder, screenshot =
    harness.folder({
      ["game.lua"] = ([[print("loaded") game { width = 320, height = 180 } entity "crate" {}
      state "s" { simulates = true, %s, draw_world = function() print("drawn") end }]]):format(drawing),
      [path] = ...,
    }), harness.path(".png")
  local game = play(folder, "--screenshot", screenshot)
  game:wait_for("drawn")
  for position = 2, select("#", ...) do
    harness.write(folder .. "/" .. path, (select(position, ...)))
    game:wait_for("loaded")
    game:wait_for("drawn")
  end
  game:stop()
  return assert(harness.read(screenshot), game:output())
end

--- Each run ends with the same toast, so only the asset can make their screens differ.
local function check_seen(drawing, path, before, after)
  local edited = screen_after(drawing, path, before, after)
  assert(edited == screen_after(drawing, path, after .. "\n", after), "it shows the old file")
  assert(edited ~= screen_after(drawing, path, after, before), "it shows neither")
end

local function file(path) return (assert(harness.read(path), path)) end

harness.test("a changed PNG is seen", function()
  local sprites = "content/template/sprites/"
  local drawing = 'draw = function() draw.sprite("a", 60, 40) end'
  check_seen(drawing, "sprites/a.png", file(sprites .. "hero.png"), file(sprites .. "slime.png"))
end)

harness.test("a changed font is seen", function()
  local fonts = "/usr/share/fonts/truetype/dejavu/DejaVu"
  local drawing = 'draw = function() draw.text("Throng", 8, 8, { font = "a" }) end'
  check_seen(drawing, "fonts/a.ttf", file(fonts .. "Sans.ttf"), file(fonts .. "SansMono.ttf"))
end)

harness.test("a changed map is seen", function()
  local map =
    [[{"type": "map", "orientation": "orthogonal", "width": 4, "height": 4, "tilewidth": 16,
    "tileheight": 16, "tilesets": [], "layers": [{"type": "objectgroup", "name": "things",
    "objects": [{"id": 1, "type": "crate", "x": %d, "y": 0}]}]}]]
  check_seen('enter = function() map.load("a") end', "maps/a.tmj", map:format(0), map:format(40))
end)

harness.test("an error is on the screen until it is fixed", function()
  local function after(...) return screen_after("vars = {}", "x.lua", "", ...) end
  local never_broken = after("--")
  assert(after("--", "oops") ~= never_broken, "the error is not shown")
  assert(after("oops", "--") == never_broken, "the error is still shown")
end)

harness.test("a changed sound is heard", function()
  local loud, heard = file("content/template/sounds/hit.wav"), harness.path()
  local samples = loud:find("data", 1, true) + 8
  local folder = harness.folder({
    ["game.lua"] = [[game { width = 96, height = 96 }
      state "s" { simulates = true, update = function()
        if world.tick % 10 == 0 then sound.play("a") print("played") end
      end }]],
    ["sounds/a.wav"] = loud:sub(1, samples - 1) .. ("\0"):rep(#loud - samples + 1),
  })
  local env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = heard }
  local game = harness.start({ "play", folder, "--ticks", 1e6 }, { env = env })
  local function is_heard() return (harness.read(heard) or ""):find("%Z") end
  game:wait_for("played")
  local HALF_A_SECOND = 22050 * 8
  local size = #(harness.read(heard) or "") + HALF_A_SECOND
  assert(harness.wait_until(function() return #(harness.read(heard) or "") >= size end))
  assert(not is_heard(), "silence is heard")
  harness.write(folder .. "/sounds/a.wav", loud)
  assert(harness.wait_until(is_heard), "the new sound is not heard")
end)

harness.finish()
