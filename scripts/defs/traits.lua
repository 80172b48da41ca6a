-- The C field table, as Lua's definitions and handles need it.
local C = require("native")
local check = require("util.check")
local ffi = require("ffi")
local tables = require("util.tables")
local types = require("defs.types")

---@class Trait: Field
---@field index integer
---@field storage "number"|"count"|"weight"|"flag"|"color"|"name"|"choice"
---@field initial number the default, as C stores it
---@field least number
---@field most number
---@field noun string? for a name
---@field words string[]? for a choice

local traits = {}

local NOUNS = { faction = true, sprite = true, status = true }

---@param info any a FieldInfo
---@param index integer
---@return Trait
local function describe(info, index)
  local storage = ffi.string(info.type)
  ---@type any
  local trait =
    { name = ffi.string(info.name), doc = ffi.string(info.doc), index = index, storage = storage }
  trait.initial, trait.least, trait.most = info.initial, info.least, info.most
  if NOUNS[storage] then
    trait.storage, trait.noun, trait.type = "name", storage, types.name(storage)
  elseif storage:find("|") then
    trait.storage, trait.words = "choice", {}
    for word in storage:gmatch("[^|]+") do
      table.insert(trait.words, word)
    end
    trait.type, trait.default = types.choice(trait.words), trait.words[1]
  elseif storage == "flag" then
    trait.type, trait.default = types.boolean, false
  else
    trait.type = storage == "color" and types.color
      or (storage == "count" and types.integer or types.number)(info.least, info.most)
    trait.default = info.initial >= info.least and info.initial or nil
  end
  return trait
end

--- Every trait, in C's order; those that are fields of their own; and the steering weights.
---@type Trait[], Trait[], Trait[]
traits.all, traits.fields, traits.weights = {}, {}, {}
---@type table<string, Trait>
traits.by_name = {}
for index = 0, C.TRAIT_COUNT - 1 do
  local trait = describe(C.trait_fields[index], index)
  traits.all[index + 1] = trait
  table.insert(trait.storage == "weight" and traits.weights or traits.fields, trait)
  if trait.storage ~= "weight" then traits.by_name[trait.name] = trait end
end

---@type Trait[]
traits.live = {}
for index = 0, C.LIVE_COUNT - 1 do
  traits.live[index + 1] = describe(C.live_fields[index], index)
end

local weight_types, move_words = {}, { "none" }
for _, weight in ipairs(traits.weights) do
  weight_types[weight.name] = weight.type
  table.insert(move_words, weight.name)
end

--- One way to steer, or several with their weights.
traits.move = types.shorthand(
  types.choice(move_words),
  types.record(weight_types),
  function(word) return word == "none" and {} or { [word] = 1 } end
)

--- The type of each field that a status can hold at a value.
---@type table<string, Type>
traits.types = { move = traits.move }
for _, trait in ipairs(traits.fields) do
  traits.types[trait.name] = trait.type
end

local SETTABLE = tables.assign({
  weapon = types.names("weapon"),
  vars = types.map(types.string, types.value),
  count = types.integer(0, C.MAX_CAPACITY),
  budget = types.number(0, C.FAR),
}, traits.types)
for _, field in ipairs(traits.live) do
  SETTABLE[field.name] = field.type
end

--- Fields and vars that a definition sets on what it spawns.
---@type Type
traits.overrides = tables.assign(types.map(types.string, types.value), {
  parse = function(value, what, names)
    local overrides = SETTABLE.vars.parse(value, what, names)
    for name, entry in tables.sorted_pairs(overrides) do
      if not names.var[name] then
        local known = SETTABLE[name] and SETTABLE
          or tables.assign(tables.assign({}, SETTABLE), names.var)
        check.known(known, name, "field or var").parse(entry, name, names)
      end
    end
    return overrides
  end,
})

--- A checked value, as the number that C stores.
---@param trait Trait
---@param value any
---@param numbers table<string, table<string, integer>> for each noun, each name's number
---@return number
function traits.encode(trait, value, numbers)
  if value == nil then return trait.initial end
  if trait.storage == "name" then return numbers[trait.noun][value] end
  if trait.storage == "choice" then return tables.positions(trait.words)[value] - 1 end
  if trait.storage == "flag" then return value and 1 or 0 end
  return value
end

return traits
