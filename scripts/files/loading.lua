-- Reads a game's asset files, and remembers which have been read.
local bytes = require("util.bytes")
local check = require("util.check")
local folder = require("files.folder")
local tables = require("util.tables")

local loading = {}

--- Raises an error that starts with the path.
---@param path string
---@return string
function loading.read(path)
  local content, problem = folder.read_file(path)
  if not content then check.fail("%s: cannot read it: %s", path, problem) end
  return content --[[@as string]]
end

---@param path string
---@param problem any what a C decoder returned
function loading.check_decoded(path, problem)
  if problem ~= nil then check.fail("%s: cannot load it: %s", path, bytes.text(problem)) end
end

--- Calls `work`, and adds the error that it raises, if any, to `problems`.
---@param problems string[]
---@param work function
---@param ... any
---@return boolean worked
function loading.attempt(problems, work, ...)
  local worked, problem = pcall(work, ...)
  if not worked then problems[#problems + 1] = problem end
  return worked
end

---@class Shelf the files of one noun, which keep their numbers across reloads
---@field numbers table<string, integer> from 1
---@field paths table<string, string> what each name was last loaded from
---@field count integer
---@field load fun(number: integer, content: string, size: integer): any

---@param load fun(number: integer, content: string, size: integer): any a C decoder
---@return Shelf
function loading.shelf(load) return { numbers = {}, paths = {}, count = 0, load = load } end

---@param shelf Shelf
---@param name string
---@param path string
local function load_one(shelf, name, path)
  if not shelf.numbers[name] then
    shelf.count = shelf.count + 1
    shelf.numbers[name] = shelf.count
  end
  local content = loading.read(path)
  loading.check_decoded(path, shelf.load(shelf.numbers[name], content, #content))
  shelf.paths[name] = path
end

--- Loads the files that are new or have changed.
---@param shelf Shelf
---@param paths table<string, string>? by name
---@param changed table<string, any>
---@param problems string[]
---@return boolean any
function loading.stock(shelf, paths, changed, problems)
  local any = false
  for name, path in tables.sorted_pairs(paths or {}) do
    if changed[path] or shelf.paths[name] ~= path then
      any = loading.attempt(problems, load_one, shelf, name, path) or any
    end
  end
  return any
end

return loading
