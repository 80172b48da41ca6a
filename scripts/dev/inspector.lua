-- The entity that was clicked: its fields, and where each came from.
local C = require("native")
local origins = require("defs.origins")
local part = require("world.part")
local tables = require("util.tables")

local LIVE = { "x", "y", "vx", "vy", "health", "shielding", "phase", "target", "owner" }

---@param name string
---@param value any
---@return string
local function shown(name, value)
  if type(value) ~= "number" then return origins.show(value) end
  return (name == "color" and "0x%06x" or "%.6g"):format(value)
end

---@param session Session
return part(function(session)
  local Panel = require("dev.panel")(session)
  local camera = require("api.camera")(session)
  local handles = require("world.handles")(session)

  local inspector = {}

  local W = session.world
  local WIDTH, COLUMNS, CLICK_REACH, CHANGED = 530, { 0, 116, 226 }, 12, Panel.BRIGHT

  ---@type Entity?
  local selected = nil
  local scrolled = 0

  ---@return integer? slot
  function inspector.slot() return selected and selected.alive and handles.slot(selected) or nil end

  --- Selects the entity whose centre is nearest, of those under a point of the screen.
  ---@param screen_x number
  ---@param screen_y number
  function inspector.pick(screen_x, screen_y)
    local x, y = camera.to_world(screen_x, screen_y)
    local active, least = C.world_active(W), math.huge
    selected, scrolled = nil, 0
    for position = 0, W.entities.count - 1 do
      local slot = active[position]
      local distance = math.sqrt((W.position[slot].x - x) ^ 2 + (W.position[slot].y - y) ^ 2)
      if distance < least and distance < W.radius[slot] + CLICK_REACH / camera.zoom() then
        selected, least = handles.get(slot), distance
      end
    end
  end

  ---@param rows integer
  function inspector.scroll(rows) scrolled = math.max(scrolled + rows, 0) end

  --- A field's row, with the live value where that is no longer the definition's.
  ---@param entity any
  ---@param profile Profile
  ---@param origin Origin
  ---@return table row
  local function field_row(entity, profile, origin)
    local var = origin.name:match("^vars%.(.*)")
    local name, row = var or origin.name, { origin.name, origin.value, origin.from }
    local defined = (var and profile.values.vars or profile.values)[name]
    if origin.from == "default" then row.color = Panel.DIM end
    if not handles.getters[name] or not var and type(defined) == "table" then return row end
    local value = entity[name]
    if not tables.equal(value, defined) and shown(name, value) ~= origin.value then
      local from = ("set in play; %s from %s"):format(origin.value, origin.from)
      return { origin.name, shown(name, value), from, color = CHANGED }
    end
    return row
  end

  ---@param entity any
  ---@param profile Profile
  ---@return table[] rows what is live, what was set, and then the defaults
  local function rows_of(entity, profile)
    local rows, untouched = {}, {}
    for _, name in ipairs(LIVE) do
      if entity[name] ~= nil then
        table.insert(rows, { name, shown(name, entity[name]), "live" })
      end
    end
    for _, status in ipairs(session.defs.lists.status) do
      local stacks = handles.methods.stacks(entity, status)
      if stacks > 0 then
        table.insert(rows, { status, "×" .. stacks, "a status", color = CHANGED })
      end
    end
    for _, origin in ipairs(tables.extend(origins.list(profile.resolved))) do
      local row = field_row(entity, profile, origin)
      table.insert(row.color == Panel.DIM and untouched or rows, row)
    end
    return tables.extend(rows, untouched)
  end

  ---@param height number the most that it may take
  ---@return Panel?
  function inspector.panel(height)
    local slot = inspector.slot()
    if not slot then return nil end
    local panel, profile = Panel.new(WIDTH, COLUMNS), session.profiles[W.profile[slot]]
    local rows, room = rows_of(selected, profile), math.floor(height / Panel.LINE) - 3
    panel:add_title({ tostring(selected) .. "    " .. profile.kind.where })
    scrolled = math.min(scrolled, math.max(#rows - room, 0))
    for position = scrolled + 1, math.min(scrolled + room, #rows) do
      panel:add(rows[position], rows[position].color)
    end
    local hidden = #rows - room - scrolled
    if hidden > 0 then panel:add({ ("%d more; the wheel scrolls"):format(hidden) }, Panel.TITLE) end
    return panel
  end

  return inspector
end)
