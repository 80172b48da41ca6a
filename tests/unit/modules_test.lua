-- Loading a module changes nothing outside it.
local C = require("native")

local function copy(map)
  local copied = {}
  for key, value in pairs(map or {}) do
    copied[key] = value
  end
  return copied
end

--- The content of everything that a module could reach and change.
local function surroundings()
  local seen = { _G = copy(_G), registry = copy(debug.getregistry()) }
  seen.strings, seen.vitals = copy(debug.getmetatable("")), { C.guard_vitals.call }
  for name, module in pairs(package.loaded) do
    for key, value in pairs(type(module) == "table" and module ~= package.loaded and module or {}) do
      seen[name .. "." .. tostring(key)] = type(value) == "table"
          and value ~= package.loaded
          and copy(value)
        or { value }
    end
  end
  return seen
end

local function check_same(before, after, path)
  for place, content in pairs(before) do
    for key in pairs(copy(after[place])) do
      assert(rawequal(content[key], after[place][key]), ("%s changed %s"):format(path, place))
    end
    for key, value in pairs(content) do
      assert(rawequal(value, after[place][key]), ("%s changed %s"):format(path, place))
    end
  end
end

test("requiring a module has no side effects", function()
  local listing, paths = assert(io.popen("find scripts -mindepth 2 -name '*.lua'")), {}
  for path in listing:lines() do
    table.insert(paths, path)
    require((path:match("^scripts/(.*)%.lua$"):gsub("/", ".")))
  end
  listing:close()
  assert(#paths > 100)
  local before = surroundings()
  for _, path in ipairs(paths) do
    dofile(path)
  end
  check_same(before, surroundings(), "a module")
end)
