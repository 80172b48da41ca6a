-- Hands the step's events to the hooks that want them, and then lets the dead go.
local C = require("native")
local guard = require("lang.guard")
local part = require("world.part")

-- Events that hooks may add in one tick before it is taken for an endless chain.
local CHAIN_BASE, CHAIN_PER_ENTITY = 200000, 50

---@param session Session
return part(function(session)
  local attacks = require("kit.attacks")(session)
  local columns = require("world.columns")(session)
  local faults = require("world.faults")(session)
  local following = require("kit.following")(session)
  local formations = require("kit.formations")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local map_walls = require("kit.map_walls")(session)

  local events = {}

  local W, cache = session.world, handles.cache
  -- Taken once, since code that is not compiled allocates each time that it names this.
  local entities = W.entities
  local FOLLOWING = guard.task("throng", "following a path")
  local MENDING = guard.task("throng", "closing a formation's ranks")

  ---@type table<integer, fun(slot: integer, other: integer, value: number, detail: integer)>
  local handlers = {}

  --- The hook that each event calls with the other entity.
  events.HOOKS = {
    on_death = C.EVENT_DEATH,
    on_hit = C.EVENT_HIT,
    on_wall = C.EVENT_WALL,
    on_pickup = C.EVENT_PICKUP,
  }
  for name, event in pairs(events.HOOKS) do
    handlers[event] = function(slot, other) hooks.call(slot, name, handles.optional(other)) end
  end

  handlers[C.EVENT_DAMAGE] = function(slot, source, amount)
    if session.profiles[W.profile[slot]].values.until_health then
      C.schedule_wake(W, slot, W.tick)
    end
    if session.profiles[W.profile[slot]].hooks.on_damage then
      hooks.call(slot, "on_damage", amount, handles.optional(source))
    end
  end

  -- An attacker that fell in this step had already begun its blow, so neither side goes first.
  handlers[C.EVENT_ATTACK] = function(slot, target, _, number)
    local weapon = session.defs.weapon[session.defs.lists.weapon[number]]
    hooks.run(
      slot,
      hooks.task(weapon, "attack"),
      attacks.fire,
      slot,
      weapon,
      target,
      attacks.angle_to(slot, target)
    )
  end

  for name, event in pairs({ on_apply = C.EVENT_STATUS_START, on_expire = C.EVENT_STATUS_END }) do
    handlers[event] = function(slot, source, _, number)
      local status = session.defs.status[session.defs.lists.status[number]]
      hooks.run(
        slot,
        hooks.task(status, name),
        status.hooks[name],
        handles.get(slot),
        handles.optional(source)
      )
    end
  end

  handlers[C.EVENT_TWEEN] = function(slot, _, value, number)
    local name = session.defs.lists.var[number + 1]
    if session.profiles[W.profile[slot]].kind.var_names[name] then
      columns.get(name)[slot] = value
    end
  end

  handlers[C.EVENT_WAYPOINT] = function(slot)
    local fault = session:run(FOLLOWING, following.advance, slot)
    if fault then faults.report(fault) end
  end

  --- Runs every queued event, and those that they cause.
  function events.drain()
    local position, limit = 0, W.event_count + CHAIN_BASE + CHAIN_PER_ENTITY * entities.count
    repeat
      while position < W.event_count do
        local event = W.events[position]
        position = position + 1
        if position > limit then
          hooks.is_overrun, limit = true, W.event_count + CHAIN_BASE
        end
        handlers[event.type](event.slot, event.other, event.value, event.detail)
      end
    until not C.schedule_orphans(W)
    C.world_forget_events(W)
    hooks.is_overrun = false
  end

  --- Frees the slots of the dead. Their handles are of no more use.
  function events.sweep()
    session:catch_up()
    local fault = W.dead_count > 0 and session:run(MENDING, formations.mend)
    if fault then faults.report(fault) end
    for position = 0, W.dead_count - 1 do
      local slot = W.dead[position]
      local profile = session.profiles[W.profile[slot]]
      cache[slot] = false
      local used = profile and profile.kind.columns or formations.columns
      for index = 1, #used do
        if type(used[index][slot]) ~= "nil" then used[index][slot] = nil end
      end
    end
    C.world_sweep(W)
    map_walls.fit_capacity()
  end

  function events.settle()
    events.drain()
    events.sweep()
  end

  return events
end)
