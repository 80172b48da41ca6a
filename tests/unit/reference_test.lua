-- The reference is read out of the source text. The loaded modules say what it should have found.
local api = require("reference.api")
local outline = require("reference.outline")
local sections = require("defs.sections")

local function loaded_members(name)
  if name == "Entity" then return require("world.handles")(session).methods end
  local module = name ~= "t" and require("api." .. name) or {}
  return type(module) == "function" and module(session) or module
end

test("every public function is in the reference, with a line of doc", function()
  local problems, checked = {}, {}
  for _, module in ipairs(api.modules()) do
    local docs = {}
    for _, described in ipairs(module.functions) do
      docs[described.name:match("[%w_]+$")] = described.doc
      if described.doc == "" then table.insert(problems, described.name .. " has no doc") end
    end
    for name, member in pairs(loaded_members(module.name)) do
      checked[module.name] = true
      if type(member) == "function" and not docs[name] then
        table.insert(problems, ("%s.%s is missing"):format(module.name, name))
      end
    end
  end
  assert(checked.Entity and checked.world and checked.steps)
  assert(not problems[1], table.concat(problems, "\n"))
end)

test("the reference's globals are the ones that games get", function()
  local globals = session:create_globals({})
  for _, module in ipairs(api.modules()) do
    assert(module.is_global == (rawget(globals, module.name) ~= nil), module.name)
  end
end)

test("every kind of definition has a chapter", function()
  local covered = {}
  for _, chapter in ipairs(outline) do
    covered[chapter.section] = true
  end
  for name, section in pairs(sections) do
    assert(covered[section], name)
  end
end)
