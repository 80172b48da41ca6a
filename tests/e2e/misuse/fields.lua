-- Gives every field of every kind of definition, and every step, each odd value.
local values = require("values")

state "thing" {}

local function define(section, label, is_wrong, fields)
  if is_wrong then print("wrong: " .. label) end
  if section == "phase" then return entity(label, { behaviour = phase(label)(fields) }) end
  _G[section](label, fields)
end

for _, field in ipairs(require("api").fields) do
  local section, name, spelling = (field[1]:match("^(.*)Fields$") or ""):lower(), unpack(field[2])
  local is_wanted = section ~= "" and section ~= "game"
  for position, pair in ipairs(is_wanted and values.ODD or {}) do
    local label = ("%s %s %d"):format(section, name, position)
    local is_wrong = pair[2] ~= inherit.remove and values.is_wrong(spelling, pair[1], pair[2])
    define(section, label, is_wrong, { [name] = pair[2] })
  end
end

for _, word in ipairs({
  "wait",
  "wait_until",
  "loop",
  "choose",
  "together",
  "go_to",
  "fire",
  "spawn",
}) do
  for position, pair in ipairs(values.ODD) do
    local steps = { _G[word](pair[2]), _G[word](word == "spawn" and "thing" or 1, pair[2]) }
    define("entity", word .. position, pair[1] == "NaN", { behaviour = steps })
  end
end

for word, right in pairs({ phase = "thing", times = 1, when = print }) do
  for position, pair in ipairs(values.ODD) do
    define("entity", word .. position, pair[1] == "NaN", { behaviour = _G[word](pair[2]) {} })
    define("entity", word .. -position, pair[1] == "NaN", { behaviour = _G[word](right)(pair[2]) })
  end
end
