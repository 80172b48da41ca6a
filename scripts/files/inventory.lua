-- Sorts a game's files into its sources, its tests and its assets.
local C = require("native")
local ffi = require("ffi")
local formats = require("files.formats")
local tmj = require("files.tmj")

--- For each noun, each name's path. A replay keeps all of this, since it does not keep the files.
---@class Assets
---@field [string] table<string, string>
---@field unread table<string, string> the folder of each file that is in no format that is read
---@field image_sizes table<string, string> "WIDTHxHEIGHT" by path, which maps depend on

--- What a game is made of at one moment. Paths are relative to its folder.
---@class Files
---@field sources table<string, string> the content of each script, JSON definition and Tiled file
---@field tests string[]
---@field assets Assets
---@field problems string[]

---@alias FileReader fun(path: string): string?, string?

local inventory = {}

inventory.NOUNS = { "sprite", "sheet", "sound", "music", "font" }

local MAX_SOURCE_BYTES = 16 * 2 ^ 20

---@param files Files
---@param path string
---@param read FileReader
local function add_source(files, path, read)
  local content, problem = read(path)
  if content and #content > MAX_SOURCE_BYTES then
    content, problem = nil, "it is larger than 16 MB"
  end
  files.sources[path] = content
  if problem then table.insert(files.problems, ("%s: cannot read it: %s"):format(path, problem)) end
end

---@param files Files
---@param path string
---@param top string its folder
---@param slashed string its path, with no backslashes
local function add_asset(files, path, top, slashed)
  local noun = formats.FOLDERS[top][formats.extension(path)]
  if noun then
    local named, name = files.assets[noun], formats.name(slashed, noun)
    if named[name] then
      table.insert(files.problems, ("%s: %s has the same name"):format(path, named[name]))
    end
    named[name] = path
  elseif path:find("%.%w+$") and not formats.is_side_file(path, top) then
    files.assets.unread[path] = top
  end
end

---@param path string of a .json file
---@param read FileReader
---@return boolean
local function is_from_tiled(path, read)
  local content = read(path)
  return content ~= nil and #content <= MAX_SOURCE_BYTES and tmj.kind(content, path) ~= nil
end

---@param files Files
---@param path string
---@param read FileReader
local function add(files, path, read)
  -- Some zips part folders with backslashes. Such a file is then refused by name, and not missed.
  local slashed, extension = path:gsub("\\", "/"), formats.extension(path)
  local top = (slashed:match("^([^/]*)/") or ""):lower()
  if top == "tests" then
    if extension == "lua" then table.insert(files.tests, path) end
  elseif
    formats.is_tiled(path) or extension == "json" and (top == "maps" or is_from_tiled(path, read))
  then
    add_source(files, path, read)
  elseif formats.FOLDERS[top] then
    add_asset(files, path, top, slashed)
  elseif extension == "lua" or extension == "json" then
    add_source(files, path, read)
  end
end

--- An image that cannot be measured is reported when it is loaded.
---@param assets Assets
---@param read FileReader
local function measure_images(assets, read)
  local image = ffi.new("Pixels") --[[@as any]]
  for _, path in pairs(assets.sprite) do
    local content = read(path)
    if content and C.images_measure(content, #content, image) == nil then
      assets.image_sizes[path] = ("%dx%d"):format(image.width, image.height)
    end
  end
end

---@return Files
function inventory.empty()
  local assets = { unread = {}, image_sizes = {} }
  for _, noun in ipairs(inventory.NOUNS) do
    assets[noun] = {}
  end
  return { sources = {}, tests = {}, assets = assets, problems = {} }
end

---@param paths string[]
---@param read FileReader
---@return Files
function inventory.take(paths, read)
  local files = inventory.empty()
  for _, path in ipairs(paths) do
    add(files, path, read)
  end
  measure_images(files.assets, read)
  return files
end

return inventory
