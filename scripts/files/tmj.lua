-- Reads Tiled's JSON, and tells it from any other.
local check = require("util.check")
local compiler = require("lang.compiler")
local json = require("util.json")

---@alias TiledKind "map"|"tileset"|"template"|"world"|"project"|"types"

local tmj = {}

--- Raises an error with the file and line.
---@param source string
---@param path string
---@return any
function tmj.decode(source, path)
  local data, problem = compiler.plain_text(source, path)
  if data then
    data, problem = json.decode(data, path)
  end
  if problem then check.fail("%s", problem) end
  return data
end

--- Older versions of Tiled write no `type`, and a game's own data may have one.
---@param data any
---@return TiledKind?
local function kind_of(data)
  if type(data) ~= "table" then return nil end
  local first = type(data[1]) == "table" and data[1] or {}
  if data.tilewidth and data.layers and (data.type == "map" or data.orientation) then
    return "map"
  end
  if data.tilewidth and (data.type == "tileset" or data.image or data.tiles) then
    return "tileset"
  end
  if data.type == "template" and data.object then return "template" end
  if data.type == "world" and (data.maps or data.patterns) then return "world" end
  if data.folders and data.extensionsPath then return "project" end
  if first.name and (first.members or first.storageType or first.color) then return "types" end
end

--- What was last found at each path, since every reload asks again.
---@type table<string, { source: string, kind: TiledKind?, problem: string? }>
local known = {}

--- Which of Tiled's files this is, if any.
---@param source string
---@param path string
---@return TiledKind? kind
---@return string? problem if it is not JSON at all
function tmj.kind(source, path)
  if not known[path] or known[path].source ~= source then
    local is_json, data = pcall(tmj.decode, source, path)
    known[path] = { source = source, kind = kind_of(data), problem = not is_json and data or nil }
  end
  return known[path].kind, known[path].problem
end

return tmj
