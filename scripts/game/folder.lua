-- Finds a game and reads its folder.
local C = require("native")
local bytes = require("util.bytes")
local tables = require("util.tables")

---@class Folder
---@field name string
---@field path string absolute
---@field is_archive boolean

--- What a game is made of at one moment. Paths are relative to its folder.
---@class Files
---@field sources table<string, string> the content of each script, JSON definition and Tiled file
---@field tests string[]
---@field assets table<string, table<string, string>> for each noun, each name's path
---@field problems string[]

local folder = {}

--- The file in which `throng pack` keeps the name of the game's folder.
folder.PACKED_NAME = ".throng-name"

local MAX_SOURCE_BYTES = 16 * 2 ^ 20
local TILED = tables.positions({ "tmx", "tmj", "tsx", "tsj", "tx", "tj" })
local ASSET_FOLDERS = {
  sprites = { png = "sprite", jpg = "sprite", jpeg = "sprite", json = "sheet" },
  sounds = { wav = "sound", ogg = "sound", mp3 = "sound" },
  music = { wav = "music", ogg = "music", mp3 = "music" },
  fonts = { ttf = "font", otf = "font" },
  maps = { png = "sprite", jpg = "sprite", jpeg = "sprite" },
}

---@return string path where the bundled games are
function folder.bundled()
  local beside = (bytes.text(C.disk_executable()) or ""):gsub("[^/]*$", "")
  local in_build = beside .. "content"
  return C.disk_entry(in_build) == C.DISK_FOLDER and in_build or beside .. "../share/throng"
end

---@param path string in the mounted files
---@return string[] names sorted
function folder.list(path)
  local names, list = {}, C.files_list(path)
  while list[#names] ~= nil do
    names[#names + 1] = bytes.text(list[#names])
  end
  C.files_free_list(list)
  table.sort(names)
  return names
end

--- Hidden files, and the swap and backup files of editors.
---@param name string
---@return boolean
local function is_ignored(name) return name:find("^[.#~]") ~= nil or name == "__MACOSX" end

--- People zip a game's folder as often as its contents.
---@return string? name of the folder, if the zip holds nothing else
local function enter_only_folder()
  local names = {}
  for _, name in ipairs(folder.list("game")) do
    if not is_ignored(name) then table.insert(names, name) end
  end
  if #names ~= 1 or not C.files_is_folder("game/" .. names[1]) then return nil end
  C.files_enter_folder(names[1])
  return names[1]
end

--- Makes a game the one that `folder.read` reads.
---@param game string a path, or the name of a bundled game
---@return Folder? folder
---@return string? problem
function folder.open(game)
  local path = game
  if C.disk_entry(path) == C.DISK_NOTHING and game:find("^[%w_-]+$") then
    path = folder.bundled() .. "/" .. game
  end
  local absolute = bytes.text(C.disk_absolute(path))
  if not absolute then
    return nil,
      ('there is no game "%s": it is neither a folder, a zip nor a bundled game'):format(game)
  end
  local is_archive = C.disk_entry(absolute) ~= C.DISK_FOLDER
  local problem = bytes.text(C.files_mount_game(absolute))
  if problem then
    return nil,
      ('cannot open "%s" as a game: %s'):format(
        game,
        is_archive and "give its folder, or a zip of it" or problem
      )
  end
  local name = folder.read_file(folder.PACKED_NAME)
    or is_archive and enter_only_folder()
    or absolute:match("[^/]*$"):gsub("%.[Zz][Ii][Pp]$", "")
  return { name = name, path = absolute, is_archive = is_archive }
end

---@param path string relative to the game
---@return string? content
---@return string? problem
function folder.read_file(path) return bytes.read(C.files_read, "game/" .. path) end

--- Every file below a mounted folder, as paths relative to it.
---@param root string
---@return string[] paths
---@return string? problem
function folder.walk(root)
  local paths, seen, problem = {}, 0, nil
  local function walk(prefix, depth)
    if depth > C.MAX_FOLDER_DEPTH then
      problem = ("%s: folders go more than %d deep; is there a link to a folder above?"):format(
        prefix,
        C.MAX_FOLDER_DEPTH
      )
    end
    for _, name in ipairs(folder.list(root .. "/" .. prefix)) do
      seen = seen + 1
      if seen > C.MAX_GAME_FILES then
        problem = ("%s: a game has at most %d files"):format(prefix .. name, C.MAX_GAME_FILES)
      end
      if problem then return end
      if not is_ignored(name) and C.files_is_folder(root .. "/" .. prefix .. name) then
        walk(prefix .. name .. "/", depth + 1)
      elseif not is_ignored(name) then
        paths[#paths + 1] = prefix .. name
      end
    end
  end
  walk("", 0)
  return paths, problem
end

---@param files Files
---@param path string
local function add_source(files, path)
  local content, problem = folder.read_file(path)
  if content and #content > MAX_SOURCE_BYTES then
    content, problem = nil, "it is larger than 16 MB"
  end
  files.sources[path] = content
  if problem then table.insert(files.problems, ("%s: cannot read it: %s"):format(path, problem)) end
end

---@param files Files
---@param path string
local function sort_file(files, path)
  local top, name = path:match("^([^/]*)/(.*)%.[^./]*$")
  local extension = (path:match("%.([^./]*)$") or ""):lower()
  top = top and top:lower()
  if top == "tests" then
    if extension == "lua" then table.insert(files.tests, path) end
  elseif TILED[extension] or top == "maps" and extension == "json" then
    add_source(files, path)
  elseif ASSET_FOLDERS[top] then
    if top == "maps" and name then name = "maps/" .. name end
    local named = files.assets[ASSET_FOLDERS[top][extension]]
    if named and named[name] then
      table.insert(files.problems, ("%s: %s has the same name"):format(path, named[name]))
    end
    if named then named[name] = path end
  elseif extension == "lua" or extension == "json" then
    add_source(files, path)
  end
end

---@return Files
function folder.empty()
  local files = { sources = {}, tests = {}, assets = {}, problems = {} }
  for _, nouns in pairs(ASSET_FOLDERS) do
    for _, noun in pairs(nouns) do
      files.assets[noun] = {}
    end
  end
  return files
end

---@return Files
function folder.read()
  local files, paths, problem = folder.empty(), folder.walk("game")
  files.problems[1] = problem
  for _, path in ipairs(problem and {} or paths) do
    sort_file(files, path)
  end
  return files
end

--- The same files with other sources.
---@param files Files
---@param sources table<string, string>
---@return Files
function folder.with_sources(files, sources)
  return tables.assign(tables.assign({}, files), { sources = sources })
end

return folder
