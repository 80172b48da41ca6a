-- Turns a game's source text into a function.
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
---@param globals table
---@param mode string? for `load`
---@return function? script
---@return string? problem which starts with the file and line
function compiler.compile(source, file, globals, mode)
  local code, problem = compiler.plain_text(source, file)
  if not code then return nil, problem end
  if code:find("^\27L") then
    return nil, file .. ":1: this is bytecode, and only source is loaded"
  end
  local script = load(code, "@" .. file, mode or "t", globals)
  if script then return script end
  -- Lua shortens a long file name in its message, so the name goes in afterwards.
  local _, syntax = load(code, "=", "t")
  local line, message = tostring(syntax):match(":(%d+): (.*)")
  return nil, ("%s:%s: %s"):format(file, line or 1, message or syntax)
end

---@type table<string, { source: string, script: function }>
local compiled = {}

--- As `compile`, for a file that is run at once. An unchanged one is not parsed again.
---@param source string
---@param file string
---@param globals table
---@return function? script
---@return string? problem
function compiler.load(source, file, globals)
  if not compiled[file] or compiled[file].source ~= source then
    -- The F is for third_party/luajit/file-locals.patch.
    local script, problem = compiler.compile(source, file, globals, "tF")
    if not script then return nil, problem end
    compiled[file] = { source = source, script = script }
  end
  return setfenv(compiled[file].script, globals)
end

return compiler
