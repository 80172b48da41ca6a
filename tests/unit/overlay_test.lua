local draw = require("api.draw")(session)
local folder = require("files.folder")
local hooks = require("world.hooks")(session)
local inspector = require("dev.inspector")(session)
local presenter = require("present.presenter")(session)
local run = require("history.run")(session)
local scene = require("present.scene")(session)
local workbench = require("dev.workbench")(session)

local GAME = [[
faction "romans" {}
tag "soldier" { radius = 20, faction = "romans" }
entity "plain" { tags = { "soldier" }, speed = 7, on_update = function(self) self.angle = self.x end }
entity "closing" { on_update = function(self)
  self.angle = (function() return self.x end)()
end }
entity "lone" { on_update = function(self) self.angle = 1 end }
state "s" { simulates = true, enter = function()
  world:spawn("lone", 0, 900)
  world:spawn("plain", 0, 0).speed = 9
  for index = 1, 999 do world:spawn("plain", index * 50, 99) world:spawn("closing", index * 50, 199) end
end }]]

local function files(source) return folder.with_sources(folder.empty(), { ["game.lua"] = source }) end

local function press(...)
  workbench.before_ticks({ keys = { ... }, text = "", clicks = {}, wheel = 0 }, 0)
end

local function play(ticks)
  for _ = 1, ticks do
    workbench.tick({})
  end
end

--- The text of one frame, with "|" after each piece.
local function shown()
  local text, draw_text = "", draw.text
  function draw.text(piece, ...)
    text = text .. piece .. "|"
    return draw_text(piece, ...)
  end
  scene.draw(1, session.DT, workbench.draw)
  draw.text = draw_text
  return text
end

local function expect(pattern)
  local text = shown()
  assert(text:find(pattern), ("%s is not in %s"):format(pattern, text))
end

assert(not run.start({ name = "g", files = files(GAME), args = {}, seed = 1, stored = {} }))
assert(not presenter.open({}))
workbench.start()

test("closed, it measures and draws nothing", function()
  play(100)
  press("f1", "f1")
  assert(shown() == "" and not hooks.seconds and session.world.stopwatch == nil)
end)

test("it shows time by system and by kind, pools and factions", function()
  press("f3")
  play(31)
  expect("|quadtree||%d+%.%d%d|")
  expect("Lua, by kind|live|ms|.*closing|999|%d+%.%d%d|")
  expect("Lua, by kind|live|ms|.*plain|1000|%d+%.%d%d|")
  expect("|entities|2000|65536|")
  expect("|romans|1000|")
end)

test(
  "it names the hook that the JIT gave up on while it was closed, until that is edited",
  function()
    expect('Not compiled by the JIT||1|on_update of "closing"|    at game.lua:5|')
    workbench.reload(files((GAME:gsub("%(function%(%) return self.x end%)%(%)", "self.x"))))
    play(2000)
    assert(not shown():find("Not compiled"), shown())
  end
)

test("a clicked entity shows its fields, and where each came from", function()
  inspector.pick(645, 355)
  expect('|radius|20|tag "soldier", game.lua:2|')
  expect('|speed|9|set in play; 7 from entity "plain"')
  inspector.pick(100, 100)
  assert(not shown():find("radius"))
end)

test("a line says what is holding time", function()
  press("f1", "f9")
  play(60)
  press("f9", "f7", "f8")
  expect("Paused at tick %d+ .* 0.05 s back .* Slow .* 1.0 s marked|")
end)
