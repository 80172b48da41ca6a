-- Turns each entity, and each factory that has waves, into a kind with a profile for each phase.
local behaviour = require("defs.behaviour")
local tables = require("util.tables")

---@class Kind
---@field name string
---@field section "entity"|"factory"
---@field where string
---@field var_names table<string, boolean>
---@field uses_column table<table, any>
---@field profiles Profile[] one for each phase, or just one
---@field first Profile
---@field phases table<string, integer> positions in `profiles`
---@field cost number
---@field columns table[] every Lua column that its entities may use
---@field tasks table<string, Task>

---@class Profile
---@field name string "kind", or "kind/phase"
---@field kind Kind
---@field phase string?
---@field tags table<string, boolean> its tags, and its kind's name
---@field position integer among its kind's
---@field number integer
---@field resolved Resolved
---@field values table<string, any>
---@field program Program?
---@field hooks table<string, function>
---@field timers Timers
---@field starts_timers boolean?
---@field needs_setting_up boolean whether a spawn has anything to do in Lua
---@field table_vars string[]

local kinds = {}

local DIRECTOR = { radius = 0, intangible = true, ghost = true, opacity = 0 }

---@param kind Kind
---@param resolved Resolved
---@param phase table
---@param resolver Resolver
local function add_profile(kind, resolved, phase, resolver)
  local profile =
    { kind = kind, name = kind.name, phase = phase.name, position = #kind.profiles + 1 }
  if phase.name then
    profile.name = kind.name .. "/" .. phase.name
    resolved = resolver:resolve({
      section = "phase",
      name = phase.name,
      where = phase.where or kind.where,
      fields = phase.fields,
    }, resolved)
  end
  profile.resolved, profile.values, profile.tags = resolved, resolved.values, {}
  for _, written in ipairs(resolved.lineage) do
    if written.section ~= "phase" then profile.tags[written.name] = true end
  end
  local function report(problem, keys, call)
    if call or phase.name then
      return resolver:report(kind, ": " .. problem, keys, call or resolved)
    end
    -- A position in a list that was appended to is not the one that it was written at.
    keys = tables.extend({ "behaviour" }, resolved.origins.behaviour[2] and {} or keys)
    resolver:report(kind, ": " .. problem, keys, resolver.giver(resolved, "behaviour"))
  end
  profile.program = phase.steps
    and behaviour.compile(phase.steps, resolver.names, kind.phases, report)
  table.insert(kind.profiles, profile)
end

--- A var that one phase declares can be used in all, as it is by that phase's own `on_leave`.
---@param profiles Profile[]
local function share_vars(profiles)
  for _, from in ipairs(profiles) do
    for name, default in pairs(from.values.vars or {}) do
      for _, to in ipairs(profiles) do
        to.values.vars = to.values.vars or {}
        if to.values.vars[name] == nil then
          to.values.vars[name] = tables.copy(default)
          to.resolved.origins["vars." .. name] = from.resolved.origins["vars." .. name]
        end
      end
    end
  end
end

---@param resolved Resolved
---@param resolver Resolver
---@return Kind
function kinds.compile(resolved, resolver)
  local values = resolved.values
  local kind = {
    name = resolved.name,
    section = resolved.section,
    where = resolved.where,
    cost = values.cost or 1,
  }
  kind.profiles, kind.phases = {}, {}
  if resolved.section == "factory" then
    resolved = tables.assign(
      tables.assign({}, resolved),
      { values = tables.assign({ vars = values.vars }, DIRECTOR) }
    )
  end
  local succeeded, phases = true, { {} }
  if values.behaviour then
    succeeded, phases = pcall(behaviour.phases, values.behaviour)
  end
  if not succeeded then
    resolver:report(
      resolved,
      ": " .. phases,
      { "behaviour" },
      resolver.giver(resolved, "behaviour")
    )
    phases = { {} }
  end
  for position, phase in ipairs(phases) do
    if phase.name then kind.phases[phase.name] = position end
  end
  for _, phase in ipairs(phases) do
    add_profile(kind, resolved, phase, resolver)
  end
  share_vars(kind.profiles)
  return kind
end

return kinds
