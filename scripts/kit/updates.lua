-- Runs every entity's on_update, in batches of one profile.
local C = require("native")
local part = require("world.part")

-- Each profile gets its own copy of this loop, so that the JIT compiles its hook into it.
local UPDATE_LOOP = [[
local hook, W, get, is_running, vitals, DT = ...
return function(order, first, last)
  local kept = W.result_count
  for position = first, last do
    local slot = order[position]
    if is_running(slot) then
      vitals.place, W.result_count = position, kept
      hook(get(slot), DT)
    end
  end
end]]

---@param session Session
return part(function(session)
  local bits = require("world.bits")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)

  local updates = {}

  local W, vitals, cache = session.world, C.guard_vitals, handles.cache

  --- The place in `update_order` of the batch that is running. `vitals.place` is its entity's.
  local running_batch = 0
  --- By profile number. Flat lists stay in the cache, where 200 profiles' own tables would not.
  ---@type function[], Task[], integer[]
  local loops, tasks, task_numbers = {}, {}, {}
  local warmed_block = -1

  --- Call when the definitions change.
  function updates.forget()
    loops, tasks, task_numbers = {}, {}, {}
  end

  ---@param number integer a profile's
  local function compile(number)
    local profile = session.profiles[number]
    tasks[number] = hooks.task(profile.kind, "on_update")
    task_numbers[number] = tasks[number].number
    loops[number] = assert(load(UPDATE_LOOP, "=throng/kit/updates.lua"))(
      profile.hooks.on_update,
      W,
      handles.get,
      bits.is_running,
      vitals,
      session.DT
    )
  end

  --- Where many kinds take turns, each batch hops through memory faster than the CPU can fetch it. One
  --- pass in order first is cheaper.
  ---@param block integer
  local function warm(block)
    local first = block * C.UPDATE_BLOCK
    warmed_block = block
    for slot = first, first + C.schedule_warm(W, block) - 1, 2 do
      local handle = cache[slot]
      local _ = handle and handle._slot
    end
  end

  ---@param batch integer
  ---@return integer profile
  ---@return integer last its last place in `update_order`
  ---@return integer block
  local function begin(batch)
    local number, last =
      C.schedule_update_at(W, batch), batch + 1 + C.schedule_update_at(W, batch + 1)
    if not loops[number] then compile(number) end
    running_batch, vitals.task = batch, task_numbers[number]
    return number, last, math.floor(C.schedule_update_at(W, last) / C.UPDATE_BLOCK)
  end

  --- Runs batches until there are no more, starting at `first` within the first.
  ---@param batch integer
  ---@param first integer
  local function run_batches(batch, first)
    local order, count, is_any_stopped = W.update_order, W.update_order_count, next(hooks.stopped)
    while batch < count do
      local number, last, block = begin(batch)
      if block ~= warmed_block then warm(block) end
      if not (is_any_stopped and hooks.stopped[tasks[number].what]) then
        local started = hooks.seconds and C.clock_seconds()
        loops[number](order, first, last)
        if started then hooks.charge(tasks[number], started) end
      end
      batch, first = last + 1, last + 3
    end
  end
  -- Compiled, it would find each batch's loop by trying every profile's in turn.
  jit.off(run_batches)

  ---@param batch integer
  ---@return Task
  local function task_of(batch)
    return hooks.task(session.profiles[C.schedule_update_at(W, batch)].kind, "on_update")
  end

  function updates.run()
    local batch, first = 0, 2
    C.schedule_updates(W)
    warmed_block = -1
    while batch < W.update_order_count do
      local fault = session:run(task_of(batch), run_batches, batch, first)
      if not fault then return end
      batch, first = running_batch, vitals.place + 1
      hooks.contain(W.update_order[vitals.place], task_of(batch), fault)
    end
  end

  return updates
end)
