-- Wording for messages.
local tables = require("util.tables")

local text = {}

local LONGEST_QUOTE = 60

---@param value any
---@return string
function text.describe(value)
  local kind = type(value)
  if kind == "string" then
    local shown = #value > LONGEST_QUOTE and value:sub(1, LONGEST_QUOTE) .. "..." or value
    return '"' .. shown:gsub("%c", "?") .. '"'
  end
  if getmetatable(value) == "step" then return "a step" end
  if getmetatable(value) == "inherit" then return "inherit." .. value.action end
  if kind == "table" or kind == "function" then return "a " .. kind end
  if kind == "thread" then return "a coroutine" end
  return value ~= value and "NaN" or tostring(value)
end

local ROWS = { {}, {}, {} }

--- Edits between two words, where swapping neighbours is one edit. Past `limit` it stops counting.
---@param a string
---@param b string
---@param limit integer
---@return integer
local function distance(a, b, limit)
  local same = 0
  while same < #a and a:byte(same + 1) == b:byte(same + 1) do
    same = same + 1
  end
  local before, above, row = ROWS[1], ROWS[2], ROWS[3]
  for j = same, #b do
    above[j] = j - same
  end
  for i = same + 1, #a do
    local least, letter = i - same, a:byte(i)
    row[same] = least
    for j = same + 1, #b do
      local edits = above[j - 1] + (letter == b:byte(j) and 0 or 1)
      edits = math.min(edits, above[j] + 1, row[j - 1] + 1)
      if
        i > same + 1
        and j > same + 1
        and letter == b:byte(j - 1)
        and a:byte(i - 1) == b:byte(j)
      then
        edits = math.min(edits, before[j - 2] + 1)
      end
      row[j], least = edits, math.min(least, edits)
    end
    if least > limit then return least end
    before, above, row = above, row, before
  end
  return above[#b]
end

--- `; did you mean "speed"?`, or nothing when no name is close.
---@param word any
---@param names table<any, any> its keys are the known names
---@return string
function text.suggestion(word, names)
  if type(word) ~= "string" or #word > LONGEST_QUOTE then return "" end
  word = word:lower()
  local best, least = nil, math.floor(#word / 4) + 1
  for name in pairs(names) do
    if type(name) == "string" and math.abs(#name - #word) <= least then
      local edits = distance(word, name:lower(), least)
      if edits < least or edits == least and (not best or name < best) then
        best, least = name, edits
      end
    end
  end
  return best and ('; did you mean "%s"?'):format(best) or ""
end

--- `"a", "b" or "c"`
---@param names table<string, any> its keys are the choices
---@return string
function text.choices(names)
  local quoted = '"' .. table.concat(tables.sorted_keys(names), '", "') .. '"'
  return (quoted:gsub(', ("[^"]*")$', " or %1"))
end

---@param least number
---@param most number
---@return string
function text.range(least, most)
  if most == math.huge then
    return least == -math.huge and "" or (" of %.14g or more"):format(least)
  end
  return (" from %.14g to %.14g"):format(least, most)
end

---@param source string
---@param offset integer bytes before the place
---@return integer
function text.line_at(source, offset) return select(2, source:sub(1, offset):gsub("\n", "")) + 1 end

return text
