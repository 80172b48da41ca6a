-- Every tileset of a game, whether or not a map uses it, since maps that are made in play may.
local check = require("util.check")
local formats = require("files.formats")
local tables = require("util.tables")
local tmj = require("files.tmj")

local map_tilesets = {}

---@param source string
---@param path string
---@return boolean
function map_tilesets.is_file(source, path)
  local extension = formats.extension(path)
  if extension ~= "json" then return extension == "tsx" or extension == "tsj" end
  local is_likely = source:find('"tilewidth"', 1, true) and not source:find('"layers"', 1, true)
  return is_likely and tmj.kind(source, path) == "tileset" or false
end

--- Sets `defs.tilesets` and `defs.tileset_names`. A file's name wins over a map's, which stands for all
--- that the map uses, and that wins over a name that was given in Tiled.
---@param defs Definitions
---@param files table<string, MapRead> by path
function map_tilesets.compile(defs, files)
  local by_source, names = {}, {}
  for _, stage in tables.sorted_pairs(defs.maps) do
    for _, tileset in ipairs(stage.map.tilesets) do
      by_source[tileset.source] = tileset
    end
  end
  for path, read in pairs(files) do
    by_source[path] = read.value
  end
  for _, tileset in tables.sorted_pairs(by_source) do
    names[tileset.name] = names[tileset.name] or { tileset }
  end
  for name, stage in pairs(defs.maps) do
    names[name] = stage.map.tilesets
  end
  check.refusals.tileset = check.refusals.tileset or {}
  for path, read in tables.sorted_pairs(files) do
    local name = path:gsub("%.[^./]*$", ""):gsub("^[Mm][Aa][Pp][Ss]/", "")
    names[name], check.refusals.tileset[name] = read.value and { read.value }, read.problem
    names[path] = names[name]
  end
  defs.tilesets, defs.tileset_names = by_source, names
end

return map_tilesets
