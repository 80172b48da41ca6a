local Resolver = require("defs.resolver")
local options = require("app.options")
local origins = require("defs.origins")
local part = require("world.part")
local tables = require("util.tables")
local terminal = require("util.terminal")
local text = require("util.text")

---@param rows Origin[]
local function print_rows(rows)
  for _, row in ipairs(rows) do
    terminal.print(("  %-18s %-24s %s"):format(row.name, row.value, row.from))
  end
end

---@param resolved Resolved
---@param kind Kind?
local function explain(resolved, kind)
  terminal.print(("%s, %s"):format(Resolver.title(resolved), resolved.where))
  local given, defaults = origins.list(resolved)
  print_rows(tables.extend(given, defaults))
  for _, profile in ipairs(kind and next(kind.phases) and kind.profiles or {}) do
    terminal.print(("%s, %s"):format(Resolver.title(profile.resolved), profile.resolved.where))
    local changed = {}
    for _, row in ipairs((origins.list(profile.resolved))) do
      local givers = profile.resolved.origins[row.name]
      if not tables.positions(resolved.lineage)[givers[#givers]] then table.insert(changed, row) end
    end
    print_rows(changed)
  end
end

---@param tag Written
---@param defs Definitions
local function explain_tag(tag, defs)
  terminal.print(("%s, %s"):format(Resolver.title(tag), tag.where))
  for name, value in tables.sorted_pairs(tag.fields) do
    terminal.print(("  %-18s %s"):format(name, origins.show(value)))
  end
  for _, by_name in tables.sorted_pairs(defs.resolved) do
    for _, resolved in tables.sorted_pairs(by_name) do
      if tables.positions(resolved.lineage)[tag] then
        terminal.print("  applies to " .. Resolver.title(resolved))
      end
    end
  end
end

---@param session Session
return part(function(session)
  local launch = require("app.launch")(session)
  local run = require("history.run")(session)

  ---@param given Options
  ---@return integer status
  return function(given)
    local game, files = launch.open(given.words[1])
    local defs, problems = run.build(files, { name = game.name, args = given.args })
    if not defs then return launch.print_problems(problems) or 1 end
    local name, known = given.words[2], tables.assign({}, defs.names.tag)
    if known[name] then explain_tag(known[name], defs) end
    for section, by_name in tables.sorted_pairs(defs.resolved) do
      tables.assign(known, by_name)
      if by_name[name] then
        explain(
          by_name[name],
          (section == "entity" or section == "factory") and defs.kinds[name] or nil
        )
      end
    end
    if not known[name] then
      options.refuse(
        "the game defines nothing named %s%s",
        text.describe(name),
        text.suggestion(name, known)
      )
    end
    return 0
  end
end)
