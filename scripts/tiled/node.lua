-- One part of a Tiled file. Its getters check what they give, and fail with the file and place.
local check = require("util.check")
local json = require("util.json")
local tables = require("util.tables")
local tmx = require("tiled.tmx")

---@class MapNode
---@field data table
---@field path string its file
---@field tileset Tileset? what it was read as, so that a shared file is read once
---@field private keys string its key path, in JSON
local Node = {}
Node.__index = Node

local FAR = 1e7
local BOOLEANS = {
  [true] = true,
  [false] = false,
  ["1"] = true,
  ["0"] = false,
  ["true"] = true,
  ["false"] = false,
}

---@param data any
---@param path string
---@param keys string
---@return MapNode
function Node.new(data, path, keys)
  local is_table = type(data) == "table" and data ~= json.null
  local node = setmetatable({ data = is_table and data or {}, path = path, keys = keys }, Node)
  if not is_table or data[1] ~= nil then node:fail("this must be an object") end
  return node
end

---@return string where "file:line", or "file: key.path"
function Node:where()
  local line = self.data[tmx.LINE]
  if line then return ("%s:%d"):format(self.path, line) end
  return self.keys == "" and self.path .. ":1" or self.path .. ": " .. self.keys
end

---@param format string
---@param ... any
function Node:fail(format, ...) check.fail("%s: %s", self:where(), format:format(...)) end

--- Runs one of `check`'s functions, and gives its error this place.
---@param checker function
---@param ... any
---@return any
function Node:check(checker, ...)
  local passed, result = pcall(checker, ...)
  if not passed then self:fail("%s", result) end
  return result
end

---@param key string
---@param default any
---@return any
function Node:get(key, default)
  local value = self.data[key]
  if value == nil or value == json.null then return default end
  return value
end

---@param key string
---@param default number? with none, the key is needed
---@param least number?
---@param most number?
---@return number
function Node:number(key, default, least, most)
  local value = self:get(key, default)
  return self:check(check.number, tonumber(value) or value, key, least or -FAR, most or FAR)
end

---@param key string
---@param default integer?
---@param least number?
---@param most number?
---@return integer
function Node:integer(key, default, least, most)
  local value = self:get(key, default)
  return self:check(check.integer, tonumber(value) or value, key, least or -FAR, most or FAR)
end

---@param key string
---@param default string?
---@return string
function Node:string(key, default)
  return self:check(check.type, self:get(key, default), key, "string")
end

---@param key string
---@param default boolean?
---@return boolean
function Node:boolean(key, default)
  local value = self:get(key, default)
  if BOOLEANS[value] == nil then self:check(check.refuse, value, key, "true or false") end
  return BOOLEANS[value]
end

--- Tiled writes a colour as #rrggbb or #aarrggbb, and sometimes leaves out the #.
---@param key string
---@return integer? rgb
---@return number opacity
function Node:color(key)
  local written = self:string(key, "")
  if written == "" then return nil, 1 end
  local alpha, rgb = written:match("^#?(%x?%x?)(%x%x%x%x%x%x)$")
  if not rgb then self:check(check.refuse, written, key, 'a colour such as "#ffcc00"') end
  return tonumber(rgb, 16), (tonumber(alpha, 16) or 255) / 255
end

--- Some versions of Tiled call it the type.
---@return string? class
function Node:class()
  local class = self:string("class", self:get("type", ""))
  return class ~= "" and class or nil
end

---@param key string
---@return string
function Node:key_path(key) return self.keys == "" and key or self.keys .. "." .. key end

---@param value any
---@param key string
---@return MapNode
function Node:wrap(value, key)
  if self.data[tmx.LINE] then self:check(check.type, value, key, "table") end
  return Node.new(value, self.path, self:key_path(key))
end

--- This node, with what it leaves out taken from another.
---@param base MapNode
---@return MapNode
function Node:over(base)
  local data = tables.assign(tables.assign({}, base.data), self.data)
  data[tmx.LINE] = self.data[tmx.LINE]
  return Node.new(data, self.path, self.keys)
end

--- An empty node if it is left out.
---@param key string
---@return MapNode
function Node:child(key) return self:wrap(self:get(key, {}), key) end

--- Its keys, sorted.
---@return string[]
function Node:names()
  local names = {}
  for key in pairs(self.data) do
    if type(key) == "string" then table.insert(names, key) end
  end
  table.sort(names)
  return names
end

--- An empty list if it is left out.
---@param key string
---@return any[]
function Node:list(key)
  local list = self:get(key, {})
  if type(list) ~= "table" or next(list) and list[1] == nil then
    self:check(check.refuse, list, key, "a list")
  end
  return list
end

---@param key string
---@return MapNode[]
function Node:children(key)
  local nodes = {}
  for position, item in ipairs(self:list(key)) do
    nodes[position] = self:wrap(item, ("%s[%d]"):format(key, position))
  end
  return nodes
end

return Node
