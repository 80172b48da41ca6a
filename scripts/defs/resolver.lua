-- Checks what was written, and gives each definition its values by way of its tags.
local operators = require("defs.operators")
local rules = require("defs.rules")
local sections = require("defs.sections")
local tables = require("util.tables")
local text = require("util.text")

---@class Resolved
---@field section string
---@field name string
---@field where string
---@field values table<string, any> only the fields that something set
---@field origins table<string, Written[]> for each field, or "vars.name", what made its value
---@field lineage Written[]
---@field is_partial boolean? an error has cost it a field or a tag, so what it lacks is no news

---@class Resolver
---@field names Names
---@field tags table<string, Written>
---@field problems string[]
---@field private reported table<string, boolean>
---@field private faulty table<Written|Resolved|Kind, boolean>
---@field private parsed table<Written, table<string, table<string, Operator>>>
local Resolver = {}
Resolver.__index = Resolver

local DEEPEST_TAGS = 200
local TAKE_TAGS = { "entity", "weapon", "factory", "status" }

---@param fields any a definition's or a phase's, not checked yet
---@param into table<string, boolean>
local function gather_vars(fields, into)
  if type(fields) ~= "table" then return end
  local vars, steps = operators.of(fields.vars).value, operators.of(fields.behaviour).value
  for name in pairs(type(vars) == "table" and vars or {}) do
    into[name] = true
  end
  for _, step in ipairs(type(steps) == "table" and steps or {}) do
    local body = getmetatable(step) == "step" and step.body
    if type(body) == "table" then gather_vars({ vars = body.vars }, into) end
  end
end

---@param names Names gains the names of all vars
---@param tags table<string, Written>
---@param problems string[]
---@return Resolver
function Resolver.new(names, tags, problems)
  names.var = {}
  for _, by_name in ipairs({ names["entity or factory"], tags }) do
    for _, written in pairs(by_name) do
      gather_vars(written.fields, names.var)
    end
  end
  return setmetatable(
    { names = names, tags = tags, problems = problems, reported = {}, parsed = {}, faulty = {} },
    Resolver
  )
end

---@param written Written|Resolved|Kind
---@return string
function Resolver.title(written)
  if written.section == "game" then return "game" end
  return ('%s "%s"'):format(written.section, written.name)
end

--- Reports a problem once, however many definitions share it.
---@param written Written|Resolved|Kind
---@param message string
---@param key string? the field, which ends a JSON key path
function Resolver:report(written, message, key)
  local where = key and written.where:find("%.[Jj][Ss][Oo][Nn]: ") and written.where .. "." .. key
    or written.where
  local line = ("%s: %s%s"):format(where, Resolver.title(written), message)
  if not self.reported[line] then table.insert(self.problems, line) end
  self.reported[line], self.faulty[written] = true, true
end

---@param written Written
---@param section Section
---@param key any
---@return Operator? operator
---@return string? problem
function Resolver:parse_field(written, section, key)
  local field = section.by_name[key]
  if not field and type(key) ~= "string" then
    return nil, " has a value with no field name; is a name or an = missing?"
  end
  if not field and written.section == "tag" then
    return nil, (" has the field %s, which no %s has"):format(text.describe(key), section.name)
  end
  if not field then
    return nil,
      (" has no field %s%s"):format(text.describe(key), text.suggestion(key, section.by_name))
  end
  local succeeded, result = pcall(operators.parse, field.type, written.fields[key], key, self.names)
  if not succeeded then return nil, ": " .. result end
  if key == "tags" and result.action ~= "set" then
    return nil, ": tags are never inherited, so list them plainly"
  end
  return result
end

---@param fields table
---@return any[]
local function keys_of(fields)
  local keys = {}
  for key in pairs(fields) do
    keys[#keys + 1] = key
  end
  table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
  return keys
end

--- The fields that are in order, as a definition of this section.
---@param written Written
---@param section Section
---@return table<string, Operator>
function Resolver:parse(written, section)
  self.parsed[written] = self.parsed[written] or {}
  local parsed = self.parsed[written][section.name]
  if parsed then return parsed end
  parsed = {}
  for _, key in ipairs(keys_of(written.fields)) do
    local operator, problem = self:parse_field(written, section, key)
    parsed[key] = operator
    if problem then self:report(written, problem, tostring(key)) end
  end
  self.parsed[written][section.name] = parsed
  return parsed
end

--- Each field of a tag must suit some kind of definition, even if nothing uses the tag yet.
---@param tag Written
function Resolver:check_tag(tag)
  for _, key in ipairs(keys_of(tag.fields)) do
    local known, is_valid, first_problem = {}, false, nil
    for _, name in ipairs(TAKE_TAGS) do
      if not is_valid and sections[name].by_name[key] then
        local operator, problem = self:parse_field(tag, sections[name], key)
        is_valid, first_problem = operator ~= nil, first_problem or problem
      end
    end
    if not is_valid then
      for _, name in ipairs(TAKE_TAGS) do
        tables.assign(known, sections[name].by_name)
      end
      self:report(
        tag,
        first_problem
          or (" has no field %s%s"):format(text.describe(key), text.suggestion(key, known)),
        tostring(key)
      )
      tag.fields[key] = nil
    end
  end
end

--- Starts from the first name in order, so that a cycle reads the same wherever it was entered.
---@param names string[]
function Resolver:report_cycle(names)
  local first = tables.sorted_keys(tables.positions(names))[1]
  while names[1] ~= first do
    table.insert(names, table.remove(names, 1))
  end
  local cycle = table.concat(names, " → ") .. " → " .. first
  self:report(self.tags[first], " has itself as a tag: " .. cycle)
end

--- Each tag once, in the order that it applies, and then the definition itself.
---@param written Written
---@param base Written[]? what has applied already
---@return Written[]
function Resolver:lineage(written, base)
  local lineage, path = tables.extend({}, base or {}), {}
  local seen = tables.positions(lineage)
  local function visit(definition)
    local loop_start = definition.section == "tag" and tables.positions(path)[definition.name]
    if loop_start then return self:report_cycle({ unpack(path, loop_start) }) end
    if seen[definition] then return end
    if #path >= DEEPEST_TAGS then
      return self:report(written, (" has tags more than %d deep"):format(DEEPEST_TAGS))
    end
    seen[definition] = 0
    if definition.section == "tag" then table.insert(path, definition.name) end
    local tags = definition.fields.tags ~= nil
      and sections[definition.section].by_name.tags
      and self:parse_field(definition, sections.tag, "tags")
    for _, name in ipairs(tags and tags.value or {}) do
      visit(self.tags[name])
    end
    if definition.section == "tag" then table.remove(path) end
    table.insert(lineage, definition)
  end
  visit(written)
  return lineage
end

---@param resolved Resolved
---@param key string
---@param giver Written
---@param adds boolean
local function note_origin(resolved, key, giver, adds)
  resolved.origins[key] = tables.extend(adds and resolved.origins[key] or {}, { giver })
end

---@param resolved Resolved
---@param giver Written
---@param section Section
function Resolver:apply(resolved, giver, section)
  local parsed = self:parse(giver, section)
  resolved.is_partial = resolved.is_partial or self.faulty[giver] or giver.is_stand_in
  for key, operator in tables.sorted_pairs(parsed) do
    local field = section.by_name[key]
    local succeeded, value =
      pcall(operators.apply, field.type, resolved.values[key], operator, key, field.default)
    if succeeded then
      resolved.values[key] = value
    elseif not resolved.is_partial then
      self:report(giver, ": " .. value, key)
    end
    local builds_on = operator.action == "append" or operator.action == "scale"
    note_origin(
      resolved,
      key,
      giver,
      builds_on or operator.action == "set" and field.type.merge == "hooks"
    )
    for entry, change in pairs(field.type.merge == "map" and operator.value or {}) do
      note_origin(
        resolved,
        key .. "." .. entry,
        giver,
        change.action == "append" or change.action == "scale"
      )
    end
  end
end

---@param written Written
---@param base Resolved? what a phase applies on top of
---@return Resolved
function Resolver:resolve(written, base)
  local lineage = self:lineage(written, base and base.lineage)
  local resolved =
    { section = written.section, name = written.name, where = written.where, lineage = lineage }
  resolved.is_partial = base and (base.is_partial or self.faulty[base])
  resolved.values, resolved.origins = tables.copy(base and base.values or {}), {}
  for key, givers in pairs(base and base.origins or {}) do
    resolved.origins[key] = tables.extend({}, givers)
  end
  for position = base and #base.lineage + 1 or 1, #lineage do
    self:apply(resolved, lineage[position], sections[written.section])
  end
  rules.check(resolved, self)
  return resolved
end

return Resolver
