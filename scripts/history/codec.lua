-- Plain data as bytes. Equal data gives equal bytes, and tables that are shared stay shared.
--
-- A value is a tag byte and its content, little-endian: a double; a 32-bit length and a string;
-- key and value pairs up to a nil; a length and a list; the number of an earlier table; or a slot and a generation.
local ffi = require("ffi")
local order = require("lang.order")

local codec = {}

local NIL, FALSE, TRUE, NUMBER, STRING, TABLE, SEEN, ENTITY, CLEARED, FOREIGN, LIST =
  0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10
local DEEPEST = 200
local BYTES, INTEGER, DOUBLE =
  ffi.typeof("uint8_t *"), ffi.typeof("int32_t *"), ffi.typeof("double *")
local cast, type = ffi.cast, type

--- What the simulation's data has beyond plain values.
---@class Context
---@field cleared table? a marker that stands for itself
---@field is_entity (fun(value: any): boolean)?
---@field entity (fun(slot: integer, generation: integer): Entity)? makes a handle
---@field foreign any[]? holds what is not plain data, so that it survives within this process
---@field on_foreign fun(value: any, key: any)?

---@type any, integer
local buffer, size = ffi.new("uint8_t[?]", 4096), 0
local capacity = ffi.sizeof(buffer)
---@type Context, table<table, integer>, integer
local context, seen, seen_count = {}, {}, 0

---@param tag integer
---@param extra integer
---@return any content where its `extra` bytes go
local function put_tag(tag, extra)
  if size + extra + 1 > capacity then
    capacity = 2 * (size + extra) + 4096
    local larger = ffi.new("uint8_t[?]", capacity)
    ffi.copy(larger, buffer, size)
    buffer = larger
  end
  buffer[size] = tag
  size = size + 1 + extra
  return buffer + (size - extra)
end

---@param value any
---@param key any
local function put_foreign(value, key)
  if context.on_foreign then context.on_foreign(value, key) end
  if context.foreign then table.insert(context.foreign, value) end
  cast(INTEGER, put_tag(FOREIGN, 4))[0] = context.foreign and #context.foreign or 0
end

local put

---@param map table
---@param depth integer
local function put_table(map, depth)
  seen_count = seen_count + 1
  seen[map] = seen_count
  local keys = {}
  local count, is_list = order.keys(map, keys)
  if is_list then
    cast(INTEGER, put_tag(LIST, 4))[0] = count
    for position = 1, count do
      put(map[position], position, depth)
    end
    return
  end
  put_tag(TABLE, 0)
  for position = 1, count do
    put(keys[position], "a key", depth)
    put(rawget(map, keys[position]), keys[position], depth)
  end
  put_tag(NIL, 0)
end

---@param value any
---@param key any
---@param depth integer
function put(value, key, depth)
  local kind = type(value)
  if kind == "number" then
    cast(DOUBLE, put_tag(NUMBER, 8))[0] = value == value and value or 0 / 0
  elseif kind == "string" then
    local content = put_tag(STRING, 4 + #value)
    cast(INTEGER, content)[0] = #value
    ffi.copy(content + 4, value, #value)
  elseif kind == "boolean" or kind == "nil" then
    put_tag(value and TRUE or kind == "nil" and NIL or FALSE, 0)
  elseif kind == "cdata" and context.is_entity and context.is_entity(value) then
    local content = cast(INTEGER, put_tag(ENTITY, 8))
    content[0], content[1] = value._slot, bit.tobit(value._generation)
  elseif seen[value] then
    cast(INTEGER, put_tag(SEEN, 4))[0] = seen[value]
  elseif rawequal(value, context.cleared) then
    put_tag(CLEARED, 0)
  elseif kind == "table" and depth < DEEPEST and not getmetatable(value) then
    put_table(value, depth + 1)
  else
    put_foreign(value, key)
  end
end

--- Encodes several values one after another. `write` is given the function that adds one.
---@param write fun(add: fun(value: any, key: any, depth: 0))
---@param with Context?
---@return string
function codec.encode_many(write, with)
  size, context, seen, seen_count = 0, with or {}, {}, 0
  write(put)
  context, seen = {}, {}
  return ffi.string(buffer, size)
end

---@param value any
---@return string
function codec.encode(value)
  return codec.encode_many(function(add) add(value, "the value", 0) end)
end

---@class Reader
---@field source string
---@field bytes any
---@field at integer
---@field tables table[]
---@field context Context
local Reader = {}
Reader.__index = Reader

---@param source string
---@param with Context?
---@return Reader
function codec.reader(source, with)
  return setmetatable(
    { source = source, bytes = cast(BYTES, source), at = 0, tables = {}, context = with or {} },
    Reader
  )
end

local function damaged() error("it is damaged", 0) end

---@param count integer
---@return any
function Reader:take(count)
  if count < 0 or self.at + count > #self.source then damaged() end
  self.at = self.at + count
  return self.bytes + (self.at - count)
end

---@return integer
function Reader:integer() return cast(INTEGER, self:take(4))[0] end

---@return number
function Reader:number()
  local content = self:take(8)
  local low, high = cast(INTEGER, content)[0], bit.band(cast(INTEGER, content)[1], 0x7fffffff)
  -- LuaJIT keeps its own pointers in NaNs, so one with stray bits must never be loaded.
  if high > 0x7ff00000 or high == 0x7ff00000 and low ~= 0 then return 0 / 0 end
  return cast(DOUBLE, content)[0]
end

---@param is_list boolean
---@param depth integer
---@return table
function Reader:table(is_list, depth)
  if depth > DEEPEST then damaged() end
  local map = {}
  self.tables[#self.tables + 1] = map
  for position = 1, is_list and self:integer() or 0 do
    map[position] = self:value(depth)
  end
  while not is_list do
    local is_end = self:take(1)[0] == NIL
    if is_end then break end
    self.at = self.at - 1
    local key, value = self:value(depth), self:value(depth)
    if key ~= key then damaged() end
    if type(key) ~= "nil" then map[key] = value end
  end
  return map
end

--- The next value. Raises an error if the bytes make no sense.
---@param depth integer?
---@return any
function Reader:value(depth)
  local tag = self:take(1)[0]
  if tag == NUMBER then return (self:number()) end
  if tag == NIL then return nil end
  if tag == TRUE or tag == FALSE then return tag == TRUE end
  if tag == TABLE or tag == LIST then return (self:table(tag == LIST, (depth or 0) + 1)) end
  if tag == SEEN then return self.tables[self:integer()] or damaged() end
  if tag == CLEARED then return self.context.cleared or damaged() end
  if tag == FOREIGN then return (self.context.foreign or {})[self:integer()] end
  if tag == ENTITY and self.context.entity then
    return self.context.entity(self:integer(), self:integer() % 2 ^ 32)
  end
  if tag ~= STRING then damaged() end
  local length = self:integer()
  return ffi.string(self:take(length), length)
end

--- The next of several values that were each encoded on their own.
---@return any
function Reader:document()
  if self.tables[1] then self.tables = {} end
  return self:value()
end

---@return boolean
function Reader:is_done() return self.at >= #self.source end

---@param source string
---@return boolean succeeded
---@return any value
function codec.decode(source)
  local reader = codec.reader(source)
  local succeeded, value = pcall(reader.value, reader)
  return succeeded and reader:is_done(), value
end

return codec
