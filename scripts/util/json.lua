local decode = require("native.json_decode")
local tables = require("util.tables")
local text = require("util.text")

local json = {}

json.null = setmetatable({}, { __tostring = function() return "null" end })

---@param source string
---@param file string for the message
---@param listed string? the key of an object in the root, to give as a list in the file's order
---@return any value with json.null for each null
---@return string? problem which starts with the file, and the line of a syntax error
function json.decode(source, file, listed)
  local value, problem, offset = decode(source, json.null, listed)
  if not problem then return value end
  if not offset then return nil, ("%s: %s"):format(file, problem) end
  local near = text.describe(source:match("^%s*([^\r\n]*)", math.max(offset, 1)))
  return nil, ("%s:%d: %s, near %s"):format(file, text.line_at(source, offset), problem, near)
end

---@param character string
---@return string
local function escape(character)
  return character:find("%c") and ("\\u%04x"):format(character:byte()) or "\\" .. character
end

--- Keys are sorted, and an empty table is an object.
---@param value any
---@param indent string? "" spreads it over lines
---@return string
function json.encode(value, indent)
  if type(value) == "string" then return '"' .. value:gsub('[%c"\\]', escape) .. '"' end
  if type(value) == "number" and value - value ~= 0 then return "null" end
  if type(value) ~= "table" or value == json.null then return tostring(value) end
  local inner, items = indent and indent .. "  ", {}
  for key, item in tables.sorted_pairs(value) do
    local label = type(key) == "string" and json.encode(key) .. (indent and ": " or ":") or ""
    items[#items + 1] = label .. json.encode(item, inner)
  end
  if #items == 0 then return "{}" end
  local gap, last_gap = inner and "\n" .. inner or "", indent and "\n" .. indent or ""
  local body = gap .. table.concat(items, "," .. gap) .. last_gap
  return value[1] ~= nil and "[" .. body .. "]" or "{" .. body .. "}"
end

return json
