-- Opens the files that one map is made of, and remembers which they were.
local Node = require("maps.node")
local check = require("util.check")
local compiler = require("lang.compiler")
local json = require("util.json")
local text = require("util.text")
local tmx = require("maps.tmx")

---@class MapDocuments
---@field private sources table<string, string>
---@field private sprites table<string, string> each image's name, by its path
---@field private opened table<string, MapNode>
---@field private used_sources table<string, string>
---@field private used_sprites table<string, string>
---@field color_keys table<string, integer> for some sprites, the colour that stands for clear
local Documents = {}
Documents.__index = Documents

---@param sources table<string, string>
---@param sprites table<string, string>
---@return MapDocuments
function Documents.new(sources, sprites)
  local documents = { sources = sources, sprites = sprites, opened = {}, color_keys = {} }
  documents.used_sources, documents.used_sprites = {}, {}
  return setmetatable(documents, Documents)
end

---@param source string
---@param path string
---@return any
local function decode(source, path)
  if path:lower():find("x$") then return tmx.decode(source, path) end
  local data, problem = compiler.plain_text(source, path)
  if data then
    data, problem = json.decode(data, path)
  end
  if problem then check.fail("%s", problem) end
  return data
end

---@param path string one of the sources
---@param expected "map"|"tileset"|"template"
---@return MapNode
function Documents:open(path, expected)
  self.used_sources[path] = self.sources[path]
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
  node:check(check.known, self.sources, path, expected)
  return self:open(path, expected)
end

--- The sprite that is a node's image.
---@param node MapNode
---@return string name
function Documents:sprite(node)
  local path = resolve(node, "image")
  local name = self.sprites[path]
  if not name then
    local hint = text.suggestion(path, self.sprites)
    hint = hint ~= "" and hint or "; it must be a PNG or JPEG file in maps/ or sprites/"
    node:fail("there is no image %s%s", text.describe(path), hint)
  end
  self.used_sprites[path], self.color_keys[name] = name, node:color("transparentcolor")
  return name
end

--- Whether everything that was opened is still the same in these files.
---@param sources table<string, string>
---@param sprites table<string, string>
---@return boolean
function Documents:are_current(sources, sprites)
  for used, now in pairs({ [self.used_sources] = sources, [self.used_sprites] = sprites }) do
    for path, value in pairs(used) do
      if now[path] ~= value then return false end
    end
  end
  return true
end

--- Lets go of all but what `are_current` needs.
function Documents:close()
  self.sources, self.sprites, self.opened = {}, {}, {}
end

return Documents
