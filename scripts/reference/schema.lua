-- The JSON Schema of a definition file.
local json = require("util.json")
local outline = require("reference.outline")
local tables = require("util.tables")

local REMOVE = { type = "null" }
local OPERATORS = {
  scale = { type = "number" },
  append = { type = "array" },
  replace = {},
}
--- For each way that a field merges, what may stand in place of its value.
local OPERATORS_BY_MERGE = {
  number = { "scale", "replace" },
  list = { "append", "replace" },
}

---@param properties table
---@return table
local function object(properties)
  return { type = "object", properties = properties, additionalProperties = false }
end

---@param field Field
---@return table[] choices the schemas of what may be written for it
local function choices_for(field)
  local choices = { REMOVE }
  if not field.type.json then return choices end
  table.insert(choices, 1, field.type.json)
  for _, action in ipairs(OPERATORS_BY_MERGE[field.type.merge] or { "replace" }) do
    table.insert(choices, { ["$ref"] = "#/definitions/inherit." .. action })
  end
  return choices
end

---@param chapter Chapter
---@return table
local function definition(chapter)
  local properties = {}
  for _, field in ipairs(chapter.fields) do
    local property = properties[field.name] or { description = field.doc, anyOf = {} }
    local known = {}
    for _, choice in ipairs(property.anyOf) do
      known[json.encode(choice)] = true
    end
    for _, choice in ipairs(choices_for(field)) do
      if not known[json.encode(choice)] then table.insert(property.anyOf, choice) end
    end
    properties[field.name] = property
  end
  return tables.assign(object(properties), { description = chapter.doc })
end

---@return string
return function()
  local properties, definitions = { ["$schema"] = { type = "string" } }, {}
  for action, operand in pairs(OPERATORS) do
    local key = "inherit." .. action
    definitions[key] = tables.assign(object({ [key] = operand }), { required = { key } })
  end
  for _, chapter in ipairs(outline) do
    local plural = chapter.section.plural
    if plural then
      properties[plural] = { type = "object", additionalProperties = definition(chapter) }
    elseif chapter.section.name == "game" then
      properties.game = definition(chapter)
    end
  end
  local schema = tables.assign(object(properties), {
    ["$schema"] = "http://json-schema.org/draft-07/schema#",
    ["$comment"] = "Made by `throng reference schema`. Run that again instead of editing it.",
    title = "Throng definitions",
    definitions = definitions,
  })
  return json.encode(schema, "") .. "\n"
end
