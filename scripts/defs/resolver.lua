-- Checks what was written, and gives each definition its values by way of its tags.
local culprit = require("defs.culprit")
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
---@field places Places
---@field private reported table<string, boolean>
---@field private faulty table<Written|Resolved|Kind, boolean>
---@field private tag_lists table<Written, string[]>
---@field private parsed table<string, table<Written, table[]>> by section
local Resolver = {}
Resolver.__index = Resolver

local DEEPEST_TAGS, NOTHING = 200, {}
local TAKE_TAGS = { "entity", "weapon", "factory", "status" }

---@param fields any a definition's or a phase's, not checked yet
---@param into table<string, boolean>
local function gather_vars(fields, into)
  if type(fields) ~= "table" then return end
  local vars, steps = operators.of(fields.vars).value, operators.of(fields.behaviour).value
  for name in pairs(type(vars) == "table" and vars or {}) do
    into[name] = true
  end
  if getmetatable(steps) == "step" then steps = { steps } end
  for _, step in ipairs(type(steps) == "table" and steps or {}) do
    local body = getmetatable(step) == "step" and step.body
    if type(body) == "table" then gather_vars({ vars = body.vars }, into) end
  end
end

---@param names Names gains the names of all vars
---@param tags table<string, Written>
---@param problems string[]
---@param places Places
---@return Resolver
function Resolver.new(names, tags, problems, places)
  names.var = {}
  for _, by_name in ipairs({ names["entity or factory"], tags }) do
    for _, written in pairs(by_name) do
      gather_vars(written.fields, names.var)
    end
  end
  local resolver = { names = names, tags = tags, problems = problems, places = places }
  resolver.reported, resolver.faulty, resolver.parsed, resolver.tag_lists = {}, {}, {}, {}
  return setmetatable(resolver, Resolver)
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
---@param keys any[]? the field that it is about, and then the keys inside that
---@param call Call? what has those keys, if not `written`: a tag or a step
function Resolver:report(written, message, keys, call)
  local where = self.places:of(call or written --[[@as Call]], keys)
  local line = ("%s: %s%s"):format(where, Resolver.title(written), message)
  if not self.reported[line] then table.insert(self.problems, line) end
  self.reported[line], self.faulty[written] = true, true
end

--- The definition or tag that had the last word on a field.
---@param resolved Resolved
---@param name string
---@return Written
function Resolver.giver(resolved, name)
  local givers = resolved.origins[name]
  return givers[#givers]
end

---@param written Written
---@param section Section
---@param key any
---@return Operator? operator
---@return string? problem
---@return any[]? keys that lead to the problem, if it is in the field's value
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
  if not succeeded then return nil, ": " .. result, self:culprit(written, field) end
  if key == "tags" and result.action ~= "set" then
    return nil, ": tags are never inherited, so list them plainly"
  end
  return result
end

--- The keys that lead to what is wrong with a field.
---@param written Written
---@param field Field
---@param before any what the field held when this was applied to it
---@return any[]
function Resolver:culprit(written, field, before)
  return culprit(written.fields[field.name], function(value)
    local operator = operators.parse(field.type, value, field.name, self.names)
    operators.apply(field.type, tables.copy(before), operator, field.name, field.default)
  end, { field.name })
end

local function by_spelling(a, b) return tostring(a) < tostring(b) end

---@param fields table
---@return any[]
local function keys_of(fields)
  local keys, are_names = {}, true
  for key in pairs(fields) do
    keys[#keys + 1], are_names = key, are_names and type(key) == "string"
  end
  table.sort(keys, not are_names and by_spelling or nil)
  return keys
end

--- The fields that are right for a definition of this section, sorted by name.
---@param written Written
---@param section Section
---@return { field: Field, operator: Operator }[]
function Resolver:parse(written, section)
  self.parsed[section.name] = self.parsed[section.name] or {}
  local parsed = self.parsed[section.name][written]
  if parsed then return parsed end
  parsed = {}
  for _, key in ipairs(keys_of(written.fields)) do
    local operator, problem, keys = self:parse_field(written, section, key)
    parsed[#parsed + 1] = operator and { field = section.by_name[key], operator = operator }
    if problem then self:report(written, problem, keys or { key }) end
  end
  self.parsed[section.name][written] = parsed
  return parsed
end

--- Each field of a tag must suit some kind of definition, even if nothing uses the tag yet.
---@param tag Written
function Resolver:check_tag(tag)
  for _, key in ipairs(keys_of(tag.fields)) do
    local known, is_valid, first_problem, first_keys = {}, false, nil, nil
    for _, name in ipairs(TAKE_TAGS) do
      if not is_valid and sections[name].by_name[key] then
        local operator, problem, keys = self:parse_field(tag, sections[name], key)
        is_valid, first_problem, first_keys =
          operator ~= nil, first_problem or problem, first_keys or keys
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
        first_keys or { key }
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
  self:report(self.tags[first], " has itself as a tag: " .. cycle, { "tags" })
end

--- None, if they are wrong: that is reported with the other fields.
---@param written Written
---@return string[]
function Resolver:tags_of(written)
  if written.fields.tags == nil or not sections[written.section].by_name.tags then
    return NOTHING
  end
  if not self.tag_lists[written] then
    local operator = self:parse_field(written, sections.tag, "tags")
    self.tag_lists[written] = operator and operator.value or NOTHING
  end
  return self.tag_lists[written]
end

--- Each tag once, in the order that it applies, and then the definition itself.
---@param written Written
---@param base Written[]? what has applied already
---@return Written[]
function Resolver:lineage(written, base)
  local lineage, path = tables.extend({}, base or NOTHING), {}
  -- For each definition that has been met: its place in `path`, or 0 once it has applied.
  local met = {}
  for _, definition in ipairs(lineage) do
    met[definition] = 0
  end
  local function visit(definition)
    if met[definition] == 0 then return end
    if met[definition] then return self:report_cycle({ unpack(path, met[definition]) }) end
    if #path > DEEPEST_TAGS then
      return self:report(written, (" has tags more than %d deep"):format(DEEPEST_TAGS), { "tags" })
    end
    table.insert(path, definition.name)
    met[definition] = #path
    for _, name in ipairs(self:tags_of(definition)) do
      visit(self.tags[name])
    end
    met[definition], path[#path] = 0, nil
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
  local earlier = adds and resolved.origins[key]
  resolved.origins[key] = earlier and tables.extend(tables.extend({}, earlier), { giver })
    or { giver }
end

---@param resolved Resolved
---@param giver Written
---@param section Section
function Resolver:apply(resolved, giver, section)
  local parsed = self:parse(giver, section)
  resolved.is_partial = resolved.is_partial or self.faulty[giver] or giver.is_stand_in
  for _, given in ipairs(parsed) do
    local field, key, operator = given.field, given.field.name, given.operator
    local succeeded, value =
      pcall(operators.apply, field.type, resolved.values[key], operator, key, field.default)
    if succeeded then
      resolved.values[key] = value
    elseif not resolved.is_partial then
      self:report(giver, ": " .. value, self:culprit(giver, field, resolved.values[key]))
    end
    local builds_on = operator.action == "append" or operator.action == "scale"
    note_origin(
      resolved,
      key,
      giver,
      builds_on or operator.action == "set" and field.type.merge == "hooks"
    )
    for entry, change in pairs(field.type.merge == "map" and operator.value or NOTHING) do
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
  resolved.values = base and tables.copy(base.values) or {}
  resolved.origins = tables.assign({}, base and base.origins)
  for position = base and #base.lineage + 1 or 1, #lineage do
    self:apply(resolved, lineage[position], sections[written.section])
  end
  rules.check(resolved, self)
  return resolved
end

return Resolver
