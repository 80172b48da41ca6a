-- Puts a counter into a script's loops, functions and jumps. Debug hooks never fire in compiled
-- code, so this is how an endless loop is stopped with the JIT on. Line numbers do not change.
-- It also turns `#x` into `__fuel^x`, which is how lang/length.lua gets to take each length.
local fuel = {}

local BURN = " __fuel[1]=__fuel[1]-1 if __fuel[1]<0 then __fuel[3]() end "
local find, sub, byte = string.find, string.sub, string.byte

---@param source string
---@param at integer
---@return integer? after the end of a long bracket that opens at `at`
local function skip_long(source, at)
  local _, opened, level = find(source, "^%[(=*)%[", at)
  if not opened then return nil end
  return (select(2, find(source, "]" .. level .. "]", opened + 1, true)) or #source) + 1
end

---@param source string
---@param at integer
---@return integer after
local function skip_string(source, at)
  local stops = "[\\" .. sub(source, at, at) .. "]"
  local stop = find(source, stops, at + 1)
  while stop and byte(source, stop) == byte("\\") do
    stop = find(source, stops, stop + 2)
  end
  return (stop or #source) + 1
end

--- The next word or symbol. A string counts as one symbol, and comments are passed over.
---@param source string
---@param from integer
---@return string? token
---@return integer at
---@return integer after
local function next_token(source, from)
  local at = find(source, "%S", from)
  while at and find(source, "^%-%-", at) do
    at = find(source, "%S", skip_long(source, at + 2) or find(source, "[\r\n]", at) or #source + 1)
  end
  if not at then return nil, #source + 1, #source + 1 end
  local _, last = find(source, "^%.?%d[%w_.]*", at)
  last = last
    or select(2, find(source, "^[%w_\128-\255]+", at))
    or select(2, find(source, "^%.+", at))
  if last then return sub(source, at, last), at, last + 1 end
  local symbol = sub(source, at, at)
  if symbol == '"' or symbol == "'" then return '"', at, skip_string(source, at) end
  local after_string = symbol == "[" and skip_long(source, at)
  return after_string and '"' or symbol, at, after_string or at + 1
end

-- `goto` is also a legal name, so it is a jump only where a statement can start and a label follows.
local NOT_BEFORE_JUMP, NOT_A_LABEL = {}, {}
for word in
  ("= , ( [ { + - * / % ^ # < > . .. and or not if elseif while until in return local for function goto"):gmatch(
    "%S+"
  )
do
  NOT_BEFORE_JUMP[word] = true
end
for word in
  ("and or do then end else elseif until in if for while repeat return break local function"):gmatch(
    "%S+"
  )
do
  NOT_A_LABEL[word] = true
end

---@param source string
---@param before string the token before
---@param after integer
---@return boolean
local function is_jump(source, before, after)
  local label = next_token(source, after) or ""
  if not find(label, "^[%a_\128-\255]") or NOT_A_LABEL[label] then return false end
  return not NOT_BEFORE_JUMP[before]
end

--- `source` must be valid Lua. The result takes the fuel table and returns the script's function.
---@param source string
---@return string
function fuel.inject(source)
  local pieces, copied = { "local __fuel=... return function(...)", BURN }, 0
  local before, in_header = "", false
  local token, at, after = next_token(source, 1)
  while token do
    local place, inserted = nil, BURN
    if token == "function" then
      in_header = true
    elseif token == "do" or token == "repeat" or token == ")" and in_header then
      place, in_header = after - 1, false
    elseif token == "goto" and not in_header and is_jump(source, before, after) then
      place = at - 1
    elseif token == "goto" then
      token = "a name"
    elseif token == "#" then
      place, inserted = at - 1, " __fuel^"
    end
    if place then
      pieces[#pieces + 1] = sub(source, copied + 1, place)
      pieces[#pieces + 1] = inserted
      copied = token == "#" and at or place
    end
    before = token
    token, at, after = next_token(source, after)
  end
  return table.concat(pieces) .. sub(source, copied + 1) .. "\nend"
end

return fuel
