-- Keeps a game to the globals that its files declared, and lists all that they declare as they load.
local cells = require("lang.cells")
local check = require("util.check")
local closures = require("native.closures")
local tables = require("util.tables")
local text = require("util.text")

--- One of: a global; a local of a file, with its `cell`; a file's result; or a chunk of source.
---@class Declaration
---@field global any
---@field file string?
---@field name string?
---@field cell Cell? nil if the local was out of scope when its file ended
---@field is_result boolean?
---@field chunk function?
---@field source string?

local declarations = {}

--- third_party/luajit/file-locals.patch has each file read this as it ends.
local END_OF_FILE = "(end of file)"
local READS_FILES = tables.positions({ "io", "os", "package", "dofile", "loadfile" })
local ABSENT = tables.positions({ "ffi", "debug", "jit", "getfenv", "setfenv", "newproxy" })

---@type table<table, Declaration[]>
local lists = setmetatable({}, { __mode = "kv!" })

--- In the order that they were made.
---@param globals table
---@return Declaration[]
function declarations.of(globals) return lists[globals] end

--- Lists the locals that the innermost file has so far, and as it ends captures them.
---@param list Declaration[]
---@param known table<string, Declaration>
---@param is_ending boolean?
local function note_locals(list, known, is_ending)
  local level = 3
  local frame = debug.getinfo(level, "S")
  while frame and not (frame.what == "main" and frame.source:find("^@[^(]")) do
    level = level + 1
    frame = debug.getinfo(level, "S")
  end
  for number = 1, frame and math.huge or 0 do
    local name, file = debug.getlocal(level, number), frame.source:sub(2)
    if not name or name:find("^%(") then return end
    local key = file .. ":" .. name
    if not known[key] then
      known[key] = { file = file, name = name }
      table.insert(list, known[key])
    end
    if is_ending then
      known[key].cell = cells.new()
      closures.capture(level, number, known[key].cell)
    end
  end
end

---@param globals table
---@param name any
local function refuse(globals, name)
  if ABSENT[name] or READS_FILES[name] then
    local advice = READS_FILES[name] and "; use require to read a script, and storage to keep data"
    check.fail('games have no "%s"%s', name, advice or "")
  end
  check.fail("%s is not declared%s", text.describe(name), text.suggestion(name, globals))
end

---@param globals table
---@param is_loading fun(): boolean whether a script may make a new global now
function declarations.enforce(globals, is_loading)
  local declared, list, known = {}, {}, {}
  -- The list leads back to the globals, so only they may keep it alive.
  lists[globals] = list
  setmetatable(globals, {
    __index = function(_, name)
      if declared[name] then return nil end
      local use = closures.global_use(1)
      if name == END_OF_FILE and use and use ~= "field" then
        if is_loading() then note_locals(list, known, true) end
        return nil
      end
      -- Libraries look for what their host has, and keep copies of it.
      if not (use and use ~= "use" and is_loading()) then refuse(globals, name) end
    end,
    __newindex = function(_, name, value)
      if not declared[name] then
        if not is_loading() then
          check.fail('%s is not declared; add "local", or keep it in vars', text.describe(name))
        end
        note_locals(list, known)
        table.insert(list, { global = name })
      end
      declared[name] = true
      rawset(globals, name, value)
    end,
    __metatable = false,
  })
end

return declarations
