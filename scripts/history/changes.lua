-- Words for what a reload changed.
local part = require("world.part")
local sections = require("defs.sections")
local tables = require("util.tables")
local text = require("util.text")
local types = require("defs.types")

local MOST_TITLES = 12

---@param value any
---@param is_nested boolean?
---@return string
local function shown(value, is_nested)
  if value == nil then return "none" end
  if type(value) == "table" and is_nested then return "…" end
  if type(value) ~= "table" then
    return type(value) == "string" and value or text.describe(value)
  end
  local items = {}
  for key, item in pairs(value) do
    table.insert(
      items,
      (type(key) == "number" and "" or shown(key, true) .. "=") .. shown(item, true)
    )
  end
  if not tables.is_list(value) then table.sort(items) end
  return "{" .. table.concat(items, " ", 1, math.min(#items, 6)) .. "}"
end

---@param field Field?
---@param value any
---@return string
local function shown_as(field, value)
  if value == nil and field then value = field.default end
  local is_color = field and field.type == types.color and type(value) == "number"
  return is_color and ("0x%06x"):format(value) or shown(value)
end

---@param value any
---@param depth integer
---@return boolean
local function holds_code(value, depth)
  if type(value) ~= "table" or getmetatable(value) then
    return type(value) == "function" or type(value) == "table"
  end
  for _, item in pairs(value) do
    if depth > 3 or holds_code(item, depth + 1) then return true end
  end
  return false
end

---@param lines string[]
---@param prefix string
---@param before table
---@param after table
---@param fields table<string, Field>
local function compare(lines, prefix, before, after, fields)
  local differing = {}
  for key, value in pairs(before) do
    local may_differ = value ~= after[key] and (key == "vars" or not holds_code(value, 0))
    differing[key] = may_differ and not tables.equal(value, after[key]) or nil
  end
  for key in pairs(after) do
    if before[key] == nil then differing[key] = true end
  end
  for key in tables.sorted_pairs(differing) do
    local old, new = before[key], after[key]
    if key == "vars" and fields.vars then
      compare(lines, prefix .. "vars.", old or {}, new or {}, {})
    elseif not holds_code(new, 0) then
      old, new = shown_as(fields[key], old), shown_as(fields[key], new)
      table.insert(lines, ("%s%s %s → %s"):format(prefix, key, old, new))
    end
  end
end

---@param session Session
return part(function(session)
  local queries = require("world.queries")(session)

  local changes = {}

  --- Call once `after` is running.
  ---@param before Definitions
  ---@param after Definitions
  ---@param assets table<string, any> the paths of those that changed
  ---@return string[]
  function changes.describe(before, after, assets)
    local lines = {}
    for section, by_name in tables.sorted_pairs(after.resolved) do
      for name in
        tables.sorted_pairs(tables.assign(tables.assign({}, before.resolved[section]), by_name))
      do
        local old, new = before.resolved[section][name], by_name[name]
        local title = (section == "entity" or section == "game") and name or section .. " " .. name
        if old and new then
          local first = #lines + 1
          compare(lines, title .. ".", old.values, new.values, sections[section].by_name)
          for position = first, section == "entity" and #lines or 0 do
            lines[position] = ("%s, %d live"):format(lines[position], queries.count(name))
          end
        else
          table.insert(lines, ("%s %s"):format(new and "added" or "removed", title))
        end
      end
    end
    for path, source in tables.sorted_pairs(#lines == 0 and after.files.sources or {}) do
      if before.files.sources[path] ~= source then table.insert(lines, "reloaded " .. path) end
    end
    for path in tables.sorted_pairs(assets) do
      table.insert(lines, "reloaded " .. path)
    end
    return lines
  end

  --- What became of waiting functions, and of play's changes to the files' own data. What was kept may be a stale cache.
  ---@param outcome Outcome
  ---@return string[]
  function changes.describe_data(outcome)
    local lines = {}
    for _, word in ipairs({ "restarted", "reset", "kept" }) do
      local titles = tables.sorted_keys(outcome[word])
      local more = titles[MOST_TITLES + 1] and (" and %d more"):format(#titles - MOST_TITLES) or ""
      local listed, last_file = "", nil
      for position = 1, math.min(#titles, MOST_TITLES) do
        local file, name = titles[position]:match("^(.-: )(.*)")
        local separator = position == 1 and "" or file == last_file and ", " or "; "
        listed, last_file =
          listed .. separator .. (file == last_file and name or titles[position]), file
      end
      if titles[1] then table.insert(lines, ("%s %s%s"):format(word, listed, more)) end
    end
    return lines
  end

  return changes
end)
