-- One headless fight between two entities or factories, and the keeping of its score.
local C = require("native")
local guard = require("lang.guard")
local maths = require("lang.maths")
local part = require("world.part")
local tables = require("util.tables")

---@class Side
---@field name string
---@field fighters Entity[] it has lost when none of them is alive
---@field factions table<string, boolean>
---@field damage_taken number

local NEAREST, FURTHEST, WIDEST_ANGLE = 130, 170, 0.3
-- The last two bits, which only a game with over 30 factions has a use for.
local BITS, ALL_BITS = { 2 ^ 30, 2 ^ 31 }, 2 ^ 32 - 1

---@param side Side
---@return boolean
local function stands(side)
  local fighters = side.fighters
  while fighters[1] and not fighters[#fighters].alive do
    table.remove(fighters)
  end
  return #fighters > 0
end

---@param session Session
return part(function(session)
  local bits = require("world.bits")(session)
  local events = require("kit.events")(session)
  local factories = require("kit.factories")(session)
  local faults = require("world.faults")(session)
  local handles = require("world.handles")(session)
  local install = require("kit.install")(session)
  local players = require("player.players")(session)
  local random = require("world.random")(session)
  local run = require("history.run")(session)
  local phases = require("kit.phases")(session)

  ---@class Fight
  ---@field sides Side[]
  ---@field side_of table<Entity, integer>
  ---@field placing integer? the side that is being spawned
  ---@field is_forced boolean? whether the sides' own factions have been set aside
  local Fight = {}
  Fight.__index = Fight

  local W = session.world

  ---@param slot integer
  ---@param side integer
  local function force_side(slot, side)
    C.factions_change(W, slot, ALL_BITS, ALL_BITS, false)
    C.factions_change(W, slot, BITS[side], BITS[3 - side], true)
  end

  --- A newcomer is on the side of its owner, or of whoever's steps spawned it, or of its faction, or
  --- else of the half that it appears in.
  ---@param entity Entity
  ---@return integer
  function Fight:side_for(entity)
    local owner = W.owner[handles.slot(entity)]
    local known = self.placing
      or self.side_of[handles.of(owner.slot, owner.generation)]
      or self.side_of[handles.optional(phases.running) or false]
    if known then return known end
    local faction, first, second = entity.faction, self.sides[1].factions, self.sides[2].factions
    if first[faction] ~= second[faction] then return first[faction] and 1 or 2 end
    return entity.x < 0 and 1 or 2
  end

  ---@param entity Entity
  function Fight:enlist(entity)
    local slot, number = handles.slot(entity), self:side_for(entity)
    local side, is_body = self.sides[number], bits.has_flag(slot, C.IS_TANGIBLE)
    local can_fall = is_body and entity.max_health < math.huge
    local is_placed = self.placing and W.owner[slot].generation == 0
    if not (is_placed or can_fall or entity.faction) then return end
    self.side_of[entity] = number
    if is_placed or can_fall then table.insert(side.fighters, entity) end
    if entity.faction and is_body then side.factions[entity.faction] = true end
    if self.is_forced and not entity.pierce then force_side(slot, number) end
  end

  ---@param victim Entity
  ---@param amount number
  ---@param source Entity?
  function Fight:count_damage(victim, amount, source)
    local slot, side = handles.slot(victim), self.side_of[victim]
    -- A blow to a part is reported again for the owner whose health it took.
    local is_part = bits.has_flag(slot, C.SHARES_HEALTH) and W.owner[slot].generation ~= 0
    if side and not is_part and side ~= self.side_of[source] then
      self.sides[side].damage_taken = self.sides[side].damage_taken + amount
    end
  end

  --- Gives every kind hooks that report to this fight.
  function Fight:listen()
    local function enlist(entity) self:enlist(entity) end
    local function count_damage(...) self:count_damage(...) end
    for _, profile in ipairs(session.profiles) do
      local values = profile.values
      values.on_spawn = tables.extend({ enlist }, values.on_spawn or {})
      values.on_damage = tables.extend({ count_damage }, values.on_damage or {})
    end
    install.define()
    C.world_refresh(W)
  end

  ---@return boolean
  function Fight:is_mutual()
    for number, side in ipairs(self.sides) do
      local opponent = self.sides[3 - number].fighters[1]
      for _, fighter in ipairs(opponent and side.fighters or {}) do
        local slot, other = handles.slot(fighter), handles.slot(opponent)
        local there, back = C.factions_relation(W, slot, other), C.factions_relation(W, other, slot)
        if there ~= C.RELATION_ENEMY or back ~= C.RELATION_ENEMY then return false end
      end
    end
    return true
  end

  --- Puts the sides left and right, facing each other. Chance picks which is spawned first.
  function Fight:deploy()
    local first = random.next(2)
    for _, number in ipairs({ first, 3 - first }) do
      local facing = (number - 1) * math.pi + (2 * random.next() - 1) * WIDEST_ANGLE
      local distance = NEAREST + random.next() * (FURTHEST - NEAREST)
      local x, y = -maths.cos(facing) * distance, -maths.sin(facing) * distance
      self.placing = number
      factories.spawn(self.sides[number].name, x, y, -1, { angle = facing })
    end
    self.placing, self.is_forced = nil, not self:is_mutual()
    for entity, side in pairs(self.is_forced and self.side_of or {}) do
      force_side(handles.slot(entity), side)
    end
  end

  --- Fights in the session that has just been started.
  ---@param names string[] the two sides
  ---@param most_ticks integer
  ---@return { winner: integer?, ticks: integer, damage: number[] }
  return function(names, most_ticks)
    local fight = setmetatable({ sides = {}, side_of = {} }, Fight)
    for number, name in ipairs(names) do
      fight.sides[number] = { name = name, fighters = {}, factions = {}, damage_taken = 0 }
    end
    local left, right, ticks = fight.sides[1], fight.sides[2], 0
    fight:listen()
    local fault = session:run(guard.task("throng", "placing the two sides"), Fight.deploy, fight)
    if fault then faults.report(fault) end
    events.settle()
    while ticks < most_ticks and stands(left) and stands(right) and faults.total == 0 do
      run.tick(players.IDLE)
      ticks = ticks + 1
    end
    local winner = stands(left) ~= stands(right) and (stands(left) and 1 or 2) or nil
    return { winner = winner, ticks = ticks, damage = { right.damage_taken, left.damage_taken } }
  end
end)
