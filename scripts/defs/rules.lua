-- Rules that hold between the fields of one definition, once its tags have applied.
local tables = require("util.tables")

local rules = {}

--- The built-ins whose names a var cannot take. It may take any other's, so that adding one to the
--- runtime breaks no game.
local RESERVED = {}
for name in
  ([[tags faction sprite radius speed max_health move separation sight contact_damage
  pierce rehit lifetime weapon behaviour vars x y vx vy angle health target alive kind damage heal
  shield kill relation is_ally is_enemy add_relations remove_relations nearest near fire blast
  on_spawn on_update on_hit on_damage on_death _slot _generation]]):gmatch("%S+")
do
  RESERVED[name] = true
end

local FORMS_OF_ATTACK = { "projectile", "arc", "beam", "area" }
local FOR_GROUPS =
  { "entity", "count", "budget", "weapon", "place", "formation", "set", "on_spawn" }

---@param values table
---@param names string[]
---@return string[] those that have a value
local function present(values, names)
  local found = {}
  for _, name in ipairs(names) do
    if values[name] ~= nil then table.insert(found, name) end
  end
  return found
end

--- By section. Each returns what is wrong, if anything, and the keys that lead to it.
---@type table<string, fun(values: table): string?, string[]?>
local CONFLICTS = {}

function CONFLICTS.entity(values)
  if values.split and not values.split.into then return ": split needs `into`", { "split" } end
  if (values.width ~= nil) ~= (values.height ~= nil) then
    return " needs both width and height to be a box", present(values, { "width", "height" })
  end
end
CONFLICTS.phase = CONFLICTS.entity

function CONFLICTS.weapon(values)
  local forms = present(values, FORMS_OF_ATTACK)
  if forms[2] and not values.attack then
    return (" has both `%s` and `%s`; keep one, or combine them in `attack`"):format(unpack(forms)),
      { forms[2] }
  end
end

function CONFLICTS.factory(values)
  local misplaced = values.set and present(values.set, { "count", "budget" })[1]
  if misplaced then
    return (" has `%s` inside `set`; put it beside"):format(misplaced), { "set", misplaced }
  end
  local unused = values.behaviour and present(values, FOR_GROUPS)[1]
  if unused then
    return (" has a `behaviour`, so `%s` does nothing; put it in a factory that the steps spawn"):format(
      unused
    ),
      { unused }
  end
end

---@param resolved Resolved
---@param resolver Resolver
local function check_var_names(resolved, resolver)
  for name in tables.sorted_pairs(resolved.values.vars or {}) do
    if RESERVED[name] or name:find("^@") then
      local message = ': the var "%s" has the name of a built-in; call it something else'
      resolver:report(
        resolver.giver(resolved, "vars." .. name),
        message:format(name),
        { "vars", name }
      )
    end
  end
end

---@param resolved Resolved
---@param resolver Resolver
function rules.check(resolved, resolver)
  local conflicts = CONFLICTS[resolved.section]
  if not conflicts then return end
  if resolved.section ~= "weapon" then check_var_names(resolved, resolver) end
  if resolved.is_partial then return end
  local problem, keys = conflicts(resolved.values)
  if problem then resolver:report(resolved, problem, keys) end
end

return rules
