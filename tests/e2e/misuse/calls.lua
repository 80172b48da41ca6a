-- Calls each function and sets each field: with one odd value at a time, then with several at
-- random. Prints each distinct error, and in capitals whatever else is amiss.
local api = require("api")
local values = require("values")

local RANDOM_CALLS, ROUNDS = 10, 16
local BLOW =
  "damage: number, knockback: number, inflicts: string, targets: Relation, friendly_fire: boolean"
local AIMED = "range: number, aim: Entity|number, " .. BLOW
--- The options that the annotations give in prose. The first is needed.
local OPTIONS = {
  shoot = "{ projectile: string, count: integer, pattern: string, spread: number, turn: number, offset: number, aim: Entity|number, set: table }",
  blast = "{ radius: number, x: number, y: number, " .. BLOW .. " }",
  slash = "{ " .. AIMED .. ", arc: number }",
  beam = "{ " .. AIMED .. ", width: number }",
}
--- Arguments that may be left out, or that are only read in another form of the call.
local LENIENT = {
  ["Entity:distance_to y"] = true,
  ["Entity:angle_to y"] = true,
  ["Entity:in_cone range"] = true,
  ["ui.theme values"] = true,
  ["world:first name"] = true,
}
local said, has_worked, gone = {}, {}, nil

local FIELDS = {}
for _, field in ipairs(api.fields) do
  if field[1] == "Entity" then table.insert(FIELDS, field) end
end

local function say(line)
  if not said[line] then print(line) end
  said[line] = true
end

local function odd_values(entity)
  local dying = world:spawn("shot")
  if dying then dying:remove() end
  return { { "entity", entity }, { "entity", dying }, { "gone", gone }, unpack(values.ODD) }
end

local function attempt(label, is_wrong, action, ...)
  local succeeded, problem = pcall(action, ...)
  if not succeeded then say(label .. ": " .. tostring(problem):gsub(", not .*", "")) end
  if succeeded and is_wrong then say("ACCEPTED " .. label .. ": " .. is_wrong) end
  return succeeded
end

local function parameters_of(entry)
  local parameters = { unpack(entry, 3) }
  if entry[1] == "Entity:" and OPTIONS[entry[2]] then
    parameters[1] = { "options", OPTIONS[entry[2]] }
  end
  if entry[1] == "Entity:" then table.insert(parameters, 1, { "self", "Entity" }) end
  if entry[1] == "world:" then table.insert(parameters, 1, { "self", "table" }) end
  return parameters
end

local function right_arguments(entry, parameters, entity)
  local arguments = {}
  for position, parameter in ipairs(parameters) do
    arguments[position] = values.right(parameter[1], parameter[2], entity)
  end
  if entry[1] == "Entity:" and OPTIONS[entry[2]] then
    local needed = values.members(OPTIONS[entry[2]])[1]
    arguments[2][needed[1]] = values.right(needed[1], needed[2])
  end
  if entry[2] == "cards" then arguments[1] = { {} } end
  return arguments
end

local function misuse(entry, entity, odd)
  local label, parameters = entry[1] .. entry[2], parameters_of(entry)
  local action = (entry[1] == "Entity:" and entity or _G[entry[1]:sub(1, -2)])[entry[2]]
  local function call(change, is_wrong)
    local arguments = right_arguments(entry, parameters, entity)
    change(arguments)
    return attempt(label, is_wrong, action, unpack(arguments, 1, #parameters))
  end
  has_worked[label] = call(function() end) or has_worked[label]
  for position, parameter in ipairs(parameters) do
    for _, pair in ipairs(odd) do
      local function wrong(typed)
        -- Any number can be shown as text, NaN too.
        local is_lenient = LENIENT[label .. " " .. typed[1]]
          or (typed[1] == "text" or entry[2] == "stat") and type(pair[2]) == "number"
        -- An option that is a flag goes by truth, as anything in Lua does.
        if is_lenient or typed[2] == "boolean?" then return false end
        return values.is_wrong(typed[2], pair[1], pair[2]) and typed[1] .. " = " .. pair[1]
      end
      call(function(arguments) arguments[position] = pair[2] end, wrong(parameter))
      for _, member in ipairs(values.members(parameter[2])) do
        call(function(arguments) arguments[position][member[1]] = pair[2] end, wrong(member))
      end
    end
  end
  for _ = 1, RANDOM_CALLS do
    call(function(arguments)
      for position = 1, #parameters do
        if math.random(3) == 1 then arguments[position] = odd[math.random(#odd)][2] end
      end
    end)
  end
end

local function set(entity, name, value) entity[name] = value end

local function misuse_fields(round, odd)
  for position = round, #FIELDS, ROUNDS do
    local field = FIELDS[position]
    local name, spelling = field[2][1], field[2][2] .. "?"
    if name == "weapon" then spelling = "string|string[]?" end
    for _, pair in ipairs(odd) do
      local entity = world:spawn("thing")
      local is_wrong = values.is_wrong(spelling, pair[1], pair[2]) and pair[1]
      attempt("self." .. name, is_wrong, set, entity, name, pair[2])
      if entity.alive then entity:remove() end
    end
  end
end

--- Leaves entities with random mixes of whatever is accepted, for the step and the view to cope with.
local function breed(odd)
  for _ = 1, 20 do
    local entity = world:spawn(
      "thing",
      math.random(99),
      0,
      { faction = math.random(2) == 1 and "other" or "thing" }
    )
    for _ = 1, 80 do
      local field = FIELDS[math.random(#FIELDS)]
      pcall(set, entity, field[2][1], odd[math.random(#odd)][2])
    end
  end
end

--- Each round takes its share, so that no callback runs long enough to be taken for a runaway.
local function misuse_share(round, odd, entity)
  for position = round, #api.functions, ROUNDS do
    local entry = api.functions[position]
    if entry[1] == "map." then pcall(map.load, "thing") end
    if entry[2] ~= "quit" then misuse(entry, entity(), odd) end
  end
end

local function fresh_entity()
  for shot in world:each("shot") do
    shot:remove()
  end
  return world:spawn("thing")
end

local function finish()
  for _, entry in ipairs(api.functions) do
    local label = entry[1] .. entry[2]
    if not has_worked[label] and entry[2] ~= "quit" then say("NEVER worked: " .. label) end
  end
  print("finished")
end

local function check_numbers()
  for entity in world:each() do
    local sum = entity.x + entity.y + entity.vx + entity.vy + entity.angle + entity.health
    if sum ~= sum then say("NAN in " .. entity.kind) end
  end
end

local round, odd = -1, values.ODD

state "thing" {
  simulates = true,
  update = function()
    round = round + 1
    check_numbers()
    if round == 0 then
      gone = world:spawn("thing")
      return gone:kill()
    end
    if round > ROUNDS then return finish() end
    odd = odd_values(fresh_entity())
    misuse_fields(round, odd)
    misuse_share(round, odd, fresh_entity)
    breed(odd)
  end,
  -- This runs twice in a round: to act, and then to be seen.
  ui = function()
    local entity = world:first("thing")
    if entity and round <= ROUNDS then misuse_share(round, odd, function() return entity end) end
  end,
}
