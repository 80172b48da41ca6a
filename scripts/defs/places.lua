-- Says where a field was written. It reads a file only when asked, so a correct game pays nothing.
local compiler = require("lang.compiler")
local json_outline = require("defs.json_outline")
local lua_outline = require("defs.lua_outline")
local sections = require("defs.sections")
local tables = require("util.tables")

--- A definition, or a step with its function's name as the `section`.
---@alias Call { section: string, name: string?, where: string }

---@class Places
---@field private sources table<string, string>
---@field private scanned table<string, any> by file
local Places = {}
Places.__index = Places

---@param sources table<string, string>
---@return Places
function Places.new(sources) return setmetatable({ sources = sources, scanned = {} }, Places) end

---@private
---@param file string
---@param scan fun(source: string): any
---@return any
function Places:scan(file, scan)
  if not self.scanned[file] then
    local source = assert(compiler.plain_text(self.sources[file], file))
    self.scanned[file] = scan((source:gsub("\r\n?", "\n")))
  end
  return self.scanned[file]
end

---@param outline Outline
---@param keys any[]
---@return integer line of the last key that is written out there
---@return string path the keys as far as that one
local function follow(outline, keys)
  local path = ""
  for _, key in ipairs(keys) do
    local operator = outline.entries["inherit.append"] or outline.entries["inherit.replace"]
    local entry = outline.entries[key] or operator and operator.entries[key]
    if not entry then break end
    outline, path = entry, path .. (type(key) == "number" and "[%s]" or ".%s"):format(key)
  end
  return outline.line, path:sub(2)
end

---@param file string
---@param keys any[] from the top of the file
---@return string where "file:line: key.path"
function Places:in_json(file, keys)
  local line, path = follow(self:scan(file, json_outline), keys)
  return ("%s:%d%s"):format(file, line, path == "" and "" or ": " .. path)
end

--- Where a table was built elsewhere, this is the place of what holds it.
---@param call Call
---@param keys any[]? a field, and then the keys inside it
---@return string where "file:line", and in JSON the key path too
function Places:of(call, keys)
  local file, line = call.where:match("^(.*%.[Ll][Uu][Aa]):(%d+)$")
  if keys and self.sources[file] then
    local tokens = self:scan(file, lua_outline.tokens)
    local outline = lua_outline.of_call(tokens, line + 0, call.section, call.name)
    return file .. ":" .. follow(outline, keys)
  end
  file = call.where:match("^(.-%.[Jj][Ss][Oo][Nn]): ")
  if not self.sources[file] then return call.where end
  local plural = sections[call.section].plural
  return self:in_json(
    file,
    tables.extend(plural and { plural, call.name } or { "game" }, keys or {})
  )
end

return Places
