-- The JSON Schema of a definition file.
local json = require("util.json")
local outline = require("reference.outline")
local tables = require("util.tables")

---@param properties table
---@return table
local function object(properties)
  return { type = "object", properties = properties, additionalProperties = false }
end

--- What may stand in place of a value: null for inherit.remove, inherit.replace, and one more.
---@param more table? the schema of each further operator's operand
---@return table
local function operators(more)
  local named = object(tables.assign({ ["inherit.replace"] = {} }, more))
  return tables.assign(named, { type = { "null", "object" }, minProperties = 1 })
end

local OPERATORS = {
  inherit = operators(),
  inherit_number = operators({ ["inherit.scale"] = { type = "number" } }),
  inherit_list = operators({ ["inherit.append"] = { type = "array" } }),
}

---@param field Field
---@return table[] choices the schemas of what may be written for it
local function choices_for(field)
  if not field.type.json then return { { type = "null" } } end
  if field.name == "tags" then return { field.type.json } end
  local name = "inherit_" .. tostring(field.type.merge)
  return {
    field.type.json,
    { ["$ref"] = "#/definitions/" .. (OPERATORS[name] and name or "inherit") },
  }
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
  local properties = { ["$schema"] = { type = "string" } }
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
    definitions = OPERATORS,
  })
  return json.encode(schema, "") .. "\n"
end
