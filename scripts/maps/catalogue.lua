-- Every map of a game, read and checked with its definitions.
local Documents = require("maps.documents")
local casting = require("maps.casting")
local reader = require("maps.reader")
local tables = require("util.tables")

--- A map, and what its objects spawn in one game.
---@class Stage
---@field map Map
---@field roles MapRole[]
---@field notes string[]

local catalogue = {}

--- The entity that a map's walls are.
---@type Written
catalogue.WALL =
  { section = "entity", name = "(wall)", where = "maps", fields = { solid = true, opacity = 0 } }

--- The maps that were read last time, by path.
---@type table<string, { map: Map, documents: MapDocuments }>
local cache = {}

---@param sources table<string, string>
---@param problems string[]
---@return table<string, string> paths by each map's name
function catalogue.paths(sources, problems)
  local paths = {}
  for path in tables.sorted_pairs(sources) do
    local name = path:lower():find("^maps/.*%.tm[xj]$") and path:sub(#"maps/" + 1, -#".tmx" - 1)
    if paths[name] then
      table.insert(problems, ("%s: %s has the same name"):format(path, paths[name]))
    elseif name then
      paths[name] = path
    end
  end
  return paths
end

---@param path string
---@param sources table<string, string>
---@param sprites table<string, string> by path
---@return { map: Map, documents: MapDocuments }
local function read(path, sources, sprites)
  if cache[path] and cache[path].documents:are_current(sources, sprites) then return cache[path] end
  local documents = Documents.new(sources, sprites)
  local map = reader.read(path, documents)
  documents:close()
  return { map = map, documents = documents }
end

--- Sets `defs.maps` and `defs.color_keys`.
---@param defs Definitions
---@param paths table<string, string>
---@param problems string[]
function catalogue.compile(defs, paths, problems)
  local sprites, kept = {}, {}
  for name, path in pairs(defs.assets.sprite) do
    sprites[path] = name
  end
  defs.maps, defs.color_keys = {}, {}
  for name, path in tables.sorted_pairs(paths) do
    local succeeded, result = pcall(read, path, defs.files.sources, sprites)
    if succeeded then
      local roles, notes = casting.cast(result.map, defs, problems)
      kept[path], defs.maps[name] = result, { map = result.map, roles = roles, notes = notes }
      tables.assign(defs.color_keys, result.documents.color_keys)
    elseif not tables.positions(problems)[result] then
      table.insert(problems, result)
    end
  end
  cache = kept
end

return catalogue
