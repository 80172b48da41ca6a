-- Reads what history/writer.lua wrote. Bytes that make no sense raise an error.
local C = require("native")
local cells = require("lang.cells")
local closures = require("native.closures")
local ffi = require("ffi")
local tables = require("util.tables")

--- Format 1 nests this deep.
local DEEPEST, LONGEST_RECIPE = 200, 8
local BYTES, INTEGER, DOUBLE =
  ffi.typeof("uint8_t *"), ffi.typeof("int32_t *"), ffi.typeof("double *")
local cast, type = ffi.cast, type

--- These stand, inside the reader, for values that have no meaning any more.
local LOST, LOST_FUNCTION = {}, {}

---@param value any
---@return boolean
local function is_lost(value) return rawequal(value, LOST) or rawequal(value, LOST_FUNCTION) end

--- What a game's state has beyond plain data.
---@class ReadingContext
---@field cleared table a marker that stands for itself
---@field entity fun(slot: integer, generation: integer): Entity
---@field statics Statics
---@field named (integer|string)[] the static for each that was written, or its type if it is gone
---@field nothing function takes the place of a function that is gone, where something may call it
---@field make fun(recipe: any[]): any
---@field foreign any[] what could not be written, if that was in this process
---@field on_missing fun(position: integer, name: string) a closure's code now uses a local that it lacks

---@class Reader
---@field private source string
---@field private bytes any
---@field private at integer
---@field private seen any[]
---@field private later any[]
---@field private is_cell table<any, boolean>
---@field private plans table<string, table|false>
---@field private context ReadingContext?
local Reader = {}
Reader.__index = Reader

---@param source string
---@param context ReadingContext? with none, the values must be plain data
---@return Reader
function Reader.new(source, context)
  local self = { source = source, bytes = cast(BYTES, source), at = 0, context = context }
  self.seen, self.later, self.is_cell, self.plans = {}, {}, {}, {}
  return setmetatable(self, Reader)
end

---@return any
local function damaged() error("it is damaged", 0) end

---@private
---@param count integer
---@return any
function Reader:take(count)
  if count < 0 or self.at + count > #self.source then damaged() end
  self.at = self.at + count
  return self.bytes + (self.at - count)
end

---@private
---@return integer
function Reader:integer() return cast(INTEGER, self:take(4))[0] end

---@private
---@return number
function Reader:number()
  local content = self:take(8)
  local low, high = cast(INTEGER, content)[0], bit.band(cast(INTEGER, content)[1], 0x7fffffff)
  -- LuaJIT keeps its own pointers in NaNs, so one with stray bits must never be loaded.
  if high > 0x7ff00000 or high == 0x7ff00000 and low ~= 0 then return 0 / 0 end
  return cast(DOUBLE, content)[0]
end

---@private
---@generic T
---@param value T
---@return T
function Reader:note(value)
  self.seen[#self.seen + 1] = value
  return value
end

--- A library would call a callback that it holds, and fail for ever if that were nil.
---@private
---@param depth integer
---@return any
function Reader:held(depth)
  local value = self:nested(depth)
  if rawequal(value, LOST_FUNCTION) then return self.context.nothing end
  if not rawequal(value, LOST) then return value end
end

--- A list closes up where an item is lost, so that a loop over it still reaches the rest.
---@private
---@param map table
---@param depth integer
function Reader:items(map, depth)
  local count = 0
  for _ = 1, self:integer() do
    local item = self:nested(depth)
    if not is_lost(item) then
      count = count + 1
      map[count] = item
    end
  end
end

---@private
---@param map table
---@param depth integer
function Reader:entries(map, depth)
  while self:take(1)[0] ~= C.TAG_NIL do
    self.at = self.at - 1
    local key, value = self:nested(depth), self:held(depth)
    if type(key) == "number" and key ~= key then damaged() end
    if type(key) ~= "nil" and type(value) ~= "nil" and not is_lost(key) then map[key] = value end
  end
end

---@private
---@param map table
---@param tag integer
---@param depth integer
---@return table map
function Reader:fill(map, tag, depth)
  local metatable
  if tag == C.TAG_OBJECT and self.context then
    metatable, tag = self:nested(depth), self:take(1)[0]
  end
  if tag == C.TAG_LIST then
    self:items(map, depth)
  elseif tag == C.TAG_TABLE then
    self:entries(map, depth)
  else
    damaged()
  end
  if type(metatable) == "table" and not is_lost(metatable) then setmetatable(map, metatable) end
  return map
end

---@private
---@param position integer
---@return any
function Reader:static(position)
  local number = self.context.named[position]
  if number == nil then damaged() end
  return self.context.statics.objects[number] or number == "function" and LOST_FUNCTION or LOST
end

---@private
---@param depth integer
---@return Cell?
function Reader:cell(depth)
  local tag, statics = self:take(1)[0], self.context.statics
  if tag == C.TAG_STATIC then
    local cell = self:static(self:integer())
    return statics.is_variable[statics.numbers[cell]] and cell or nil
  end
  if tag == C.TAG_SEEN then
    local cell = self.seen[self:integer()]
    return self.is_cell[cell] and cell or damaged()
  end
  local cell = self:note(cells.new())
  self.is_cell[cell] = true
  if tag == C.TAG_LATER_CELL then
    table.insert(self.later, cell)
  else
    cell(true, (self:held(tag == C.TAG_CELL and depth or damaged())))
  end
  return cell
end

--- For each upvalue of today's code: a file's variable, or its position among those written.
---@private
---@param position integer the code's, among the named
---@param written string[]
---@return table|false
function Reader:plan(position, written)
  local statics, positions = self.context.statics, tables.positions(written)
  local code = statics:code_of(self:static(position))
  if not code then return false end
  local plan = { sample = code.sample }
  for index, name in ipairs(cells.names(code.sample)) do
    plan[index] = statics:file_variable(code, index, name) or positions[name]
    if not plan[index] then return self.context.on_missing(position, name) or false end
  end
  return plan
end

---@private
---@param depth integer
---@return any
function Reader:closure(depth)
  local position = self:take(1)[0] == C.TAG_STATIC and self:integer() or damaged()
  local names, written = self:take(1)[0] == C.TAG_STRING and self:string() or damaged(), {}
  for name in names:gmatch("%S+") do
    table.insert(written, name)
  end
  local key = position .. " " .. names
  if self.plans[key] == nil then self.plans[key] = self:plan(position, written) end
  local plan = self.plans[key]
  local closure = self:note(plan and closures.blank(plan.sample) or LOST_FUNCTION)
  for index = 1, #written do
    written[index] = self:cell(depth) or false
  end
  for index, source in ipairs(plan or {}) do
    local cell = type(source) == "number" and written[source] or source
    if type(cell) == "function" then
      cells.give(closure --[[@as function]], index, cell)
    end
  end
  return closure
end

---@private
---@return string
function Reader:string()
  local length = self:integer()
  return ffi.string(self:take(length), length)
end

--- What only a game's state can hold.
---@private
---@param tag integer
---@param depth integer
---@return any
function Reader:special(tag, depth)
  local context = self.context or damaged()
  if tag == C.TAG_STATIC then return (self:static(self:integer())) end
  if tag == C.TAG_ENTITY then return context.entity(self:integer(), self:integer() % 2 ^ 32) end
  if tag == C.TAG_CLOSURE then return (self:closure(depth)) end
  if tag == C.TAG_CLEARED then return context.cleared end
  if tag == C.TAG_FOREIGN then
    local position = self:integer()
    -- Format 1 gave these no position, and did not count them as written.
    if position == 0 then return nil end
    return self:note(context.foreign[position] or LOST)
  end
  local recipe, count = {}, tag == C.TAG_RECIPE and self:integer() or damaged()
  for position = 1, count <= LONGEST_RECIPE and count or damaged() do
    recipe[position] = self:nested(depth)
  end
  return self:note(context.make(recipe) or LOST)
end

---@private
---@param depth integer
---@return any
function Reader:nested(depth)
  local tag = self:take(1)[0]
  if tag == C.TAG_NUMBER then return (self:number()) end
  if tag == C.TAG_STRING then return (self:string()) end
  if tag == C.TAG_NIL then return nil end
  if tag <= C.TAG_TRUE then return tag == C.TAG_TRUE end
  if tag == C.TAG_SEEN then return self.seen[self:integer()] or damaged() end
  if tag == C.TAG_LATER_TABLE then
    table.insert(self.later, self:note({}))
    return self.later[#self.later]
  end
  if depth > DEEPEST then damaged() end
  if tag == C.TAG_TABLE or tag == C.TAG_LIST or tag == C.TAG_OBJECT then
    return (self:fill(self:note({}), tag, depth + 1))
  end
  return (self:special(tag, depth + 1))
end

--- The next value, or nil for one that is lost.
---@return any
function Reader:value()
  local value = self:nested(0)
  if self.later[1] then
    for _, waiting in ipairs(self.later) do
      if type(waiting) == "table" then
        self:fill(waiting, self:take(1)[0], 1)
      else
        waiting(true, (self:held(1)))
      end
    end
    self.later = {}
  end
  if not is_lost(value) then return value end
end

--- The next of several values that were each encoded on their own.
---@return any
function Reader:document()
  if self.seen[1] then self.seen = {} end
  return self:value()
end

---@return boolean
function Reader:is_done() return self.at >= #self.source end

---@param source string plain data
---@return boolean succeeded
---@return any value
function Reader.decode(source)
  local reader = Reader.new(source)
  local succeeded, value = pcall(reader.value, reader)
  return succeeded and reader:is_done(), value
end

return Reader
