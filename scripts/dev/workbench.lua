-- Drives the frame loop for an author: reloads, the keys that hold time, and the overlay.
local C = require("native")
local part = require("world.part")

local SCRUB_TICKS, SCRUBS_A_SECOND, STATUS_HEIGHT = 3, 60, 28

---@param session Session
return part(function(session)
  local Panel = require("dev.panel")(session)
  local banners = require("dev.banners")(session)
  local controls = require("present.controls")(session)
  local draw = require("api.draw")(session)
  local jit_watch = require("dev.jit_watch")(session)
  local meters = require("dev.meters")(session)
  local overlay = require("dev.overlay")(session)
  local prompt = require("dev.prompt")(session)
  local surface = require("dev.surface")(session)
  local timeline = require("dev.timeline")(session)

  local workbench = {}

  local STATUS = { size = 15, color = Panel.BRIGHT, align = "center" }

  local next_scrub = 0

  function workbench.start()
    timeline.start()
    jit_watch.start()
    prompt.start()
  end

  ---@param files Files
  ---@param changed table<string, boolean>?
  function workbench.reload(files, changed)
    banners.files = files
    timeline.reload(files, changed)
  end

  --- By the clock, so that a held key goes no faster on a faster display.
  local function scrub()
    local now = C.clock_seconds()
    if now < next_scrub then return end
    next_scrub = math.max(next_scrub, now - 1 / SCRUBS_A_SECOND) + 1 / SCRUBS_A_SECOND
    local is_forward = controls.is_key_down("left_shift") or controls.is_key_down("right_shift")
    timeline.scrub(is_forward and SCRUB_TICKS or -SCRUB_TICKS)
  end

  ---@param polled table
  ---@param due integer
  ---@return integer due how many ticks may run
  function workbench.before_ticks(polled, due)
    overlay.handle(polled)
    local scrubs = controls.is_key_down("f8")
    for _, key in ipairs(polled.keys) do
      if timeline.KEYS[key] then timeline.KEYS[key]() end
      if key == "f8" then
        scrubs, next_scrub = true, C.clock_seconds()
      end
    end
    if scrubs then scrub() end
    return timeline.allow(due)
  end

  ---@param input Input
  function workbench.tick(input)
    local started = overlay.is_open and C.clock_seconds()
    timeline.tick(input)
    if started then meters.note_tick(C.clock_seconds() - started) end
  end

  ---@param seconds number
  function workbench.after_frame(seconds)
    if overlay.is_open then meters.note_frame(seconds) end
  end

  ---@param width number
  ---@param height number
  local function draw_tools(width, height)
    local bottom, status = overlay.draw_panels(width, height), timeline.status()
    if status then
      local box = draw.text_width(status, STATUS) + 3 * Panel.MARGIN
      bottom = bottom - STATUS_HEIGHT - Panel.MARGIN
      draw.rectangle((width - box) / 2, bottom, box, STATUS_HEIGHT, Panel.BACKGROUND, Panel.OPACITY)
      draw.text(status, width / 2, bottom + 5, STATUS)
    end
    banners.draw_toasts(width, bottom)
  end

  function workbench.draw()
    overlay.draw_markings()
    surface.draw(draw_tools)
    banners.draw_errors()
  end

  return workbench
end)
