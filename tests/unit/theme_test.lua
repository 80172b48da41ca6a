local folder = require("files.folder")
local run = require("history.run")(session)
local theme = require("player.theme")(session)
local themes = require("player.themes")(session)

local function files(source) return folder.with_sources(folder.empty(), { ["game.lua"] = source }) end

local function start(source)
  assert(not run.start({ name = "g", files = files(source), args = {}, seed = 1, stored = {} }))
end

test("a file's theme follows its edits, but not a refused one", function()
  start("ui.theme { accent = 1 }")
  assert(theme.accent == 1)
  assert(run.reload(files("ui.theme { accent = 2 }")) and theme.accent == 2)
  assert(not run.reload(files("ui.theme { accent = 3 } error('no')")) and theme.accent == 2)
  assert(run.reload(files("game {}")) and theme.accent == themes.DEFAULT.accent)
end)

test("a theme that a state set outlasts a reload, but not the game", function()
  local source = 'state "s" { enter = function() ui.theme { accent = 4 } end }'
  start(source)
  assert(run.reload(files(source .. " game {}")) and theme.accent == 4)
  start("game {}")
  assert(theme.accent == themes.DEFAULT.accent)
end)
