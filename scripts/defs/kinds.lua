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
---@field timers table[]
---@field table_vars string[]
---@field update_loop function?

local kinds = {}

--- The names that the design lists, which a var cannot take. It may take any other built-in's.
local RESERVED = {}
for name in
  ([[tags faction sprite radius speed max_health move separation sight contact_damage
  pierce rehit lifetime weapon behaviour vars x y vx vy angle health target alive kind damage heal
  shield kill relation is_ally is_enemy add_relations remove_relations nearest near fire blast
  on_spawn on_update on_hit on_damage on_death _slot _generation]]):gmatch("%S+")
do
  RESERVED[name] = true
end

local DIRECTOR = { radius = 0, intangible = true, ghost = true, opacity = 0 }

---@param resolved Resolved
---@param resolver Resolver
local function check_values(resolved, resolver)
  local values = resolved.values
  for name in tables.sorted_pairs(values.vars or {}) do
    if RESERVED[name] or name:find("^@") then
      local givers = resolved.origins["vars." .. name]
      resolver:report(
        givers[#givers],
        (': the var "%s" has the name of a built-in; call it something else'):format(name),
        "vars"
      )
    end
  end
  if values.split and not values.split.into then
    resolver:report(resolved, ": split needs `into`", "split")
  end
  if (values.width ~= nil) ~= (values.height ~= nil) then
    resolver:report(resolved, " needs both width and height to be a box")
  end
end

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
  check_values(resolved, resolver)
  profile.resolved, profile.values, profile.tags = resolved, resolved.values, {}
  for _, written in ipairs(resolved.lineage) do
    if written.section ~= "phase" then profile.tags[written.name] = true end
  end
  if phase.steps then
    local program, problem, where = behaviour.compile(phase.steps, resolver.names, kind.phases)
    profile.program = program
    if problem then
      resolver:report(
        { section = kind.section, name = kind.name, where = where or resolved.where },
        ": " .. problem
      )
    end
  end
  table.insert(kind.profiles, profile)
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
    resolver:report(resolved, ": " .. phases)
    phases = { {} }
  end
  for position, phase in ipairs(phases) do
    if phase.name then kind.phases[phase.name] = position end
  end
  for _, phase in ipairs(phases) do
    add_profile(kind, resolved, phase, resolver)
  end
  return kind
end

return kinds
