-- Notices game state that is kept in file-level locals and globals, which no snapshot can hold.
local tables = require("util.tables")
local text = require("util.text")

local locals = {}

---@class Watched
---@field name string
---@field file string
---@field read fun(): any
---@field loaded any a copy of its value when the files had loaded

---@param defs Definitions
---@return Watched[]
function locals.watch(defs)
  local watched, seen, waiting, copies, loaded = {}, {}, {}, {}, defs.loaded
  local function reach(value)
    local kind = type(value)
    if (kind == "table" or kind == "function") and not seen[value] then
      seen[value], waiting[#waiting + 1] = true, value
    end
  end
  local function add(name, file, read)
    local value = read()
    table.insert(
      watched,
      { name = name, file = file, read = read, loaded = tables.copy(value, copies) }
    )
    reach(value)
  end
  for _, value in pairs(loaded.provided) do
    seen[value] = true
  end
  for name in pairs(loaded.globals) do
    if loaded.provided[name] == nil then
      add(tostring(name), "", function() return rawget(loaded.globals, name) end)
    end
  end
  reach(loaded.written)
  reach(loaded.modules)
  while waiting[1] do
    local value = table.remove(waiting)
    local file = type(value) == "function" and debug.getinfo(value, "S").source:match("^@(.*)")
    for _, item in next, type(value) == "table" and value or {} do
      reach(item)
    end
    for index = 1, file and debug.getinfo(value, "u").nups or 0 do
      local name, id = debug.getupvalue(value, index), debug.upvalueid(value, index)
      if not seen[id] then
        add(name, file, function() return (select(2, debug.getupvalue(value, index))) end)
      end
      seen[id] = true
    end
  end
  return watched
end

---@param entry Watched
---@param sources table<string, string>
---@return string where
local function declaration(entry, sources)
  local name = "%f[%w_]" .. entry.name:gsub("%p", "%%%0") .. "%f[^%w_]"
  local pattern = entry.file == "" and name .. "%s*=" or "local[%w_, \t]-" .. name
  for path, source in
    tables.sorted_pairs(entry.file == "" and sources or { [entry.file] = sources[entry.file] })
  do
    local at = source:find(pattern)
    if at then return ("%s:%d"):format(path, text.line_at(source, at)) end
  end
  return entry.file .. ":1"
end

--- A message for each one that has changed since the files loaded.
---@param watched Watched[]
---@param sources table<string, string>
---@return string[]
function locals.changed(watched, sources)
  local messages = {}
  for _, entry in ipairs(watched) do
    if not tables.equal(entry.read(), entry.loaded) then
      local message =
        '%s: the %s "%s" changed during play. A reload resets it, and rewinding and saves miss it; keep it in vars'
      messages[message:format(
        declaration(entry, sources),
        entry.file == "" and "global" or "local",
        entry.name
      )] =
        true
    end
  end
  return tables.sorted_keys(messages)
end

return locals
