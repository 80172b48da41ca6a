-- Opens the files that one map is made of, and remembers which they were.
local Node = require("tiled.node")
local check = require("util.check")
local formats = require("files.formats")
local tables = require("util.tables")
local text = require("util.text")
local tmj = require("files.tmj")
local tmx = require("tiled.tmx")

--- One of a game's images. It has no size if it is damaged, or if a replay did not keep that.
---@alias MapImage { sprite: string, width: integer?, height: integer? }

---@class MapDocuments
---@field private sources table<string, string>
---@field private images table<string, MapImage> by path
---@field private opened table<string, MapNode>
---@field private used_sources table<string, string>
---@field private used_images table<string, MapImage>
---@field color_keys table<string, integer> for some sprites, the colour that stands for clear
---@field holds_rules boolean? whether the map has been seen to be for automapping
local Documents = {}
Documents.__index = Documents

---@param sources table<string, string>
---@param images table<string, MapImage>
---@return MapDocuments
function Documents.new(sources, images)
  local documents = { sources = sources, images = images, opened = {}, color_keys = {} }
  documents.used_sources, documents.used_images = {}, {}
  return setmetatable(documents, Documents)
end

---@param path string one of the sources
---@param expected "map"|"tileset"|"template"
---@return MapNode
function Documents:open(path, expected)
  self.used_sources[path] = self.sources[path]
  local decode = path:lower():find("x$") and tmx.decode or tmj.decode
  local root = self.opened[path] or Node.new(decode(self.sources[path], path), path, "")
  self.opened[path] = root
  if root:string("type", expected) ~= expected then
    root:fail("this is %s, where a Tiled %s is needed", text.describe(root:get("type")), expected)
  end
  return root
end

--- The file that a node names, as a path from the top of the game.
---@param node MapNode
---@param key string
---@return string
local function resolve(node, key)
  local written, parts = node:string(key):gsub("\\", "/"), {}
  local is_outside = written:find("^/") or written:find("^%a*:")
  for part in (node.path:gsub("[^/]*$", "") .. written):gmatch("[^/]+") do
    if part == ".." then
      is_outside = not table.remove(parts) or is_outside
    elseif part ~= "." then
      parts[#parts + 1] = part
    end
  end
  if is_outside then
    node:fail("%s is outside the game; move it into maps/", text.describe(written))
  end
  return table.concat(parts, "/")
end

--- Opens the file that a node names.
---@param node MapNode
---@param key string
---@param expected "tileset"|"template"
---@return MapNode
function Documents:follow(node, key, expected)
  local path = resolve(node, key)
  local extension = formats.extension(path)
  if not (formats.is_tiled(path) or extension == "json") then
    local kinds = expected == "tileset" and "TSX or TSJ" or "TX or TJ"
    node:fail("Throng does not read %s as a %s; save it from Tiled as %s", path, expected, kinds)
  end
  node:check(check.known, self.sources, path, expected)
  return self:open(path, expected)
end

--- The image that a node names.
---@param node MapNode
---@return MapImage
function Documents:image(node)
  local path = resolve(node, "image")
  local image, extension = self.images[path], formats.extension(path)
  if not image and extension ~= "" and not formats.FOLDERS.maps[extension] then
    node:fail("%s, and choose that in Tiled", formats.refusal(path, "image"))
  elseif not image then
    local hint = text.suggestion(path, self.images)
    hint = hint ~= "" and hint or "; it must be a PNG or JPEG file in maps/ or sprites/"
    node:fail("there is no image %s%s", text.describe(path), hint)
  end
  self.used_images[path], self.color_keys[image.sprite] = image, node:color("transparentcolor")
  return image
end

--- Whether everything that was opened is still the same in these files.
---@param sources table<string, string>
---@param images table<string, MapImage>
---@return boolean
function Documents:are_current(sources, images)
  for used, now in pairs({ [self.used_sources] = sources, [self.used_images] = images }) do
    for path, value in pairs(used) do
      if not tables.equal(now[path], value) then return false end
    end
  end
  return true
end

--- Lets go of all but what `are_current` needs.
function Documents:close()
  self.sources, self.images, self.opened = {}, {}, {}
end

return Documents
