-- Hashes of the game's state: one for all of it, and finer ones that say where two runs differ.
local C = require("native")
local ffi = require("ffi")
local part = require("world.part")
local tables = require("util.tables")

local GROUPS, NONE = 16, {}

---@param data any
---@param size integer
---@return string
local function short_hash(data, size)
  local hash = tonumber(C.hash_bytes(data, size, 0) % 65536) --[[@as integer]]
  return string.char(hash % 256, math.floor(hash / 256))
end

---@class Detail
---@field names string the fields, each ending in a newline
---@field fields string two bytes for each
---@field entities string

---@param session Session
return part(function(session)
  local handles = require("world.handles")(session)
  local script_state = require("history.script_state")(session)
  local snapshot = require("history.snapshot")(session)

  local digest = {}

  local W = session.world

  ---@return string hash 16 hexadecimal digits
  function digest.hash()
    local encoded = script_state.fingerprint(script_state.HASHED_PARTS, script_state.column_names())
    return bit.tohex(C.hashes_of_world(W, C.hash_bytes(encoded, #encoded, 0)))
  end

  ---@return table<string, string> two bytes for each field
  local function field_hashes()
    local hashes = {}
    snapshot.each_block(
      false,
      function(name, data, size) hashes[name:gsub("^own%.", "")] = short_hash(data, size) end
    )
    for _, name in ipairs(script_state.HASHED_PARTS) do
      local encoded = script_state.fingerprint({ name }, NONE)
      hashes[name] = short_hash(encoded, #encoded)
    end
    for _, name in ipairs(script_state.column_names()) do
      local encoded = script_state.fingerprint(NONE, { name })
      hashes[name:find("^@") and name:sub(2) or "vars." .. name] = short_hash(encoded, #encoded)
    end
    return hashes
  end

  --- For each group of slots, the sum of its entities' hashes and the same weighted by slot. If one
  --- entity in a group differs, the two differences give its slot.
  ---@return any sums a uint32_t array
  local function entity_sums()
    local extent = W.entities.extent
    local hashes, sums = ffi.new("uint32_t[?]", extent + 1), ffi.new("uint32_t[?]", 2 * GROUPS)
    C.hashes_of_entities(W, hashes)
    script_state.hash_entities(hashes)
    for slot = 0, extent - 1 do
      local group = 2 * (slot % GROUPS)
      sums[group] = (sums[group] + hashes[slot]) % 2 ^ 32
      sums[group + 1] = (sums[group + 1] + hashes[slot] * math.floor(slot / GROUPS + 1)) % 2 ^ 32
    end
    return sums
  end

  ---@return Detail
  function digest.detail()
    local names, hashes = {}, {}
    for name, hash in tables.sorted_pairs(field_hashes()) do
      names[#names + 1], hashes[#hashes + 1] = name .. "\n", hash
    end
    return {
      names = table.concat(names),
      fields = table.concat(hashes),
      entities = ffi.string(entity_sums(), 8 * GROUPS),
    }
  end

  ---@param recorded string
  ---@return string?
  local function differing_entity(recorded)
    if #recorded ~= 8 * GROUPS then return nil end
    local theirs, ours = ffi.cast("const uint32_t *", recorded), entity_sums()
    for slot = 0, W.entities.extent - 1 do
      local group = 2 * (slot % GROUPS)
      local plain, weighted =
        (theirs[group] - ours[group]) % 2 ^ 32, (theirs[group + 1] - ours[group + 1]) % 2 ^ 32
      if plain ~= 0 and plain * math.floor(slot / GROUPS + 1) % 2 ^ 32 == weighted then
        return handles.is_alive(slot) and tostring(handles.get(slot))
          or ("#%d, which is not alive here"):format(slot)
      end
    end
  end

  --- Words for how the game differs from a recorded detail.
  ---@param recorded Detail
  ---@return string
  function digest.difference(recorded)
    local ours, differing, position = field_hashes(), {}, 1
    for name in recorded.names:gmatch("(.-)\n") do
      if ours[name] ~= recorded.fields:sub(position, position + 1) then
        table.insert(differing, name)
      end
      ours[name], position = nil, position + 2
    end
    tables.extend(differing, tables.sorted_keys(ours))
    local entity = differing_entity(recorded.entities)
    return (entity and "entity " .. entity .. ", " or "")
      .. "in "
      .. (differing[1] and table.concat(differing, ", ") or "a field that cannot be told")
  end

  return digest
end)
