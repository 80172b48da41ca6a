-- Spawns by name: one entity, or a factory's group.
local C = require("native")
local check = require("util.check")
local guard = require("lang.guard")
local maths = require("lang.maths")
local part = require("world.part")
local tables = require("util.tables")

local TAU, FAR = 2 * math.pi, C.FAR
local POINT = { shape = "point" }

---@param session Session
return part(function(session)
  local formations = require("kit.formations")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local queries = require("world.queries")(session)
  local random = require("world.random")(session)
  local spawning = require("kit.spawning")(session)

  local factories = {}

  local W = session.world

  --- Readies a factory's definition for spawning.
  ---@param factory table
  function factories.compile(factory)
    factory.tasks, factory.spawned = {}, hooks.chain(factory.on_spawn)
    factory.choices, factory.weapons =
      tables.sorted_keys(factory.entity or {}), tables.sorted_keys(factory.weapon or {})
  end

  ---@param name string
  ---@return number
  local function cost_of(name)
    return session.defs.kinds[name] and session.defs.kinds[name].cost or 1
  end

  --- Picks by weight. With a budget, only among what it can afford.
  ---@param names string[]
  ---@param weights table<string, number>
  ---@param budget number?
  ---@return string?
  local function pick(names, weights, budget)
    local total, last = 0, nil
    for _, name in ipairs(names) do
      if weights[name] > 0 and (not budget or cost_of(name) <= budget) then
        total, last = total + weights[name], name
      end
    end
    local roll = last and weights[last] < total and random.next() * total
    for _, name in ipairs(roll and names or {}) do
      roll = roll - ((not budget or cost_of(name) <= budget) and weights[name] or 0)
      if roll < 0 then return name end
    end
    return last
  end

  ---@param x number
  ---@param y number
  ---@param distance number
  ---@return number
  ---@return number
  local function in_any_direction(x, y, distance)
    local angle = random.next() * TAU
    return x + maths.cos(angle) * distance, y + maths.sin(angle) * distance
  end

  ---@type table<string, fun(place: table, x: number, y: number, share: number): number, number>
  local SHAPES = {
    point = function(_, x, y) return x, y end,
    circle = function(place, x, y)
      return in_any_direction(x, y, place.radius * math.sqrt(random.next()))
    end,
    ring = function(place, x, y, share)
      local angle = place.phase + share * TAU
      return x + maths.cos(angle) * place.radius, y + maths.sin(angle) * place.radius
    end,
    line = function(place, x, y, share)
      return x + (share - 0.5) * place.width, y + (share - 0.5) * place.height
    end,
    box = function(place, x, y)
      return x + (random.next() - 0.5) * place.width, y + (random.next() - 0.5) * place.height
    end,
  }

  --- A function that gives each member's position.
  ---@param written table|function|nil
  ---@param x number
  ---@param y number
  ---@param count integer
  ---@return fun(index: integer): number, number
  local function places(written, x, y, count)
    if type(written) == "function" then
      return function(index)
        local at_x, at_y = written(x, y, index)
        return check.number(at_x, "the x that `place` returns"),
          check.number(at_y, "the y that `place` returns")
      end
    end
    local place = tables.assign(
      { radius = 10 * math.sqrt(count - 1), width = 0, height = 0, phase = random.next() * TAU },
      written
    )
    local anchor = place.around and queries.first(place.around)
    if anchor then
      x, y = W.position[anchor].x, W.position[anchor].y
    end
    if place.distance then
      x, y = in_any_direction(x, y, place.distance)
    end
    local shape = SHAPES[place.shape or (place.width + place.height > 0 and "box" or "circle")]
    return function(index)
      local at_x, at_y = shape(place, x, y, (index - 0.5) / count)
      return math.max(-FAR, math.min(at_x, FAR)), math.max(-FAR, math.min(at_y, FAR))
    end
  end

  ---@param factory table
  ---@param overrides table
  ---@return string[] names
  local function roster(factory, overrides)
    local names, budget = {}, overrides.budget or not overrides.count and factory.budget or nil
    local count = budget and math.huge
      or check.integer(overrides.count or factory.count, "count", 0, C.MAX_CAPACITY)
    -- One more than fits, so that a full world is reported.
    count = math.min(count, W.entities.capacity - W.entities.count + 1)
    budget = budget and check.number(budget, "budget", 0)
    while #names < count do
      local name = pick(factory.choices, factory.entity, budget)
      if not name then break end
      names[#names + 1], budget = name, budget and budget - cost_of(name)
    end
    if factory.formation and factory.formation.leader then
      table.insert(names, 1, factory.formation.leader)
    end
    return names
  end

  ---@param factory table
  ---@param slots integer[]
  local function march(factory, slots)
    local leader = slots[1]
    formations.form(leader, table.move(slots, 2, #slots, 1, {}), factory.formation)
    for _, member in ipairs(formations.members(leader)) do
      local slot = handles.slot(member)
      C.entity_set_live(W, slot, C.LIVE_x, W.position[leader].x + W.offset[slot].x)
      C.entity_set_live(W, slot, C.LIVE_y, W.position[leader].y + W.offset[slot].y)
    end
  end

  ---@param factory table
  ---@param x number
  ---@param y number
  ---@param owner integer
  ---@param overrides table
  ---@return integer[] slots
  local function spawn_group(factory, x, y, owner, overrides)
    local names, slots = roster(factory, overrides), {}
    local fields = tables.assign(tables.assign({}, factory.set), overrides)
    fields.count, fields.budget = nil, nil
    local place = places(factory.place or factory.formation and POINT, x, y, math.max(#names, 1))
    local chosen_weapon = fields.weapon
    for index, name in ipairs(names) do
      guard.allow_interrupt()
      local at_x, at_y = place(index)
      fields.weapon = chosen_weapon or pick(factory.weapons, factory.weapon)
      local kind = session.defs.kinds[name]
      local made = kind and { spawning.spawn(kind, at_x, at_y, owner, spawning.own_copy(fields)) }
        or spawn_group(session.defs.factory[name], at_x, at_y, owner, fields)
      if made[1] == -1 or not made[1] and W.entities.count >= W.entities.capacity then break end
      tables.extend(slots, made)
    end
    if factory.formation and slots[1] then march(factory, slots) end
    for _, slot in ipairs(factory.spawned and slots or {}) do
      hooks.run(slot, hooks.task(factory, "on_spawn"), factory.spawned, handles.get(slot))
    end
    return slots
  end

  --- An entity, or nil if the world is full; or for a factory the list of what it spawned.
  ---@param name any
  ---@param x any
  ---@param y any
  ---@param owner integer
  ---@param overrides any
  ---@return any
  function factories.spawn(name, x, y, owner, overrides)
    check.number(x, "x")
    check.number(y, "y")
    if overrides ~= nil then check.type(overrides, "the overrides", "table") end
    local kind = session.defs.kinds[name]
    if kind then return handles.optional(spawning.spawn(kind, x, y, owner, overrides)) end
    check.known(session.defs.names["entity or factory"], name, "entity or factory")
    local group = spawn_group(session.defs.factory[name], x, y, owner, overrides or {})
    for position, slot in ipairs(group) do
      group[position] = handles.get(slot) --[[@as any]]
    end
    return group
  end

  --- A hook that leaves an entity's `drops`.
  ---@param drops table<string, number>
  ---@return fun(self: Entity)
  function factories.dropper(drops)
    local names = tables.sorted_keys(drops)
    return function(self)
      local slot = handles.slot(self)
      for _, name in ipairs(names) do
        local count = math.floor(drops[name] + random.next())
        for _ = 1, count do
          guard.allow_interrupt()
          local x, y = W.position[slot].x, W.position[slot].y
          if count > 1 or #names > 1 then
            x, y = in_any_direction(x, y, W.radius[slot] * random.next())
          end
          factories.spawn(name, x, y, -1)
        end
      end
    end
  end

  return factories
end)
