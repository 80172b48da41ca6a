-- Gives each faction its bit and its two masks.
local C = require("native")
local tables = require("util.tables")

---@class Masks
---@field bit integer
---@field friends integer
---@field foes integer

local factions = {}

---@param names string[]?
---@param masks table<string, Masks>
---@return integer
local function union(names, masks)
  local bits = 0
  for _, name in ipairs(names or {}) do
    bits = bit.bor(bits, masks[name].bit)
  end
  return bits
end

---@param resolved table<string, Resolved>
---@param resolver Resolver
---@return table<string, Masks>
function factions.compile(resolved, resolver)
  local names, masks = tables.sorted_keys(resolved), {}
  if #names > C.MAX_FACTIONS then
    resolver:report(
      resolved[names[#names]],
      (" is one too many: a game has at most %d factions, and this has %d"):format(
        C.MAX_FACTIONS,
        #names
      )
    )
    return masks
  end
  for position, name in ipairs(names) do
    masks[name] = { bit = bit.lshift(1, position - 1) }
  end
  for name, mask in pairs(masks) do
    mask.friends = bit.bor(mask.bit, union(resolved[name].values.friends, masks))
    mask.foes = union(resolved[name].values.foes, masks)
  end
  for _, name in ipairs(names) do
    for position, foe in ipairs(resolved[name].values.foes or {}) do
      local shared = bit.band(masks[name].friends, masks[foe].friends)
      for _, friend in ipairs(names) do
        if bit.band(shared, masks[friend].bit) ~= 0 then
          resolver:report(
            resolved[name],
            (' lists "%s" as a foe, but they are allies: both are on the side of "%s"'):format(
              foe,
              friend
            ),
            { "foes", position }
          )
          break
        end
      end
    end
  end
  return masks
end

---@param a Masks
---@param b Masks
---@return boolean
local function attacks(a, b)
  return bit.band(a.friends, b.friends) == 0 and bit.band(a.foes, b.friends) ~= 0
end

---@param defs Definitions
---@return string[] notes
function factions.one_way(defs)
  local notes = {}
  for name, masks in tables.sorted_pairs(defs.masks) do
    for other, other_masks in tables.sorted_pairs(defs.masks) do
      if attacks(masks, other_masks) and not attacks(other_masks, masks) then
        table.insert(
          notes,
          ('%s: note: hostility is one-way: "%s" attacks "%s", which ignores it'):format(
            defs.resolved.faction[name].where,
            name,
            other
          )
        )
      end
    end
  end
  return notes
end

return factions
