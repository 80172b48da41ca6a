-- A static is a table, function or variable that a game's files made as they loaded, or a piece of
-- their code. This numbers them, notes the path by which each is named, and records what they held.
--
-- Whatever was declared first names all that it leads to, so `ITEMS.sword` is not known as the
-- `hero.item` that merely starts with it.
local cells = require("lang.cells")
local changed_tables = require("native.changed_tables")
local closures = require("native.closures")
local declarations = require("lang.declarations")
local environment = require("lang.environment")
local gmatch = require("lang.gmatch")
local order = require("lang.order")
local tables = require("util.tables")

--- How a static is reached from its parent, or for the first six from nothing.
---@alias Edge
---| "globals"
---| "local" # its key is "file:name"
---| "module" # what a file returned
---| "definition"
---| "chunk" # a file's code
---| "cell" # the code of lang/cells.lua
---| "key" # under a number, string or boolean
---| "item" # at a place in a list
---| "member" # itself a key, at a place among such keys
---| "under" # under a key that is a static, by its number
---| "metatable"
---| "upvalue" # by name
---| "value" # of a variable
---| "inner" # code, at a place among what is written in other code

--- A function as it is written, of which there may be many closures.
---@class Code
---@field number integer
---@field sample function
---@field chunk Declaration?
---@field inner Code[]
---@field instance integer? the first static that is a closure of it

---@class Statics
---@field objects any[] by number; a variable is a Cell, and code is a sample closure
---@field numbers table<any, integer> by object, and by the `debug.upvalueid` of a variable
---@field parents integer[] 0 for none
---@field edges Edge[]
---@field keys any[]
---@field roots table<string, integer> by edge and key
---@field codes table<any, Code> by `closures.code`
---@field values table<integer, any> what each variable held
---@field variables integer[] those that may change
---@field coroutines any[] those that had not ended
---@field iterators integer[] from `gmatch`, whose places are in `values`
---@field is_variable table<integer, boolean>
---@field private entries any[] as runtime/script/changed_tables.h describes
---@field private starts integer[]
---@field private count integer
---@field private named_count integer those after it were written inside definitions
---@field private file_variables table<string, any> each one's `debug.upvalueid`, or false if there are several
---@field private contents table<integer, table>
---@field private walk table what only building needs
local Statics = {}
Statics.__index = Statics

local is_object, next, type = order.is_object, next, type

---@private
---@param object any
---@param parent integer
---@param edge Edge
---@param key any
---@return integer number
function Statics:add(object, parent, edge, key)
  local number = self.count + 1
  self.count, self.objects[number], self.numbers[object] = number, object, number
  self.parents[number], self.edges[number], self.keys[number] = parent, edge, key or false
  return number
end

---@private
---@param value any
---@param parent integer
---@param edge Edge
---@param key any
function Statics:reach(value, parent, edge, key)
  if not is_object(value) or self.numbers[value] then return end
  local file = self.walk.files[value]
  self:add(
    value,
    file and 0 or parent,
    file and "module" or edge,
    file or (key == nil and "" or key)
  )
end

---@private
---@param cell Cell
---@param parent integer
---@param edge Edge
---@param key string
---@return integer number
function Statics:add_variable(cell, parent, edge, key)
  local number = self:add(cell, parent, edge, key)
  self.numbers[debug.upvalueid(cell, 1)], self.is_variable[number] = number, true
  self.values[number] = cells.get(cell)
  if edge == "local" or not closures.is_constant(cell, 1) then
    table.insert(self.variables, number)
  end
  return number
end

---@private
---@param sample function
---@param chunk Declaration?
---@param parent integer
---@param edge Edge
---@param key any
---@return Code
function Statics:add_code(sample, chunk, parent, edge, key)
  local code = { number = self:add(sample, parent, edge, key), sample = sample, chunk = chunk }
  self.codes[closures.code(sample)], code.inner = code, closures.inner(sample)
  for position, inner in ipairs(code.inner) do
    code.inner[position] = self:add_code(inner, chunk, code.number, "inner", position)
  end
  return code
end

---@param holder function
---@param index integer
---@param name string
---@param chunk Declaration?
---@return string? key if the upvalue was declared at the top level of its file
local function file_variable_key(holder, index, name, chunk)
  local slot = chunk and closures.slot_in(holder, index, chunk.chunk)
  return slot and ("%s %d %s"):format(chunk and chunk.file, slot, name)
end

---@private
---@param number integer
---@param holder function
function Statics:open_function(number, holder)
  local code = self.codes[closures.code(holder)]
  if not code then
    self.values[number] = gmatch.read(holder)
    if self.values[number] then table.insert(self.iterators, number) end
    return
  end
  code.instance = code.instance or number
  for index, name in ipairs(cells.names(holder)) do
    local id = debug.upvalueid(holder, index)
    if not self.walk.met[id] then
      if not self.walk.locals[id] then
        self:add_variable(cells.of(holder, index), number, "upvalue", name)
      end
      local key = file_variable_key(holder, index, name, code.chunk)
      if key then self.file_variables[key] = self.file_variables[key] == nil and id end
      self.walk.met[id] = true
    end
  end
end

--- Records its content. Returns whether any of that is an object.
---@private
---@param map table
---@return boolean
function Statics:record(map)
  local entries, top, has_objects, has_members = self.entries, self.walk.top + 1, false, false
  entries[top] = debug.getmetatable(map) or false
  for key, value in next, map do
    if is_object(key) then
      has_members = true
    else
      entries[top + 1], entries[top + 2], top = key, value, top + 2
      has_objects = has_objects or is_object(value)
    end
  end
  if has_members then
    for key, value in order.pairs(map) do
      if is_object(key) then
        entries[top + 1], entries[top + 2], top = key, value, top + 2
      end
    end
  end
  self.walk.top = top
  return has_objects or has_members
end

--- How many of a table's values make a list from 1.
---@param map table
---@return integer
function Statics.list_length(map)
  local length = 0
  while type(rawget(map, length + 1)) ~= "nil" do
    length = length + 1
  end
  return length
end

---@private
---@param number integer
---@param map table
function Statics:reach_content(number, map)
  local length, members = Statics.list_length(map), 0
  for key, value in order.pairs(map) do
    if is_object(key) then
      members = members + 1
      table.insert(self.walk.members, { number, members, key, value })
    elseif type(key) ~= "cdata" then
      local is_item = type(key) == "number" and key >= 1 and key <= length and key % 1 == 0
      self:reach(value, number, is_item and "item" or "key", key)
    end
  end
end

--- Goes through all that has been added since the last time, and what that leads to.
---@private
function Statics:spread()
  local walk = self.walk
  while walk.opened < self.count do
    local number = walk.opened + 1
    local object = self.objects[number]
    walk.opened, self.starts[number] = number, walk.top + 1
    if self.is_variable[number] then
      self:reach(self.values[number], number, "value")
    elseif type(object) ~= "table" then
      local thread = environment.thread_of(object)
      if thread and coroutine.status(thread) ~= "dead" then
        table.insert(self.coroutines, object)
      end
      if type(object) == "function" and number > walk.code_count then
        self:open_function(number, object)
      end
    elseif not walk.views[object] then
      local has_objects = self:record(object)
      if self.edges[number] ~= "globals" then
        if has_objects then self:reach_content(number, object) end
        self:reach(debug.getmetatable(object), number, "metatable")
      end
    end
  end
end

--- A key that is an object is the weakest of names, so those come after all the others.
---@private
function Statics:spread_through_members()
  self:spread()
  for _, member in ipairs(self.walk.members) do
    local holder, position, key, value = member[1], member[2], member[3], member[4]
    self:reach(key, holder, "member", position)
    self:reach(value, holder, "under", self.numbers[key])
    self:spread()
  end
  self.walk.members = {}
end

---@private
---@param value any
---@param edge Edge
---@param key string
function Statics:add_root(value, edge, key)
  self:reach(value, 0, edge, key)
  self.roots[edge .. " " .. key] = self.numbers[value]
end

---@private
---@param declared Declaration[]
function Statics:add_codes(declared)
  self.roots["cell "] = self:add_code(cells.new(), nil, 0, "cell", "").number
  for _, declaration in ipairs(declared) do
    if declaration.chunk then
      local sample, key = closures.blank(declaration.chunk), declaration.file --[[@as string]]
      self.roots["chunk " .. key] = self:add_code(sample, declaration, 0, "chunk", key).number
    end
  end
  self.walk.code_count = self.count
end

---@private
---@param loaded Loaded
---@param declared Declaration[]
function Statics:add_declared(loaded, declared)
  local globals = loaded.globals
  self:add_root(globals, "globals", "")
  local holder = self.numbers[globals]
  for name, value in tables.sorted_pairs(loaded.provided) do
    if rawequal(rawget(globals, name), value) then self:reach(value, holder, "key", name) end
  end
  for _, declaration in ipairs(declared) do
    self:spread()
    local global = declaration.global
    if declaration.cell then
      local key = declaration.file .. ":" .. declaration.name
      self.roots["local " .. key] = self:add_variable(declaration.cell, 0, "local", key)
    elseif declaration.is_result then
      self:add_root(loaded.modules[declaration.file], "module", declaration.file)
    elseif type(global) == "string" then
      self:reach(rawget(globals, global), holder, "key", global)
    end
  end
  self:reach_content(holder, globals)
  self:spread_through_members()
end

--- Call before anything but the files has run.
---@param loaded Loaded
---@return Statics
function Statics.new(loaded)
  local declared = declarations.of(loaded.globals)
  local walk = { opened = 0, top = 0, files = {}, locals = {}, met = {}, members = {}, views = {} }
  local self = setmetatable({ count = 0, walk = walk }, Statics)
  self.objects, self.numbers, self.parents, self.edges, self.keys, self.roots =
    {}, {}, {}, {}, {}, {}
  self.codes, self.values, self.variables, self.is_variable, self.file_variables =
    {}, {}, {}, {}, {}
  self.coroutines, self.iterators, self.entries, self.starts, self.contents = {}, {}, {}, {}, {}
  for _, value in pairs(loaded.provided) do
    walk.views[value] = getmetatable(value) == false and value ~= loaded.globals or nil
  end
  for _, declaration in ipairs(declared) do
    if declaration.cell then walk.locals[debug.upvalueid(declaration.cell, 1)] = true end
    local result = declaration.is_result and loaded.modules[declaration.file]
    if result and is_object(result) then
      walk.files[result] = walk.files[result] or declaration.file
    end
  end
  self:add_codes(declared)
  self:add_declared(loaded, declared)
  self.named_count = self.count
  for _, written in ipairs(loaded.written) do
    self:add_root(written.fields, "definition", ('%s "%s"'):format(written.section, written.name))
  end
  self:spread_through_members()
  self.starts[self.count + 1], self.walk = walk.top + 1, nil
  return self
end

--- What a table held when the files had loaded, as a plain table that must not be changed.
---@param number integer
---@param is_passing boolean? it will not be asked for again
---@return table content
---@return table? metatable
function Statics:content(number, is_passing)
  local entries, first, last = self.entries, self.starts[number], self.starts[number + 1] - 1
  local content = self.contents[number]
  if not content then
    content = {}
    for at = first + 1, last, 2 do
      content[entries[at]] = entries[at + 1]
    end
    if not is_passing then self.contents[number] = content end
  end
  return content, first <= last and entries[first] or nil
end

--- How many keys a table had.
---@param number integer
---@return integer
function Statics:size(number) return (self.starts[number + 1] - self.starts[number] - 1) / 2 end

--- Whether it is a table whose content was recorded. The API's own are not.
---@param number integer
---@return boolean
function Statics:is_recorded(number) return self.starts[number + 1] > self.starts[number] end

--- The tables that may not hold what they did.
---@return integer[]
function Statics:changed_tables() return changed_tables(self.objects, self.entries, self.starts) end

---@param value any
---@return Code?
function Statics:code_of(value) return self.codes[closures.code(value)] end

--- The variable that an upvalue of this code is, if it is a file's and so the same for every closure.
---@param code Code
---@param index integer
---@param name string
---@return Cell?
function Statics:file_variable(code, index, name)
  local id = self.file_variables[file_variable_key(code.sample, index, name, code.chunk)]
  return self.objects[self.numbers[id]]
end

--- A copy of a value from a definition. An object is copied too, if it was written there.
---@generic T
---@param value T
---@return T
function Statics:copy(value) return tables.copy(value, self.numbers, self.named_count) end

return Statics
