-- Goes through a table's keys in a way that the JIT compiles, where the possible keys are known.
local C = require("native")
local box = require("native.key_box")
local ffi = require("ffi")
local tables = require("util.tables")

local keys = {}

---@class Keys
---@field names string[]
---@field places table<string, integer>
---@field found any the places of the keys last looked through, and then a 0

---@param known table<string, any>
---@return Keys
function keys.of(known)
  local names = tables.sorted_keys(known)
  local found = ffi.new("int32_t[?]", #names + 1)
  return { names = names, places = tables.positions(names), found = found }
end

---@param map table
---@param known table<string, any>
---@param found any
---@return any key one of the map's that is not known, if there is one
function keys.unknown(map, known, found)
  box[1], box[2] = map, known
  if C.keys_are_known(found) then return nil end
  for key in pairs(map) do
    if not known[key] then return key end
  end
end

--- Readies a map's keys for `keys.at`, until the next call with the same `known`.
---@param map table
---@param known Keys
---@return any key one that is not known, if there is one
function keys.list(map, known) return (keys.unknown(map, known.places, known.found)) end

---@param known Keys
---@param position integer from 0
---@return string? name nil after the last
function keys.at(known, position)
  local place = known.found[position]
  if place > 0 then return known.names[place] end
end

return keys
