-- Every map of a game, read and checked with its definitions.
local Documents = require("tiled.documents")
local check = require("util.check")
local formats = require("files.formats")
local map_roles = require("defs.map_roles")
local map_tilesets = require("defs.map_tilesets")
local reader = require("tiled.reader")
local tables = require("util.tables")
local tilesets = require("tiled.tilesets")
local tmj = require("files.tmj")
local walls = require("tiled.walls")

--- A map, and what its objects spawn in one game.
---@class Stage
---@field map Map
---@field roles MapRole[]
---@field walls MapWall[] those of its objects
---@field notes string[]

---@alias MapRead { value: any, problem: string?, documents: MapDocuments }

local maps = {}

--- The entity that a map's walls are.
---@type Written
maps.WALL =
  { section = "entity", name = "(wall)", where = "maps", fields = { solid = true, opacity = 0 } }

--- The maps and tilesets that were read last time, by path.
---@type table<string, MapRead>
local cache = {}

--- Whether a .json file is a map. One that is not JSON counts if it has Tiled's words, so that a
--- broken map is reported and a game's own data is not.
---@param source string
---@param path string
---@return boolean
local function is_map(source, path)
  local kind, problem = tmj.kind(source, path)
  if kind == "map" then return true end
  check.refusals.map[formats.name(path, "map")] = problem
    or ("%s is not a map from Tiled; export it as TMX or TMJ"):format(path)
  return problem ~= nil and (source:find('"tileheight"') or source:find('"infinite"')) ~= nil
end

--- A .json map gives way to a .tmx or .tmj of its name, of which it is an export.
---@param sources table<string, string>
---@param problems string[]
---@return table<string, string> paths by each map's name
function maps.paths(sources, problems)
  local paths, exports = {}, {}
  for path, source in tables.sorted_pairs(sources) do
    local name = path:lower():find("^maps/") and formats.name(path, "map")
    local extension = formats.extension(path)
    if name and extension == "json" and is_map(source, path) then
      exports[name] = path
    elseif name and (extension == "tmx" or extension == "tmj") then
      if paths[name] then
        table.insert(problems, ("%s: %s has the same name"):format(path, paths[name]))
      end
      paths[name] = paths[name] or path
    end
  end
  return tables.assign(exports, paths)
end

---@param assets Assets
---@return table<string, MapImage> by path
local function images_of(assets)
  local images = {}
  for name, path in pairs(assets.sprite) do
    local width, height = (assets.image_sizes[path] or ""):match("^(%d+)x(%d+)$")
    images[path] = { sprite = name, width = tonumber(width), height = tonumber(height) }
  end
  return images
end

---@param path string
---@param read_file fun(path: string, documents: MapDocuments): Map|Tileset
---@param sources table<string, string>
---@param images table<string, MapImage>
---@return MapRead
local function read(path, read_file, sources, images)
  if cache[path] and cache[path].value and cache[path].documents:are_current(sources, images) then
    return cache[path]
  end
  local documents = Documents.new(sources, images)
  local succeeded, result = pcall(read_file, path, documents)
  documents:close()
  return { [succeeded and "value" or "problem"] = result, documents = documents }
end

---@param map Map
---@param defs Definitions
---@param problems string[]
---@return Stage
local function stage_of(map, defs, problems)
  local roles, notes = map_roles.cast(map, defs, problems)
  return { map = map, roles = roles, notes = notes, walls = walls.standing(map, roles) }
end

--- Sets `defs.maps`, `defs.color_keys` and the tilesets. One that no map uses cannot stop the game.
---@param defs Definitions
---@param paths table<string, string>
---@param problems string[]
function maps.compile(defs, paths, problems)
  local images, kept = images_of(defs.assets), {}
  defs.maps, defs.color_keys = {}, {}
  for path, source in tables.sorted_pairs(defs.files.sources) do
    if map_tilesets.is_file(source, path) then
      kept[path] = read(path, tilesets.read_file, defs.files.sources, images)
      tables.assign(defs.color_keys, kept[path].documents.color_keys)
    end
  end
  local tileset_files = tables.assign({}, kept)
  for name, path in tables.sorted_pairs(paths) do
    local result = read(path, reader.read, defs.files.sources, images)
    local own_problems = { result.problem }
    local stage = result.value and stage_of(result.value, defs, own_problems)
    kept[path] = result
    if own_problems[1] and result.documents.holds_rules then
      check.refusals.map[name] = ("%s holds automapping rules, and is not a stage (%s)"):format(
        path,
        own_problems[1]
      )
    elseif stage then
      defs.maps[name] = stage
      tables.assign(defs.color_keys, result.documents.color_keys)
      tables.extend(problems, own_problems)
    elseif not tables.positions(problems)[result.problem] then
      table.insert(problems, result.problem)
    end
  end
  map_tilesets.compile(defs, tileset_files)
  cache = kept
end

return maps
