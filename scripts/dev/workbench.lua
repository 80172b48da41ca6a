-- Drives the frame loop for an author: reloads, the keys that hold time, and the overlay.
local C = require("native")
local Panel = require("dev.panel")
local banners = require("dev.banners")
local controls = require("present.controls")
local draw = require("api.draw")
local jit_watch = require("dev.jit_watch")
local meters = require("dev.meters")
local overlay = require("dev.overlay")
local screen = require("api.screen")
local timeline = require("dev.timeline")

local workbench = {}

local SCRUB_TICKS_A_FRAME = 3
local STATUS = { size = 15, color = 0xffe27a, align = "center" }

function workbench.start()
  timeline.start()
  jit_watch.start()
end

---@param files Files
---@param changed table<string, boolean>?
function workbench.reload(files, changed)
  banners.files = files
  timeline.reload(files, changed)
end

---@param polled table
---@param due integer
---@return integer due how many ticks may run
function workbench.before_ticks(polled, due)
  overlay.handle(polled)
  local scrubs = controls.is_key_down("f8")
  for _, key in ipairs(polled.keys) do
    if timeline.KEYS[key] then timeline.KEYS[key]() end
    scrubs = scrubs or key == "f8"
  end
  if scrubs then
    local is_forward = controls.is_key_down("left_shift") or controls.is_key_down("right_shift")
    timeline.scrub(is_forward and SCRUB_TICKS_A_FRAME or -SCRUB_TICKS_A_FRAME)
  end
  return timeline.allow(due)
end

---@param frame InputFrame
function workbench.tick(frame)
  local started = overlay.is_open and C.clock_seconds()
  timeline.tick(frame)
  if started then meters.note_tick(C.clock_seconds() - started) end
end

---@param seconds number
function workbench.after_frame(seconds)
  if overlay.is_open then meters.note_frame(seconds) end
end

function workbench.draw()
  local bottom, status = overlay.draw(), timeline.status()
  if status then
    local middle, width = screen.size() / 2, draw.text_width(status, STATUS) + 3 * Panel.MARGIN
    bottom = bottom - 28 - Panel.MARGIN
    draw.rectangle(middle - width / 2, bottom, width, 28, 0x0b0e16, 0.88)
    draw.text(status, middle, bottom + 5, STATUS)
  end
  banners.draw_errors()
  banners.draw_toasts(bottom)
end

return workbench
