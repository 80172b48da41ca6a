-- Reads the public functions and their doc blocks out of the runtime's own source.
local C = require("native")
local bytes = require("util.bytes")
local folder = require("files.folder")
local tables = require("util.tables")
local traits = require("defs.traits")

--- A parameter, a result or a field.
---@class ApiValue
---@field name string with "?" after an optional one
---@field type string
---@field doc string

---@class ApiFunction
---@field name string as it is called, such as "world:spawn"
---@field doc string
---@field parameters ApiValue[]
---@field results ApiValue[]

---@class ApiModule
---@field name string
---@field doc string
---@field class string? the type of its table
---@field is_global boolean whether scripts see its table by that name
---@field fields ApiValue[]
---@field functions ApiFunction[]
---@field types string[] the annotations of further types that it declares

local api = {}

local SCRIPTS = "runtime/sources/"

--- A test is handed `t` and a hook an entity, and each step is a global of its own.
local NOT_GLOBAL = { t = true, Entity = true, steps = true }

--- Splits "fun(a: b): c, d some words" after its type.
---@param line string
---@return string type
---@return string rest
local function split_type(line)
  local masked = line
  for _, brackets in ipairs({ "%b{}", "%b()", "%b<>", '%b""', "[:,|] " }) do
    masked = masked:gsub(brackets, function(part) return ("_"):rep(#part) end)
  end
  local length = #masked:match("^%S*")
  return line:sub(1, length), line:sub(length + 2)
end

---@param line string "name type doc"
---@return ApiValue
local function named_value(line)
  local name, rest = line:match("^(%S+) (.*)$")
  local spelling, doc = split_type(rest)
  return { name = name, type = spelling, doc = doc }
end

---@param lines string[]
---@return string prose
---@return table<string, string[]> tags the text after each
local function read_block(lines)
  local prose, tags = {}, { param = {}, ["return"] = {}, field = {}, class = {}, type = {} }
  for _, line in ipairs(lines) do
    local tag, rest = line:match("^@(%w+) ?(.*)$")
    table.insert(tag and (tags[tag] or {}) or prose, rest or line:match("^ ?(.*)$"))
  end
  return table.concat(prose, " "), tags
end

---@param name string
---@param lines string[]
---@return ApiFunction
local function read_function(name, lines)
  local doc, tags = read_block(lines)
  local described = { name = name:gsub("^steps%.", ""), doc = doc, parameters = {}, results = {} }
  for position, line in ipairs(tags.param) do
    described.parameters[position] = named_value(line)
  end
  for position, line in ipairs(tags["return"]) do
    local spelling, rest = split_type(line)
    local result, result_doc = rest:match("^(%S*) ?(.*)$")
    described.results[position] = { name = result, type = spelling, doc = result_doc }
  end
  return described
end

--- Takes in one doc block and the line of code under it, if they are public.
---@param module ApiModule
---@param lines string[]
---@param code string
local function add_block(module, lines, code)
  local doc, tags = read_block(lines)
  local called = code:match("^function (" .. module.name .. "[.:][%w_]+)%(")
  local constant = code:match("^" .. module.name .. "%.([%w_]+) =")
  if called then
    table.insert(module.functions, read_function(called, lines))
  elseif constant and tags.type[1] then
    table.insert(module.fields, { name = constant, type = tags.type[1], doc = doc })
  elseif tags.class[1] and code:find("^local " .. module.name .. " =") then
    module.class = tags.class[1]
    for _, line in ipairs(tags.field) do
      local is_hidden = line:find("^private ") or line:find("^package ")
      if not is_hidden then table.insert(module.fields, named_value(line)) end
    end
  elseif tags.class[1] or (lines[1] or ""):find("^@alias") then
    table.insert(module.types, "---" .. table.concat(lines, "\n---"))
  end
end

---@param module ApiModule
---@param path string
local function add_file(module, path)
  local source, lines = assert(bytes.read(C.files_read, SCRIPTS .. path)), {}
  if module.doc == "" then module.doc = source:match("^%-%- (.-)\n[^-]"):gsub("\n%-%-", "") end
  -- What a part offers is one level in.
  local level = source:find("\nreturn part(", 1, true) and "^  " or "^"
  for indented in source:gmatch("([^\n]*)\n") do
    local line = indented:gsub(level, "")
    if line:find("^%-%-%-") then
      table.insert(lines, line:sub(4))
    else
      add_block(module, lines, line)
      lines = {}
    end
  end
end

---@param name string
---@param paths string[]
---@return ApiModule
local function read_module(name, paths)
  local module = {
    name = name,
    doc = "",
    is_global = not NOT_GLOBAL[name],
    fields = {},
    functions = {},
    types = {},
  }
  for _, path in ipairs(paths) do
    add_file(module, path)
  end
  return module
end

--- Entities first and tests last, with the rest in order of name.
---@return ApiModule[]
function api.modules()
  local modules, entity_paths = {}, {}
  for _, path in ipairs(folder.list(SCRIPTS .. "api")) do
    local name = path:match("^(.*)%.lua$")
    if name then table.insert(modules, read_module(name, { "api/" .. path })) end
  end
  for position, path in ipairs(folder.list(SCRIPTS .. "api/entity")) do
    entity_paths[position] = "api/entity/" .. path
  end
  local entity, numbers = read_module("Entity", entity_paths), {}
  for position, field in ipairs(traits.live) do
    numbers[position] = { name = field.name, type = field.type.lua, doc = field.doc }
  end
  entity.fields = tables.extend(numbers, entity.fields)
  entity.doc = "A live entity. It also has its definition's fields, and its `vars` by name."
  table.insert(modules, 1, entity)
  table.insert(modules, read_module("t", { "dev/tester.lua" }))
  return modules
end

return api
