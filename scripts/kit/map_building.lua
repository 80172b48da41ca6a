-- Loads, creates and changes the map in play, whose record is `session.map`.
local Level = require("kit.map_level")
local TileLayer = require("kit.map_layers")
local check = require("util.check")
local chunks = require("kit.map_chunks")
local guard = require("lang.guard")
local part = require("world.part")
local tables = require("util.tables")
local text = require("util.text")
local walls = require("tiled.walls")

local NONE = {}

--- Whether two sets of definitions have the very same maps and tilesets, which are read only once.
---@param before Definitions
---@param now Definitions
---@return boolean
local function has_same_tiles(before, now)
  for _, pair in ipairs({ { before, now }, { now, before } }) do
    for name, stage in pairs(pair[1].maps) do
      if stage.map ~= (pair[2].maps[name] or NONE).map then return false end
    end
    for source, tileset in pairs(pair[1].tilesets) do
      if tileset ~= pair[2].tilesets[source] then return false end
    end
  end
  return true
end

---@param session Session
return part(function(session)
  local faults = require("world.faults")(session)
  local map_entities = require("kit.map_entities")(session)
  local map_walls = require("kit.map_walls")(session)

  local building = {}

  ---@type Level?
  local level = nil

  ---@return Level? level nil if there is no map, or its file has gone
  function building.level()
    local record = session.map
    if not (level and level.record == record and level.defs == session.defs) then
      level = record and Level.new(record, session.defs) or nil
    end
    return level
  end

  ---@param layer TileLayer
  ---@param key integer
  local function match_chunk(layer, key)
    local current, column, row = layer.level, chunks.corner(key)
    local width, height, by_layer = current.tile_width, current.tile_height, current.record.walls
    local wanted = walls.merge(layer:chunk(key), chunks.SIDE, width, height, layer)
    local sets = by_layer[layer.key] or {}
    local set = map_walls.match(sets[key], wanted, layer.x + column * width, layer.y + row * height)
    sets[key], layer.is_stale[key] = set ~= "" and set or nil, nil
    by_layer[layer.key] = (sets[key] or next(sets)) and sets or nil
  end

  --- If a callback runs out of time in here, it is still deferred, and is finished afterwards.
  local function match_stale_chunks()
    session.deferred = match_stale_chunks
    local current = building.level()
    local stale = current and current.stale or NONE
    for position = 1, #stale, 2 do
      match_chunk(stale[position] --[[@as TileLayer]], stale[position + 1] --[[@as integer]])
    end
    if current then current.stale = {} end
    session.deferred = false
  end

  ---@param record MapRecord
  ---@param current Level?
  local function remove_walls_of_lost_layers(record, current)
    local present = {}
    for _, layer in ipairs(current and current.tile_layers or NONE) do
      present[layer.key] = true
    end
    for layer_key, sets in tables.sorted_pairs(record.walls) do
      for _, set in tables.sorted_pairs(present[layer_key] and NONE or sets) do
        map_walls.match(set, NONE, 0, 0)
      end
      record.walls[layer_key] = present[layer_key] and sets or nil
    end
  end

  ---@param stamp Stamp
  ---@param current Level? nil to take out all that it spawned
  local function match_stamp(stamp, current)
    local stage = current and not stamp.is_replaced and session.defs.maps[stamp.name] or nil
    local x, y = 0, 0
    if current then
      x, y = current:offset(stamp)
    end
    stamp.walls = map_walls.match(stamp.walls, stage and stage.walls or NONE, x, y)
    map_entities.match(stamp.objects, stage and stage.roles or NONE, x, y)
    for _, note in ipairs(stage and stage.notes or NONE) do
      faults.warn(note)
    end
  end

  --- Brings the world's entities into line with a record.
  ---@param record MapRecord
  ---@param current Level?
  ---@param keeps_tiles boolean?
  local function match(record, current, keeps_tiles)
    remove_walls_of_lost_layers(record, current)
    if current and not keeps_tiles then
      current:mark_all_stale()
      match_stale_chunks()
    end
    for _, stamp in ipairs(tables.extend({}, record.stamps)) do
      -- What spawns may itself load another map.
      match_stamp(stamp, session.map == record and current or nil)
    end
  end

  --- Takes out the map, with all that it spawned.
  function building.unload()
    local record = session.map
    session.map, level = false, nil
    if record then match(record, nil) end
  end

  ---@type fun(name: string, column: integer, row: integer, over: boolean): Stamp
  local function new_stamp(name, column, row, over)
    return { name = name, column = column, row = row, over = over, objects = {}, walls = "" }
  end

  ---@param name string
  ---@param plan MapPlan? nil to load the map of that name
  function building.start(name, plan)
    building.unload()
    local stamps = plan and {} or { new_stamp(name, 0, 0, true) }
    session.map =
      { name = name, plan = plan, stamps = stamps, palette = {}, edits = {}, walls = {} }
    match(session.map, building.level())
  end

  ---@param layer TileLayer
  ---@param column integer
  ---@param row integer
  ---@param entry integer? a place in the palette, or nil to clear the cell
  function building.set(layer, column, row, entry)
    layer:set(column, row, entry or TileLayer.CLEARED)
    if layer.level.stale[1] then session.deferred = match_stale_chunks end
  end

  --- The record, with all that has been done so far.
  ---@return MapRecord|false
  function building.record()
    session:catch_up()
    for _, layer in ipairs(level and level.record == session.map and level.tile_layers or NONE) do
      layer:save()
    end
    return session.map
  end

  --- A stamp takes the place of one just like it, so that stamping again and again adds nothing.
  ---@param stamp Stamp
  local function drop_twin(stamp)
    local stamps, is_first = session.map.stamps, true
    for position, old in ipairs(stamps) do
      if old.name == stamp.name then
        local is_there = old.column == stamp.column and old.row == stamp.row
        if is_there and not old.is_replaced and (old.over or not stamp.over) then
          building.record()
          match_stamp(old, nil)
          old.is_replaced, level = true, nil
          if not is_first then table.remove(stamps, position) end
          return
        end
        is_first = false
      end
    end
  end

  ---@param name string of a map that fits there
  ---@param column integer
  ---@param row integer
  ---@param over boolean
  function building.stamp(name, column, row, over)
    local stamp = new_stamp(name, column, row, over)
    drop_twin(stamp)
    local current = building.level() --[[@as Level]]
    check.integer(#current.record.stamps + 1, "the number of stamps", 1, Level.MOST_STAMPS)
    table.insert(current.record.stamps, stamp)
    for _, key in ipairs(current:add(stamp)) do
      for _, layer in ipairs(current.tile_layers) do
        layer:give_way(key, current.patch_of[stamp])
      end
    end
    session.deferred = match_stale_chunks
    match_stamp(stamp, current)
  end

  ---@param record MapRecord
  ---@param current Level?
  local function report_losses(record, current)
    for _, stamp in ipairs(record.stamps) do
      if not session.defs.maps[stamp.name] then
        faults.warn(('the map "%s" is gone, so it has left the world'):format(stamp.name))
      end
    end
    if not current then return end
    for entry, name in ipairs(record.palette) do
      if current.palette_gids[entry] == 0 then
        local words = "the tile %d of %s is gone, so the cells that were set to it are empty"
        faults.warn(words:format(name.id, text.describe(name.tileset)))
      end
    end
  end

  --- Catches up with the maps' files. If those are as they were, nothing changes.
  ---@param before Definitions those that the world was made under, or the running ones if unknown
  function building.follow(before)
    local record, current = session.map, building.level()
    if not record then return end
    report_losses(record, current)
    local keeps_tiles = before ~= session.defs and has_same_tiles(before, session.defs)
    local task = guard.task("maps/" .. record.name, "loading the map", 8)
    local fault = session:run(task, match, record, current, keeps_tiles)
    if fault then faults.report(fault) end
  end

  return building
end)
