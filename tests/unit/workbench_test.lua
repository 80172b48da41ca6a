-- The author's keys, where they depend on devices and the clock.
local C = require("native")
local controls = require("present.controls")(session)
local ffi = require("ffi")
local folder = require("files.folder")
local presenter = require("present.presenter")(session)
local run = require("history.run")(session)
local timeline = require("dev.timeline")(session)

ffi.cdef("int SDL_IsTextInputActive(void);")

local now = 100
package.loaded.native = setmetatable({ clock_seconds = function() return now end }, { __index = C })
local workbench = dofile("scripts/dev/workbench.lua")(session)
package.loaded.native = C

local function frame(...)
  workbench.before_ticks({ keys = { ... }, text = "", clicks = {}, wheel = 0 }, 0)
end

local files = folder.with_sources(folder.empty(), { ["game.lua"] = 'state "s" {}' })
assert(not run.start({ name = "g", files = files, args = {}, seed = 1, stored = {} }))
assert(not presenter.open({}))
controls.open()
workbench.start()

test("text input is on only while the console is open", function()
  local seen = ""
  for _, key in ipairs({ "f1", "f4", "f4", "f4", "escape", "f4", "f1" }) do
    frame(key)
    seen = seen .. C.SDL_IsTextInputActive()
  end
  assert(seen == "0101010", seen)
end)

test("a held F8 rewinds as fast on any display", function()
  local is_key_down, scrub, moved = controls.is_key_down, timeline.scrub, {}
  function controls.is_key_down(name) return name == "f8" end
  for _, hertz in ipairs({ 60, 75, 144, 360 }) do
    moved[hertz] = 0
    function timeline.scrub(ticks) moved[hertz] = moved[hertz] + ticks end
    for _ = 1, hertz do
      now = now + 1 / hertz
      frame()
    end
  end
  controls.is_key_down, timeline.scrub = is_key_down, scrub
  for hertz, ticks in pairs(moved) do
    assert(math.abs(ticks + 180) <= 3, ("%d ticks in a second at %d Hz"):format(ticks, hertz))
  end
end)
