-- The reference page, as Markdown.
local api = require("reference.api")
local outline = require("reference.outline")
local sections = require("defs.sections")
local tables = require("util.tables")
local types = require("defs.types")

local INTRODUCTION = [[
# Reference

Every field and function that a game can use. Units are pixels, seconds and radians, and y points
down. A `?` marks what may be left out. `throng reference manual` makes this page from the runtime's
source, and `./dev docs` refreshes it.
]]

---@param ... string
---@return string
local function row(...)
  local cells = { ... }
  for position, cell in ipairs(cells) do
    cells[position] = cell:gsub("|", "\\|")
  end
  return "| " .. table.concat(cells, " | ") .. " |"
end

---@param field Field
---@return string
local function default_of(field)
  local value = field.default
  if value == nil or type(value) == "table" then return "" end
  if value == math.huge then return "no limit" end
  local format = field.type == types.color and "`0x%06x`"
    or type(value) == "number" and "`%.6g`"
    or type(value) == "string" and "`%q`"
    or "`%s`"
  return format:format(value)
end

--- A phase repeats most of an entity's fields, so only the difference is shown.
---@param fields Field[]
---@return Field[] own
---@return string note
local function phase_fields(fields)
  local own, left_out = {}, {}
  for _, field in ipairs(fields) do
    if not sections.entity.by_name[field.name] then table.insert(own, field) end
  end
  for name in tables.sorted_pairs(sections.entity.by_name) do
    if not sections.phase.by_name[name] then table.insert(left_out, name) end
  end
  return own,
    (" It also takes an entity's fields, except `%s`."):format(table.concat(left_out, "`, `"))
end

---@param lines string[]
---@param chapter Chapter
local function add_chapter(lines, chapter)
  local section, fields, note = chapter.section, chapter.section.fields, ""
  if section.name == "phase" then
    fields, note = phase_fields(fields)
  elseif section.plural then
    note = (' In JSON they go under `"%s"`.'):format(section.plural)
  end
  local call = section.name == "game" and "game" or section.name .. ' "name"'
  table.insert(lines, ("\n## %s fields\n"):format(section.name))
  table.insert(lines, ("`%s { ... }`: %s%s\n"):format(call, chapter.doc, note))
  table.insert(lines, row("Field", "Type", "Default", "Meaning") .. "\n|---|---|---|---|")
  for _, field in ipairs(fields) do
    local spelling = ("`%s`%s"):format(field.type.lua, field.type.range or "")
    table.insert(lines, row("`" .. field.name .. "`", spelling, default_of(field), field.doc))
  end
end

---@param described ApiFunction
---@return string
local function function_entry(described)
  local parameters, results, notes = {}, {}, {}
  for position, value in ipairs(described.parameters) do
    parameters[position] = value.name .. ": " .. value.type
  end
  for position, value in ipairs(described.results) do
    results[position] = value.name ~= "" and value.name .. ": " .. value.type or value.type
  end
  for _, value in ipairs(tables.extend(tables.copy(described.parameters), described.results)) do
    if value.doc ~= "" then
      table.insert(notes, (" `%s`: %s."):format(value.name:gsub("%?$", ""), value.doc))
    end
  end
  return ("- **`%s`**`(%s)`%s  \n  %s%s"):format(
    described.name,
    table.concat(parameters, ", "),
    results[1] and " → `" .. table.concat(results, ", ") .. "`" or "",
    described.doc,
    table.concat(notes)
  )
end

---@param lines string[]
---@param module ApiModule
local function add_module(lines, module)
  table.insert(lines, ("\n## %s\n\n%s\n"):format(module.name, module.doc))
  for _, field in ipairs(module.fields) do
    if field.doc ~= "" then
      local entry = "- **`%s.%s`**`: %s`  \n  %s"
      table.insert(lines, entry:format(module.name, field.name, field.type, field.doc))
    end
  end
  for _, described in ipairs(module.functions) do
    table.insert(lines, function_entry(described))
  end
end

---@return string
return function()
  local lines, definitions, functions = {}, {}, {}
  for position, chapter in ipairs(outline) do
    definitions[position] = ("[%s](#%s-fields)"):format(chapter.section.name, chapter.section.name)
    add_chapter(lines, chapter)
  end
  for position, module in ipairs(api.modules()) do
    functions[position] = ("[%s](#%s)"):format(module.name, module.name:lower())
    add_module(lines, module)
  end
  return ("%s\nDefinitions: %s.\n\nFunctions: %s.\n%s\n"):format(
    INTRODUCTION,
    table.concat(definitions, ", "),
    table.concat(functions, ", "),
    table.concat(lines, "\n")
  )
end
