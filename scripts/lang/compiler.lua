-- Turns a game's source text into a function.
local fuel = require("lang.fuel")
local guard = require("lang.guard")

local compiler = {}

--- Text as editors save it, less a byte order mark.
---@param source string
---@param file string
---@return string? text
---@return string? problem
function compiler.plain_text(source, file)
  if source:find("^\255\254") or source:find("^\254\255") or source:sub(1, 2):find("%z") then
    return nil, file .. ":1: the file is UTF-16; save it as UTF-8"
  end
  return (source:gsub("^\239\187\191", ""))
end

---@param source string
---@param file string
---@return function? maker
---@return string? problem
local function compile(source, file)
  local code, problem = compiler.plain_text(source, file)
  if not code then return nil, problem end
  if code:find("^\27L") then
    return nil, file .. ":1: this is bytecode, and only source is loaded"
  end
  code = code:gsub("^#[^\r\n]*", "")
  -- Lua shortens a long file name in its message, so the name goes in afterwards.
  local maker, syntax = load(code, "=", "t")
  if maker then
    maker, syntax = load(fuel.inject(code), "@" .. file, "t")
  end
  if maker then return maker end
  local line, message = tostring(syntax):match(":(%d+): (.*)")
  return nil, ("%s:%s: %s"):format(file, line or 1, message or syntax)
end

---@type table<string, { source: string, maker: function }>
local compiled = {}

---@param source string
---@param file string
---@param globals table
---@return function? script
---@return string? problem which starts with the file and line
function compiler.load(source, file, globals)
  local known = compiled[file]
  if not known or known.source ~= source then
    local maker, problem = compile(source, file)
    if not maker then return nil, problem end
    known = { source = source, maker = maker }
    compiled[file] = known
  end
  return setfenv(known.maker(guard.fuel), globals)
end

return compiler
