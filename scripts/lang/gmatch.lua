-- Reads and sets how far an iterator from `string.gmatch` has got.
local gmatch = {}

--- Its upvalues. LuaJIT keeps the place as the low bits of a number.
local TEXT, PATTERN, PLACE = 1, 2, 3
local LOWEST_BIT = 2 ^ -1074

---@param iterator function
---@param index integer
---@return any
local function upvalue(iterator, index) return (select(2, debug.getupvalue(iterator, index))) end

---@param value any
---@return integer? place nil if it is not such an iterator
---@return string? text
---@return string? pattern
function gmatch.read(value)
  local info = type(value) == "function" and debug.getinfo(value, "Su")
  if
    info
    and info.what == "C"
    and info.nups == PLACE
    and type(upvalue(value, TEXT)) == "string"
  then
    return upvalue(value, PLACE) / LOWEST_BIT, upvalue(value, TEXT), upvalue(value, PATTERN)
  end
end

--- A place past the end, as after an edit to the text, is the end.
---@param iterator function
---@param place any
---@return function iterator
function gmatch.move(iterator, place)
  assert(place >= 0 and place % 1 == 0)
  place = math.min(place + 0, #upvalue(iterator, TEXT) + 1)
  debug.setupvalue(iterator, PLACE, place * LOWEST_BIT)
  return iterator
end

return gmatch
