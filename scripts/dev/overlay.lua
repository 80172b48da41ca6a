-- The F1 overlay: its keys, and where its parts go. Closed, it measures and draws nothing.
local part = require("world.part")

local HELP = "F1 close    F2 cells    F3 colliders    F4 console    F5 pause    F6 step    F7 slow"
  .. "    F8 rewind (Shift: forward)    F9 mark    Click an entity to inspect it"

---@param session Session
return part(function(session)
  local Panel = require("dev.panel")(session)
  local controls = require("present.controls")(session)
  local inspector = require("dev.inspector")(session)
  local lens = require("present.lens")(session)
  local markings = require("dev.markings")(session)
  local meters = require("dev.meters")(session)
  local prompt = require("dev.prompt")(session)

  local overlay = {}

  local MARGIN, ROWS_A_NOTCH = Panel.MARGIN, 3

  overlay.is_open = false

  local shows_cells, shows_colliders = false, false

  ---@param is_open boolean
  local function show(is_open)
    if is_open ~= overlay.is_open then meters.measure(is_open) end
    overlay.is_open = is_open
    if not is_open then prompt.show(false) end
  end

  --- Each of these opens the overlay too.
  local SWITCHES = {
    f2 = function() shows_cells = not (shows_cells and overlay.is_open) end,
    f3 = function() shows_colliders = not (shows_colliders and overlay.is_open) end,
    [prompt.KEY] = function() prompt.show(not prompt.is_open) end,
  }

  ---@param polled table
  function overlay.handle(polled)
    for _, key in ipairs(polled.keys) do
      if SWITCHES[key] then SWITCHES[key]() end
      if SWITCHES[key] or key == "f1" then show(key ~= "f1" or not overlay.is_open) end
    end
    if not overlay.is_open then return end
    if prompt.is_open then prompt.type(polled) end
    if polled.clicks[1] == "left" then inspector.pick(controls.pointer()) end
    inspector.scroll(-polled.wheel * ROWS_A_NOTCH)
  end

  function overlay.draw_markings()
    if not overlay.is_open then return end
    lens.use_space("world")
    if shows_cells then markings.draw_cells() end
    if shows_colliders then markings.draw_colliders() end
    local slot = inspector.slot()
    if slot then markings.draw_collider(slot, 0xffffff, 3) end
  end

  ---@param width number
  ---@param height number
  ---@return number bottom of the space that it leaves for toasts
  function overlay.draw_panels(width, height)
    if not overlay.is_open then return height end
    local help, figures = Panel.new(width), meters.panel()
    help:add({ HELP }, Panel.DIM)
    help:draw(0, height - help.height)
    figures:draw(MARGIN, MARGIN)
    local left, bottom = figures.width + 2 * MARGIN, height - help.height
    if shows_colliders then markings.legend():draw(left, MARGIN) end
    if prompt.is_open then
      local typing = prompt.panel(width - left - MARGIN)
      bottom = bottom - typing.height - MARGIN
      typing:draw(left, bottom)
    end
    local fields = inspector.panel(math.min(bottom - 2 * MARGIN, height * 0.62))
    if fields then fields:draw(width - fields.width - MARGIN, MARGIN) end
    return bottom
  end

  return overlay
end)
