-- Values as bytes. Equal data gives equal bytes, and what is shared stays shared.
local cells = require("lang.cells")
local ffi = require("ffi")
local order = require("lang.order")
local tags = require("history.codec.tags")

local writer = {}

--- What is nested deeper is written after the value that holds it, so nothing recurses far.
local DEEPEST = 100
local INTEGER, DOUBLE = ffi.typeof("int32_t *"), ffi.typeof("double *")
local cast, type, metatable_of = ffi.cast, type, debug.getmetatable

--- What a game's state has beyond plain data.
---@class WritingContext
---@field cleared table a marker that stands for itself
---@field unwritten table a metatable that is left out
---@field is_entity fun(value: any): boolean
---@field statics Statics
---@field recipe_of fun(value: any): any[]? for one of the runtime's values, how to make it again
---@field named integer[] gains the number of each static that is written
---@field foreign any[] gains each value that cannot be written

---@type any, integer
local buffer, size = ffi.new("uint8_t[?]", 4096), 0
local capacity = ffi.sizeof(buffer)
---@type WritingContext, table<any, integer>
local context, static_numbers = nil, {}
--- Positions among what has been written. A static's, among the named, is negative.
---@type table<any, integer>, integer
local seen, seen_count = {}, 0
---@type any[]
local later = {}
--- A list of keys for each depth.
local key_lists = {}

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

---@param tag integer
---@param number integer
local function put_integer(tag, number) cast(INTEGER, put_tag(tag, 4))[0] = number end

--- Writes a reference, if it is a static or has been written. Otherwise it is now taken as written.
---@param identity any
---@return boolean is_done
local function put_reference(identity)
  local position = seen[identity]
  if not position and static_numbers[identity] then
    table.insert(context.named, static_numbers[identity])
    position = -#context.named
    seen[identity] = position
  end
  if position then
    put_integer(position > 0 and tags.SEEN or tags.STATIC, math.abs(position))
    return true
  end
  seen_count = seen_count + 1
  seen[identity] = seen_count
  return false
end

local put

---@param map table
---@param depth integer
local function put_table(map, depth)
  local metatable = metatable_of(map)
  if metatable and not rawequal(metatable, context.unwritten) then
    put_tag(tags.OBJECT, 0)
    put(metatable, depth)
  end
  key_lists[depth] = key_lists[depth] or {}
  local keys = key_lists[depth]
  local count, is_list = order.keys(map, keys)
  if is_list then
    put_integer(tags.LIST, count)
    for position = 1, count do
      put(rawget(map, position), depth)
    end
    return
  end
  put_tag(tags.TABLE, 0)
  for position = 1, count do
    put(keys[position], depth)
    put(rawget(map, keys[position]), depth)
  end
  put_tag(tags.NIL, 0)
end

---@param closure function
---@param code Code
---@param depth integer
local function put_closure(closure, code, depth)
  put_tag(tags.CLOSURE, 0)
  put_reference(code.sample)
  local names = cells.names(closure)
  put(table.concat(names, " "), depth)
  for index = 1, #names do
    if not put_reference(debug.upvalueid(closure, index)) then
      put_tag(depth < DEEPEST and tags.CELL or tags.LATER_CELL, 0)
      if depth < DEEPEST then
        put(select(2, debug.getupvalue(closure, index)), depth + 1)
      else
        table.insert(later, cells.of(closure, index))
      end
    end
  end
end

--- A function, a coroutine or a 64-bit number.
---@param value any
---@param depth integer
local function put_other(value, depth)
  local code = context.statics:code_of(value)
  if code then return put_closure(value, code, depth) end
  local recipe = context.recipe_of(value)
  if not recipe then
    table.insert(context.foreign, value)
    put_integer(tags.FOREIGN, #context.foreign)
    return
  end
  put_integer(tags.RECIPE, #recipe)
  for _, part in ipairs(recipe) do
    put(part, depth)
  end
end

---@param value any
---@param depth integer
function put(value, depth)
  local kind = type(value)
  if kind == "number" then
    cast(DOUBLE, put_tag(tags.NUMBER, 8))[0] = value == value and value or 0 / 0
  elseif kind == "string" then
    local content = put_tag(tags.STRING, 4 + #value)
    cast(INTEGER, content)[0] = #value
    ffi.copy(content + 4, value, #value)
  elseif kind == "boolean" or kind == "nil" then
    put_tag(value and tags.TRUE or kind == "nil" and tags.NIL or tags.FALSE, 0)
  elseif kind == "cdata" and context.is_entity(value) then
    local content = cast(INTEGER, put_tag(tags.ENTITY, 8))
    content[0], content[1] = value._slot, bit.tobit(value._generation)
  elseif context and rawequal(value, context.cleared) then
    put_tag(tags.CLEARED, 0)
  elseif put_reference(value) then
    return
  elseif kind ~= "table" then
    put_other(value, depth)
  elseif depth < DEEPEST then
    put_table(value, depth + 1)
  else
    put_tag(tags.LATER_TABLE, 0)
    table.insert(later, value)
  end
end

---@param value any
local function put_whole(value)
  put(value, 0)
  if not later[1] then return end
  for _, waiting in ipairs(later) do
    if type(waiting) == "table" then
      put_table(waiting, 1)
    else
      put(cells.get(waiting), 1)
    end
  end
  later = {}
end

--- Encodes several values one after another. `write` is given the function that adds one.
---@param write fun(add: fun(value: any))
---@param with WritingContext? with none, the values must be plain data
---@return string
function writer.encode_many(write, with)
  size, context, static_numbers =
    0,
    with, --[[@as any]]
    with and with.statics.numbers or {}
  seen, seen_count, later = {}, 0, {}
  write(put_whole)
  context, static_numbers, seen, key_lists =
    nil, --[[@as any]]
    {},
    {},
    {}
  return ffi.string(buffer, size)
end

---@param value any plain data
---@return string
function writer.encode(value)
  return writer.encode_many(function(add) add(value) end)
end

return writer
