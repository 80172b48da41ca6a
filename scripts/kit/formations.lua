-- Formations. The leader keeps the list of members; C steers each to its place.
local C = require("native")
local check = require("util.check")
local part = require("world.part")

--- A member's place, for a leader that faces along x.
---@type table<string, fun(rank: integer, count: integer, columns: integer): number, number>
local SHAPES = {
  ring = function(rank, count)
    local angle, radius = 2 * math.pi * (rank - 1) / count, math.max(1, count / (2 * math.pi))
    return C.maths_cos(angle) * radius, C.maths_sin(angle) * radius
  end,
  wedge = function(rank)
    local row = math.floor((math.sqrt(8 * rank + 1) - 1) / 2)
    return -row, rank - row * (row + 1) / 2 - row / 2
  end,
  line = function(rank, _, width)
    local column = rank % width
    return -math.floor(rank / width), math.ceil(column / 2) * (column % 2 == 0 and -1 or 1)
  end,
}

---@param session Session
return part(function(session)
  local columns = require("world.columns")(session)
  local handles = require("world.handles")(session)

  local formations = {}

  local W = session.world
  local MEMBERS, RANK = columns.get("@members"), columns.get("@rank")

  --- Any entity may use these columns.
  formations.columns = { MEMBERS, RANK }

  ---@param leader integer
  ---@param slot integer
  ---@param rank integer
  ---@param x number
  ---@param y number
  local function seat(leader, slot, rank, x, y)
    C.entity_set_leader(W, slot, leader, x, y)
    MEMBERS[leader][rank], RANK[slot] = handles.get(slot), rank
  end

  --- The last member moves up into the gap.
  ---@param slot integer
  local function leave(slot)
    local id, rank = W.leader[slot], RANK[slot]
    if not rank then return end
    local members = W.entities.generation[id.slot] == id.generation and MEMBERS[id.slot]
    RANK[slot] = nil
    if members and members[rank] == handles.get(slot) then
      local last = handles.slot(table.remove(members))
      if last ~= slot then seat(id.slot, last, rank, W.offset[slot].x, W.offset[slot].y) end
    end
    C.entity_set_leader(W, slot, -1, 0, 0)
    C.entity_unset_trait(W, slot, C.TRAIT_formation)
  end

  ---@param leader integer
  ---@param shape string
  local function lead(leader, shape)
    if shape ~= "ring" and C.entity_trait(W, leader, C.TRAIT_face) == C.FACE_NONE then
      C.entity_set_trait(W, leader, C.TRAIT_face, C.FACE_MOTION)
    end
  end

  --- Replaces the leader's formation.
  ---@param leader integer
  ---@param slots integer[]
  ---@param options { shape: string?, spacing: number?, columns: integer? }
  function formations.form(leader, slots, options)
    local shape = options.shape or "ring"
    local place = check.choice(SHAPES, shape, "a formation's shape")
    local spacing =
      check.number(options.spacing or (2.5 * W.radius[slots[1] or leader]), "spacing", 0, 1e6)
    local width = check.integer(options.columns or #slots + 1, "columns", 1, 1e7)
    while MEMBERS[leader] and MEMBERS[leader][1] do
      leave(handles.slot(MEMBERS[leader][#MEMBERS[leader]]))
    end
    MEMBERS[leader] = { shape = shape }
    for _, slot in ipairs(slots) do
      if slot ~= leader and handles.is_alive(slot) then
        leave(slot)
        local rank = #MEMBERS[leader] + 1
        local x, y = place(rank, #slots, width)
        seat(leader, slot, rank, x * spacing, y * spacing)
        C.entity_set_trait(W, slot, C.TRAIT_formation, 1)
      end
    end
    lead(leader, shape)
  end

  ---@param leader integer
  ---@return Entity[]
  function formations.members(leader)
    local living = {}
    for _, member in ipairs(MEMBERS[leader] or {}) do
      if member.alive then table.insert(living, member) end
    end
    return living
  end

  ---@param slot integer of a leader that has died
  local function promote(slot)
    local members = MEMBERS[slot]
    local heir = formations.members(slot)[1]
    if heir then
      local leader = handles.slot(heir)
      leave(leader)
      if not MEMBERS[leader] then
        MEMBERS[leader] = members
        for _, member in ipairs(members) do
          local offset = W.offset[handles.slot(member)]
          C.entity_set_leader(W, handles.slot(member), leader, offset.x, offset.y)
        end
        lead(leader, members.shape)
      end
    end
    MEMBERS[slot] = nil
  end

  --- Closes the ranks after this tick's deaths.
  function formations.mend()
    for position = 0, W.dead_count - 1 do
      local slot = W.dead[position]
      if RANK[slot] then leave(slot) end
      if MEMBERS[slot] then promote(slot) end
    end
  end

  return formations
end)
