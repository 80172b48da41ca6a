-- Finds a game and reads its folder.
local C = require("native")
local bounds = require("files.bounds")
local bytes = require("util.bytes")
local inventory = require("files.inventory")
local tables = require("util.tables")

---@class Folder
---@field name string
---@field path string absolute
---@field is_archive boolean

local folder = {}

--- The file in which `throng pack` keeps the name of the game's folder.
folder.PACKED_NAME = ".throng-name"

local BAD_NAME = 'a name in a game cannot have ":" or "\\" in it; rename it'
--- The open game's path, unless it is a zip.
---@type string?
local root = nil

---@param path string relative to the game
---@return string? problem if it leads out of bounds
local function check_bounds(path)
  local outside = root and bounds.escape(root, root .. "/" .. path)
  return outside
    and ("it is a link out of the game; if you trust it, add --allow %s"):format(outside)
end

---@return string path where the bundled games are
function folder.bundled()
  local beside = (bytes.text(C.disk_executable()) or ""):gsub("[^/]*$", "")
  local in_build = beside .. "content"
  return C.disk_entry(in_build) == C.DISK_FOLDER and in_build or beside .. "../share/throng"
end

---@param path string in the mounted files
---@return string[] names sorted
function folder.list(path) return bytes.names(C.files_list(path)) end

--- Hidden files, the swap and backup files of editors, and the marker that Windows puts beside a
--- download. Windows stores that marker's colon as U+F03A.
---@param name string
---@return boolean
local function is_ignored(name)
  local is_marker = name:gsub("\239\128\186", ":"):lower():find(":zone%.identifier")
  return name:find("^[.#~]") ~= nil or name == "__MACOSX" or is_marker ~= nil
end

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
  root = not is_archive and absolute or nil
  local name = folder.read_file(folder.PACKED_NAME)
    or is_archive and enter_only_folder()
    or absolute:match("[^/]*$"):gsub("%.[Zz][Ii][Pp]$", "")
  return { name = name, path = absolute, is_archive = is_archive }
end

---@param path string relative to the game
---@return string? content
---@return string? problem
function folder.read_file(path)
  local problem = path:find("[:\\]") and BAD_NAME or check_bounds(path)
  if problem then return nil, problem end
  return bytes.read(C.files_read, "game/" .. path)
end

--- Every file in the game, as paths relative to it.
---@return string[] paths
---@return string[] problems
function folder.walk()
  local paths, problems, seen, is_too_much = {}, {}, 0, false
  local function refuse(path, problem) table.insert(problems, path .. ": " .. problem) end
  local function give_up(path, format, limit)
    refuse(path, format:format(limit))
    is_too_much = true
  end
  local function walk(prefix, depth)
    if depth > C.MAX_FOLDER_DEPTH then
      local format = "folders go more than %d deep; is there a link to a folder above?"
      give_up(prefix, format, C.MAX_FOLDER_DEPTH)
    end
    for _, name in ipairs(folder.list("game/" .. prefix)) do
      local path = prefix .. name
      seen = seen + 1
      if seen == C.MAX_GAME_FILES + 1 then
        give_up(path, "a game has at most %d files", C.MAX_GAME_FILES)
      end
      if is_too_much then return end
      if not is_ignored(name) then
        local escape = check_bounds(path)
        if escape then
          refuse(path, escape)
        elseif C.files_is_folder("game/" .. path) then
          walk(path .. "/", depth + 1)
        else
          paths[#paths + 1] = path
        end
      end
    end
  end
  walk("", 0)
  return paths, problems
end

folder.empty = inventory.empty

---@return Files
function folder.read()
  local paths, problems = folder.walk()
  local files = inventory.take(problems[1] and {} or paths, folder.read_file)
  tables.extend(files.problems, problems)
  for _, path in ipairs(root and {} or paths) do
    -- In a zip, a folder with such a name looks like a file, and all that it holds would be missed.
    if path:find(":") and not path:find("%.%a%w*$") then
      table.insert(files.problems, ("%s: cannot read it: %s"):format(path, BAD_NAME))
    end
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
