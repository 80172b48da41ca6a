-- A file that fails to load leaves its definitions unmade. Stand-ins keep their names known, so that
-- the one mistake is not reported again by everything that refers to them.
local sections = require("defs.sections")
local tables = require("util.tables")

local BY_PLURAL = {}
for name, section in pairs(sections) do
  if section.plural then BY_PLURAL[section.plural] = name end
end

---@param source string
---@param found fun(section: string, name: string)
local function scan_lua(source, found)
  for word, _, name in source:gmatch("%f[%w_.:](%l+)[ (]*([\"'])([^\n]-)%2") do
    if sections[word] and word ~= "phase" and word ~= "game" then found(word, name) end
  end
end

---@param source string
---@param found fun(section: string, name: string)
local function scan_json(source, found)
  local section
  for key in source:gmatch('"([^"\n]*)"%s*:%s*{') do
    if section and not BY_PLURAL[key] then found(section, key) end
    section = BY_PLURAL[key] or section
  end
end

---@param written Written[] gains the stand-ins
---@param failed table<string, string> the source of each file that failed, by its path
return function(written, failed)
  local taken = {}
  for _, definition in ipairs(written) do
    taken[sections[definition.section].space .. " " .. definition.name] = true
    local file = definition.where:match("^(.-): ") or definition.where:match("^(.*):%d+$")
    if not definition.fields and failed[file] then
      definition.fields, definition.is_stand_in = {}, true
    end
  end
  for path, source in tables.sorted_pairs(failed) do
    local scan = path:lower():find("%.json$") and scan_json or scan_lua
    scan(source, function(section, name)
      local key = sections[section].space .. " " .. name
      if taken[key] then return end
      taken[key] = true
      table.insert(
        written,
        { section = section, name = name, where = path, fields = {}, is_stand_in = true }
      )
    end)
  end
end
