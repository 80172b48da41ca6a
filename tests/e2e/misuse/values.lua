-- Right and wrong values for a type, as LuaLS spells it.
local values = {}

local function nothing() end
local cycle = {}
cycle[1], cycle.thing = cycle, cycle

--- Each with what it is, as far as a type can ask for that.
-- stylua: ignore
values.ODD = {
  { "nil" }, { "boolean", true }, { "boolean", false }, { "NaN", 0 / 0 },
  { "number", 1 / 0 }, { "number", -1 / 0 }, { "number", 1e300 }, { "number", 2 ^ 53 },
  { "number", 1e9 }, { "number", -1e9 }, { "number", 1e7 }, { "number", 1e4 }, { "number", 1e-300 },
  { "number", -1 }, { "number", 0 }, { "number", 0.5 },
  { "string", "" }, { "string", "12" }, { "string", "%s%d\0\255" }, { "string", ("x"):rep(5000) },
  { "table", {} }, { "table", { 0 / 0, nothing } }, { "table", { [true] = 1, 2, x = {} } },
  { "table", cycle }, { "function", nothing }, { "thread", coroutine.create(nothing) },
  { "table", inherit.remove }, { "table", wait(1) },
}

local SPELLINGS = {
  number = { "number", "integer" },
  string = { "string", '"', "Relation" },
  table = { "table", "{", "[]", "Steps" },
  boolean = { "boolean" },
  ["function"] = { "fun", "Steps" },
  ["nil"] = { "?" },
  entity = { "Entity" },
}

--- Whether a type rules out this sort of value. False may stand for an argument that is left out.
function values.is_wrong(spelling, sort, value)
  spelling = spelling:gsub("%b{}", "{}"):gsub("%b<>", ""):gsub("fun%b()", "fun")
  if spelling:find("^any%??$") or value == false and spelling:find("?", 1, true) then
    return false
  end
  for _, word in ipairs(SPELLINGS[sort] or {}) do
    if spelling:find(word, 1, true) then return false end
  end
  return true
end

--- The keys of a type such as `{ size?: number }`, each with its own type.
function values.members(spelling)
  local members = {}
  for key, rest in (spelling:match("^{(.*)}%??$") or ""):gmatch("([%w_]+)%??: ([^,]*[^, ])") do
    table.insert(members, { key, rest .. "?" })
  end
  return members
end

function values.right(name, spelling, entity)
  if spelling:find("^[{t]") or spelling:find("%[%]") then return {} end
  if spelling:find("^fun") then return nothing end
  if spelling:find("^Entity") or spelling:find("^%(Entity") then return entity end
  if spelling:find("^boolean") then return true end
  if spelling:find("number") or spelling:find("integer") then return 1 end
  return name == "relation" and "any" or spelling:match('"(.-)"') or "thing"
end

return values
