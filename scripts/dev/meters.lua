-- The overlay's figures: where the time goes, and how full the pools are.
local C = require("native")
local ffi = require("ffi")
local part = require("world.part")
local tables = require("util.tables")

local WIDTH, GRAPH_HEIGHT, FRAMES, MOST_KINDS, MOST_FAILURES = 300, 48, 142, 8, 3
local TICKS_AVERAGED, BUDGET_MS = 30, 1000 / C.TICK_RATE

---@param session Session
return part(function(session)
  local Panel = require("dev.panel")(session)
  local draw = require("api.draw")(session)
  local hooks = require("world.hooks")(session)
  local jit_watch = require("dev.jit_watch")(session)
  local queries = require("world.queries")(session)
  local rewind = require("history.rewind")(session)
  local run = require("history.run")(session)

  local meters = {}

  local W = session.world

  ---@type number[] milliseconds, oldest first
  local frames = {}
  local ticks, tick_seconds = 0, 0
  --- Milliseconds a tick, over the last stretch of ticks.
  local average = { tick = 0, systems = {}, kinds = {} }

  local function start_stretch()
    ticks, tick_seconds, hooks.seconds = 0, 0, {}
  end

  ---@param is_on boolean
  function meters.measure(is_on)
    start_stretch()
    frames, hooks.seconds = {}, is_on and {}
    C.world_time_systems(W, is_on and C.clock_seconds or nil)
  end

  ---@param seconds number
  function meters.note_tick(seconds)
    ticks, tick_seconds = ticks + 1, tick_seconds + seconds
    if ticks < TICKS_AVERAGED and average.tick > 0 then return end
    average = { tick = 1000 * tick_seconds / ticks, systems = {}, kinds = {} }
    for system = 0, C.SYSTEM_COUNT - 1 do
      average.systems[system] = 1000 * C.world_take_seconds(W, system) / ticks
    end
    for what, spent in pairs(hooks.seconds or {}) do
      local name = what:match('"(.*)"') or what
      average.kinds[name] = (average.kinds[name] or 0) + 1000 * spent / ticks
    end
    start_stretch()
  end

  ---@param seconds number
  function meters.note_frame(seconds)
    table.insert(frames, 1000 * seconds)
    if #frames > FRAMES then table.remove(frames, 1) end
  end

  --- The line across it is one sixtieth of a second.
  local function draw_graph(x, y, width)
    local step, scale = width / FRAMES, GRAPH_HEIGHT / math.max(2 * BUDGET_MS, unpack(frames))
    draw.rectangle(x, y, width, GRAPH_HEIGHT, 0xffffff, 0.06)
    for position, milliseconds in ipairs(frames) do
      local height = milliseconds * scale
      local color = milliseconds > 1.25 * BUDGET_MS and Panel.BAD or 0x6fd58c
      draw.rectangle(x + (position - 1) * step, y + GRAPH_HEIGHT - height, step, height, color)
    end
    draw.rectangle(x, y + GRAPH_HEIGHT - BUDGET_MS * scale, width, 1, 0xffffff, 0.5)
  end

  ---@param panel Panel
  ---@param name string
  ---@param count any
  ---@param milliseconds number
  local function add_time(panel, name, count, milliseconds)
    local share = milliseconds / math.max(average.tick, 1e-6)
    panel:add({ name, tostring(count), ("%.2f"):format(milliseconds) }, nil, share)
  end

  ---@param panel Panel
  local function add_kinds(panel)
    local times, counts = tables.assign({}, average.kinds), {}
    for name, kind in pairs(session.defs.kinds) do
      counts[name] = kind.section == "entity" and queries.count(name) or nil
      if (counts[name] or 0) > 0 then times[name] = times[name] or 0 end
    end
    local names = tables.sorted_keys(times)
    table.sort(names, function(a, b)
      if times[a] ~= times[b] then return times[a] > times[b] end
      if counts[a] ~= counts[b] then return (counts[a] or 0) > (counts[b] or 0) end
      return a < b
    end)
    panel:add_title({ "Lua, by kind", "live", "ms" })
    for position = 1, math.min(#names, MOST_KINDS) do
      add_time(panel, names[position], counts[names[position]] or "", times[names[position]])
    end
    if #names > MOST_KINDS then
      panel:add({ ("and %d more"):format(#names - MOST_KINDS) }, Panel.DIM)
    end
  end

  ---@param panel Panel
  local function add_jit_failures(panel)
    local tasks = tables.sorted_keys(jit_watch.failures)
    if tasks[1] then panel:add_title({ "Not compiled by the JIT", "", tostring(#tasks) }) end
    for position = 1, math.min(#tasks, MOST_FAILURES) do
      panel:add({ tasks[position] }, Panel.BAD)
      panel:add({ "    at " .. jit_watch.failures[tasks[position]] }, Panel.DIM)
    end
  end

  ---@param panel Panel
  local function add_pools(panel)
    panel:add_title({ "Pools", "used", "of" })
    for name, pool in tables.sorted_pairs({ entities = W.entities, weapons = W.weapon_pool }) do
      panel:add(
        { name, tostring(pool.count), tostring(pool.capacity) },
        nil,
        pool.count / pool.capacity
      )
    end
    local used, cap = rewind.bytes / 2 ^ 20, rewind.MEMORY_CAP / 2 ^ 20
    panel:add({ "rewind, MB", ("%.1f"):format(used), tostring(cap) }, nil, used / cap)
    panel:add({ "Lua, MB", ("%.1f"):format(collectgarbage("count") / 1024) })
  end

  ---@return Panel
  function meters.panel()
    local panel, total, worst = Panel.new(WIDTH, { 0, -62, -1 }), 0, 0
    for _, milliseconds in ipairs(frames) do
      total, worst = total + milliseconds, math.max(worst, milliseconds)
    end
    panel:add_title({ ("Frame %.1f ms, worst %.1f"):format(total / math.max(#frames, 1), worst) })
    panel:add_space(GRAPH_HEIGHT + 2, draw_graph)
    panel:add_title({ ("Tick %d"):format(run.ticks), "", ("%.2f ms"):format(average.tick) })
    for system = 0, C.SYSTEM_COUNT - 1 do
      add_time(panel, ffi.string(C.system_names[system]), "", average.systems[system] or 0)
    end
    add_kinds(panel)
    add_jit_failures(panel)
    add_pools(panel)
    return panel
  end

  return meters
end)
