-- The whole game between two ticks, as plain data. Everything in it goes by name, so it can be put
-- back under other definitions. Reloads, rewinding and saves are all this one mechanism.
local C = require("native")
local check = require("util.check")
local ffi = require("ffi")
local names = require("history.names")
local part = require("world.part")
local tables = require("util.tables")

---@class Snapshot
---@field layout table what the numbers in the blocks mean
---@field sizes table<string, integer>
---@field blocks table<string, string>
---@field script string
---@field seed integer? what the files loaded with, if that mattered
---@field named integer[]? the statics that the script refers to: their numbers, or else their names' positions
---@field names Name[]? only in one that can leave this process
---@field statics Statics? only in one that stays
---@field foreign any[]? values that could not be written

local NUMBERED = {
  profiles = "profile",
  statuses = "status",
  weapons = "weapon",
  factions = "faction",
  sprites = "sprite",
  fields = "field",
}

---@param profile Profile
---@return table what has to be made good on a live entity if it changes
local function outline_of(profile)
  local timers = {}
  for position, timer in ipairs(profile.timers) do
    timers[position] = timer.name .. ((timer.after or timer.every) and "+" or "")
  end
  local values = profile.values
  local limits = ("%s %s %s"):format(
    values.until_health,
    values.duration,
    table.concat(timers, ",")
  )
  return {
    kind = profile.kind.name,
    shape = profile.program and profile.program.shape,
    limits = limits,
    weapons = values.weapon,
    table_vars = profile.table_vars,
  }
end

---@param session Session
return part(function(session)
  local armoury = require("kit.armoury")(session)
  local events = require("kit.events")(session)
  local faults = require("world.faults")(session)
  local handles = require("world.handles")(session)
  local hooks = require("world.hooks")(session)
  local install = require("kit.install")(session)
  local script_state = require("history.script_state")(session)
  local references = require("history.references")(session)
  local spawning = require("kit.spawning")(session)
  local stack = require("states.stack")(session)
  local steps = require("kit.steps")(session)
  local timers = require("kit.timers")(session)

  local snapshot = {}

  local W = session.world
  ---@type any
  local blocks = ffi.new("Block[?]", C.MAX_BLOCKS)

  --- Calls `visit` with the name, address and size of each block of C's state.
  ---@param with_blank boolean
  ---@param visit fun(name: string, data: any, size: integer)
  function snapshot.each_block(with_blank, visit)
    for index = 0, C.snapshot_blocks(W, blocks, with_blank) - 1 do
      visit(
        ffi.string(blocks[index].name),
        blocks[index].data,
        blocks[index].stride * blocks[index].count
      )
    end
  end

  ---@type table<Definitions, table>
  local layouts = setmetatable({}, { __mode = "k!" })

  ---@return table
  local function current_layout()
    local defs = session.defs
    if layouts[defs] then return layouts[defs] end
    local layout = {
      revision = defs.revision,
      names = {},
      outlines = {},
      shapes = {},
      declared = script_state.declared(),
    }
    for _, noun in pairs(NUMBERED) do
      layout.names[noun] = defs.lists[noun]
    end
    for number, profile in ipairs(session.profiles) do
      layout.outlines[number] = outline_of(profile)
    end
    for name, state in pairs(defs.state) do
      layout.shapes[name] = state.program and state.program.shape
    end
    layouts[defs] = layout
    return layout
  end

  --- One that stays in this process.
  ---@return Snapshot
  ---@return string? problem why it could not be saved whole, which has been reported
  function snapshot.capture()
    local script, written = script_state.encode()
    local taken = {
      layout = current_layout(),
      blocks = {},
      script = script,
      seed = session.defs.seed,
      named = written.named,
      statics = session.defs.statics,
      foreign = written.foreign,
    }
    taken.sizes = {
      entities = W.entities.extent,
      weapons = W.weapon_pool.extent,
      recent_hits = W.recent_hit_count,
      tweens = W.tween_count,
    }
    snapshot.each_block(
      false,
      function(name, data, size) taken.blocks[name] = ffi.string(data, size) end
    )
    return taken, references.check_coroutines(taken)
  end

  --- The same as plain data, for a file.
  ---@param taken Snapshot
  ---@return Snapshot
  function snapshot.portable(taken)
    local stored = tables.assign({}, taken)
    stored.names, stored.named = names.of(taken.statics --[[@as Statics]], taken.named or {})
    stored.statics, stored.foreign = nil, nil
    return stored
  end

  ---@param taken Snapshot
  ---@return integer bytes
  function snapshot.size(taken)
    local size = #taken.script
    for _, content in pairs(taken.blocks) do
      size = size + #content
    end
    return size
  end

  ---@param taken Snapshot
  local function fill_blocks(taken)
    local sizes, stored = taken.sizes, snapshot.size(taken)
    local function size_of(name, most)
      return check.integer(sizes[name], name, 0, math.min(most, stored))
    end
    local entities, weapons =
      size_of("entities", C.MAX_CAPACITY), size_of("weapons", C.MAX_CAPACITY * C.WEAPONS_PER_ENTITY)
    if
      install.room(
        math.max(entities, math.ceil(weapons / C.WEAPONS_PER_ENTITY), session.defs.game.capacity)
      )
    then
      install.define()
    end
    assert(
      C.snapshot_prepare(
        W,
        entities,
        weapons,
        size_of("recent_hits", 2 ^ 26),
        size_of("tweens", 2 ^ 26)
      )
    )
    C.world_set_capacity(W, session.defs.game.capacity)
    snapshot.each_block(true, function(name, data, size)
      local content = taken.blocks[name]
      if content then
        ffi.copy(data, assert(type(content) == "string" and #content == size and content), size)
      end
    end)
  end

  --- A phase that is gone leads to its kind's first.
  ---@param layout table
  ---@param noun string
  ---@return any numbers an int32_t array, from 1
  local function renumbering(layout, noun)
    local before, now = layout.names[noun], session.defs.numbers[noun]
    local numbers = ffi.new("int32_t[?]", #before + 1)
    for old, name in ipairs(before) do
      local kind = noun == "profile" and session.defs.kinds[layout.outlines[old].kind]
      numbers[old] = now[name] or kind and kind.profiles[1].number or 0
    end
    return numbers
  end

  ---@param layout table
  local function finish_blocks(layout)
    ---@type any
    local numbers, arrays = ffi.new("Renumberings"), {}
    for plural, noun in pairs(NUMBERED) do
      arrays[plural] = renumbering(layout, noun)
      numbers[plural].to, numbers[plural].count = arrays[plural], #layout.names[noun]
    end
    assert(C.snapshot_finish(W, numbers) and arrays)
  end

  --- Brings one entity into line with a definition that has changed since the snapshot.
  ---@param slot integer
  ---@param profile Profile
  ---@param was table its outline then
  ---@param was_named string
  local function follow(slot, profile, was, was_named)
    local now = current_layout().outlines[profile.number]
    local has_moved = was.shape ~= now.shape or was_named ~= profile.name
    if has_moved then steps.rewind(slot) end
    if has_moved or was.limits ~= now.limits then
      timers.begin(slot, profile)
      C.schedule_wake(W, slot, W.tick)
    end
    armoury.follow(slot, was.weapons, now.weapons)
    spawning.copy_tables(slot, profile)
  end

  ---@param layout table
  ---@return boolean[] by a profile's number then, whether its entities need nothing done
  local function unchanged_profiles(layout)
    local unchanged, outlines = {}, current_layout().outlines
    for old, name in ipairs(layout.names.profile) do
      unchanged[old] =
        tables.equal(layout.outlines[old], outlines[session.defs.numbers.profile[name]])
    end
    return unchanged
  end

  ---@param taken Snapshot
  local function follow_changes(taken)
    local layout, active, removed = taken.layout, C.world_active(W), {}
    local old_profiles = ffi.cast("const uint32_t *", taken.blocks.profile)
    local is_fixed, unchanged = layout.revision ~= session.defs.revision, unchanged_profiles(layout)
    local wakes_all = next(hooks.stopped) ~= nil
    for position = 0, W.entities.count - 1 do
      local slot = active[position]
      local profile, old =
        session.profiles[W.profile[slot]], old_profiles ~= nil and old_profiles[slot]
      if not profile then
        removed[layout.outlines[old].kind] = (removed[layout.outlines[old].kind] or 0) + 1
      elseif not unchanged[old] then
        follow(slot, profile, layout.outlines[old], layout.names.profile[old])
      end
      if profile and is_fixed and (W.halted[slot] ~= 0 or wakes_all) then
        C.entity_set_halted(W, slot, false)
        C.schedule_wake(W, slot, W.tick)
      end
    end
    for depth, entry in ipairs(stack.entries) do
      if (layout.shapes or {})[entry.name] ~= current_layout().shapes[entry.name] then
        steps.rewind(steps.slot_of_state(depth))
      end
    end
    if is_fixed then hooks.stopped = {} end
    for name, count in tables.sorted_pairs(removed) do
      faults.warn(
        ('"%s" is no longer defined, so %d of them have left the world'):format(name, count)
      )
    end
  end

  ---@param taken Snapshot
  ---@return Outcome
  function snapshot.restore(taken)
    fill_blocks(taken)
    finish_blocks(taken.layout)
    if not taken.foreign then C.leftovers_clear(W) end
    handles.revalidate()
    local context, report_losses = references.find(taken)
    local before = taken.statics ~= session.defs.statics and taken.statics or nil
    local has_every_state, outcome =
      script_state.decode(taken.script, taken.layout.declared, context, before)
    if taken.layout ~= current_layout() then follow_changes(taken) end
    outcome.restarted = steps.fit_frames()
    report_losses()
    events.sweep()
    faults.is_pausing = false
    if not has_every_state then stack.recover() end
    return outcome
  end

  --- Restores one that was read from a file. If it makes no sense, the game stays as it was.
  ---@param stored any
  ---@return boolean succeeded
  function snapshot.restore_stored(stored)
    if type(stored) ~= "table" then return false end
    local before = snapshot.capture()
    stored.statics, stored.foreign = nil, nil
    if pcall(snapshot.restore, stored) then return true end
    -- A half-filled world cannot be trusted even to clear itself.
    install.room(0, true)
    install.define()
    snapshot.restore(before)
    return false
  end

  return snapshot
end)
