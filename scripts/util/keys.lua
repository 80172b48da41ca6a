-- Goes through a small table's keys with no loop. LuaJIT stops compiling a function that has a short
-- loop, and then every hook that calls it. A tail call for each key can become a loop of its own.
local keys = {}

local UNROLLED = 8

-- Each line with a # is repeated, with 1 to UNROLLED in its place. `next` is the dear part, so the
-- entries wait in locals between being checked and being visited.
local WALK = [[
local next = ...
local function walk(map, known, visit, subject, last, is_any_true)
  local key#, value#
  key#, value# = next(map, last) last = key# if last == nil then goto checked elseif not known[last] then return last end
  do
    local unknown = walk(map, known, nil, nil, last)
    if unknown ~= nil then return unknown end
  end
  ::checked::
  if not visit then return nil end
  if key# == nil then return nil, is_any_true elseif visit(subject, key#, value#) then is_any_true = true end
  return walk(map, known, visit, subject, last, is_any_true)
end
return walk]]

---@param line string
---@return string
local function unroll(line)
  local copies = {}
  for number = 1, UNROLLED do
    copies[number] = line:gsub("#", number)
  end
  return table.concat(copies, "\n")
end

local source = WALK:gsub("[^\n]*#[^\n]*", unroll)

--- Returns a key of `map` that is not in `known`, if there is one. If not, it calls `visit`, if given,
--- for each entry in the order of `pairs`, and returns nil and whether any call returned true.
---@type fun(map: table, known: table, visit: (fun(subject: any, key: any, value: any): boolean?)?, subject: any): any, boolean?
keys.walk = assert(load(source, "=throng/util/keys.lua"))(next)

return keys
