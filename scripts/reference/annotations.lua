-- The API as a LuaLS definition file.
local api = require("reference.api")
local outline = require("reference.outline")
local traits = require("defs.traits")

local PREAMBLE = [[
---@meta
-- Made by `throng reference annotations`. Run that again instead of editing it.

--- The words after `--` on the command line.
---@type string[]
args = {}

--- Adds a test. Only for files in tests/.
---@param name string
---@param body fun(t: Tester)
function test(name, body) end]]

---@param lines string[]
---@param format string
---@param ... any
local function add(lines, format, ...) table.insert(lines, (format:format(...):gsub(" +$", ""))) end

--- A function's type swallows what follows it, unless it is in brackets.
---@param spelling string
---@return string
local function closed(spelling) return spelling:find("^fun") and "(" .. spelling .. ")" or spelling end

---@param lines string[]
---@param fields Field[]
local function add_fields(lines, fields)
  local firsts, spellings = {}, {}
  for _, field in ipairs(fields) do
    local before, spelling = spellings[field.name], closed(field.type.lua)
    if not before then
      table.insert(firsts, field)
      spellings[field.name] = spelling
    elseif not before:find(spelling, 1, true) then
      spellings[field.name] = before .. "|" .. spelling
    end
  end
  for _, field in ipairs(firsts) do
    add(lines, "---@field %s? %s %s", field.name, spellings[field.name], field.doc)
  end
end

---@param lines string[]
---@param chapter Chapter
local function add_chapter(lines, chapter)
  local name = chapter.section.name
  local class = name:gsub("^.", string.upper) .. "Fields"
  add(lines, "\n---@class %s", class)
  add_fields(lines, chapter.fields)
  if name == "phase" then return add(lines, "---@field [integer] Step|Steps|fun(self: Entity)") end
  add(lines, "\n--- %s", chapter.doc)
  if name == "game" then
    return add(lines, "---@param fields %s\nfunction game(fields) end", class)
  end
  add(lines, "---@param name string\n---@param fields? %s", class)
  add(lines, "---@return fun(fields: %s)\nfunction %s(name, fields) end", class, name)
end

---@param lines string[]
---@param described ApiFunction
local function add_function(lines, described)
  local names = {}
  add(lines, "\n--- %s", described.doc)
  for position, value in ipairs(described.parameters) do
    names[position] = value.name:gsub("%?$", "")
    add(lines, "---@param %s %s %s", value.name, value.type, value.doc)
  end
  for _, value in ipairs(described.results) do
    add(lines, "---@return %s %s %s", value.type, value.name, value.doc)
  end
  add(lines, "function %s(%s) end", described.name, table.concat(names, ", "))
end

---@param lines string[]
local function add_traits(lines)
  for _, trait in ipairs(traits.fields) do
    local may_be_nil = trait.default == nil and "?" or ""
    add(lines, "---@field %s%s %s %s", trait.name, may_be_nil, trait.type.lua, trait.doc)
  end
  add(lines, "---@field move? %s How it steers.", traits.move.lua)
end

---@param lines string[]
---@param module ApiModule
local function add_module(lines, module)
  for _, declaration in ipairs(module.types) do
    add(lines, "\n%s", declaration)
  end
  if module.is_global or module.class then
    add(lines, "\n--- %s\n---@class %s", module.doc, module.class or ("throng." .. module.name))
    if module.name == "Entity" then add_traits(lines) end
    for _, field in ipairs(module.fields) do
      add(lines, "---@field %s %s %s", field.name, field.type, field.doc)
    end
    add(lines, "%s%s = {}", module.is_global and "" or "local ", module.name)
  end
  for _, described in ipairs(module.functions) do
    add_function(lines, described)
  end
end

---@return string
return function()
  local lines = { PREAMBLE }
  for _, chapter in ipairs(outline) do
    add_chapter(lines, chapter)
  end
  for _, module in ipairs(api.modules()) do
    add_module(lines, module)
  end
  return table.concat(lines, "\n") .. "\n"
end
