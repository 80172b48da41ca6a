local keys = require("util.keys")
local tables = require("util.tables")

---@param count integer
---@return table<string, integer>
local function map_of(count)
  local map = {}
  for number = 1, count do
    map["key " .. number] = number
  end
  return map
end

test("a table of any size is visited in the order of pairs", function()
  for count = 0, 30 do
    local map, expected, seen = map_of(count), {}, {}
    for key, value in pairs(map) do
      table.insert(expected, key .. value)
    end
    local unknown, has_first = keys.walk(map, map, function(list, key, value)
      table.insert(list, key .. value)
      return value == 1
    end, seen)
    assert(unknown == nil and tables.equal(seen, expected))
    assert((has_first or false) == (count > 0))
  end
end)

test("an unknown key is found wherever it is, before anything is visited", function()
  local map = map_of(30)
  for key in pairs(map) do
    local known = map_of(30)
    known[key] = nil
    assert(keys.walk(map, known, error) == key)
  end
  assert(keys.walk({ [false] = 1 }, map) == false)
end)
