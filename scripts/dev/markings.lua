-- What the overlay draws in the world: the quadtree's cells, and colliders in their factions' colours.
local C = require("native")
local ffi = require("ffi")
local part = require("world.part")

local MOST_CELLS, MOST_COLLIDERS, NO_FACTION = 4096, 20000, 0xb0b4c0
local COLORS = { 0xffd23f, 0x4cc9f0, 0xff5d73, 0x7ae582, 0xc77dff, 0xff9f45, 0x5e8bff, 0xff8ad8 }

---@param faction integer
---@return integer
local function color_of(faction)
  return faction == 0 and NO_FACTION or COLORS[(faction - 1) % #COLORS + 1]
end

---@param session Session
return part(function(session)
  local Panel = require("dev.panel")(session)
  local camera = require("api.camera")(session)
  local draw = require("api.draw")(session)
  local handles = require("world.handles")(session)

  local markings = {}

  local W = session.world

  ---@type any
  local boxes = nil

  function markings.draw_cells()
    boxes = boxes or ffi.new("Box[?]", MOST_CELLS)
    for index = 0, C.query_leaves(W, boxes, MOST_CELLS) - 1 do
      local box = boxes[index]
      local width, height = box.right - box.left, box.bottom - box.top
      draw.outline(box.left, box.top, width, height, 0x8cf5e4, 0.7, 1 / camera.zoom())
    end
  end

  ---@param slot integer
  ---@return number reach how far its outline goes from its position along either axis, or 0 if it has none
  local function outline_reach(slot)
    local corners, reach = W.outline[slot].corners, 0
    for index = 0, 3 do
      reach = math.max(reach, math.abs(corners[index].x), math.abs(corners[index].y))
    end
    return reach
  end

  ---@param slot integer
  ---@param color integer
  ---@param thickness number
  local function draw_outline(slot, color, thickness)
    local at, corners = W.position[slot], W.outline[slot].corners
    for index = 0, 3 do
      local from, to = corners[index], corners[(index + 1) % 4]
      draw.line(at.x + from.x, at.y + from.y, at.x + to.x, at.y + to.y, color, 1, thickness)
    end
  end

  ---@param slot integer
  ---@param color integer
  ---@param thickness number on the screen
  function markings.draw_collider(slot, color, thickness)
    local at, width = W.position[slot], C.entity_trait(W, slot, C.TRAIT_width)
    thickness = thickness / camera.zoom()
    if outline_reach(slot) > 0 then return draw_outline(slot, color, thickness) end
    if width == 0 then return draw.ring(at.x, at.y, W.radius[slot], color, 1, thickness) end
    local height = C.entity_trait(W, slot, C.TRAIT_height)
    draw.outline(at.x - width / 2, at.y - height / 2, width, height, color, 1, thickness)
  end

  ---@param visit fun(slot: integer, faction: integer)
  local function each_living(visit)
    local active = C.world_active(W)
    for position = 0, W.entities.count - 1 do
      local slot = active[position]
      if handles.is_alive(slot) then visit(slot, C.entity_trait(W, slot, C.TRAIT_faction)) end
    end
  end

  function markings.draw_colliders()
    local left, top, right, bottom = camera.bounds()
    local drawn = 0
    each_living(function(slot, faction)
      local width = C.entity_trait(W, slot, C.TRAIT_width)
      local side = width > 0 and math.max(width, C.entity_trait(W, slot, C.TRAIT_height)) or 0
      local at, reach = W.position[slot], math.max(W.radius[slot], side / 2, outline_reach(slot))
      if at.x + reach < left or at.x - reach > right then return end
      if at.y + reach < top or at.y - reach > bottom or drawn == MOST_COLLIDERS then return end
      drawn = drawn + 1
      markings.draw_collider(slot, color_of(faction), 1.5)
    end)
  end

  --- The key to the colliders' colours.
  ---@return Panel
  function markings.legend()
    local panel, counts = Panel.new(160, { 0, -1 }), {}
    each_living(function(_, faction) counts[faction] = (counts[faction] or 0) + 1 end)
    panel:add_title({ "Factions", "live" })
    for faction = 0, #session.defs.lists.faction do
      local name = session.defs.lists.faction[faction] or "(none)"
      if counts[faction] then panel:add({ name, tostring(counts[faction]) }, color_of(faction)) end
    end
    return panel
  end

  return markings
end)
