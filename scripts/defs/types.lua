-- The types that a definition's field can have. Each one checks a value, and describes itself for
-- the editor annotations, the JSON Schema and the reference page.
local check = require("util.check")
local tables = require("util.tables")
local text = require("util.text")

---@alias Names table<string, table<string, any>> for each noun ("sprite", "faction"), its names

---@class Type
---@field lua string its LuaLS spelling
---@field json table? its JSON Schema, unless only Lua can write one
---@field parse fun(value: any, what: string, names: Names): any a clean copy, or raises an error
---@field merge "list"|"map"|"hooks"|"number"|"any"|nil how tags combine it, besides replacing it
---@field range string?
---@field entry Type? the values of a map that merges

---@class Field
---@field name string
---@field type Type
---@field default any
---@field doc string

local types = {}

---@param bound number
---@return number?
local function finite(bound) return math.abs(bound) < math.huge and bound or nil end

---@param name "number"|"integer"
---@return fun(least: number, most: number): Type
local function numeric(name)
  return function(least, most)
    return {
      lua = "number",
      json = { type = name, minimum = finite(least), maximum = finite(most) },
      merge = "number",
      range = text.range(least, most),
      parse = function(value, what) return check[name](value, what, least, most) + 0 end,
    }
  end
end

types.number = numeric("number")
types.integer = numeric("integer")

---@param name "boolean"|"string"
---@return Type
local function plain(name)
  return {
    lua = name,
    json = { type = name },
    parse = function(value, what) return check.type(value, what, name) end,
  }
end

types.boolean = plain("boolean")
types.string = plain("string")

---@type Type
types.color =
  { lua = "integer|string", json = { type = { "integer", "string" } }, parse = check.color }

---@param words string[]
---@return Type
function types.choice(words)
  local positions = tables.positions(words)
  return {
    lua = '"' .. table.concat(words, '"|"') .. '"',
    json = { enum = words },
    parse = function(value, what) return words[check.choice(positions, value, what)] end,
  }
end

--- The name of a definition or an asset.
---@param noun string
---@return Type
function types.name(noun)
  return {
    lua = "string",
    json = { type = "string" },
    parse = function(value, what, names)
      check.known(names[noun], check.type(value, what, "string"), noun)
      return value
    end,
  }
end

---@param signature string
---@return Type
function types.callback(signature)
  return {
    lua = signature,
    parse = function(value, what) return check.type(value, what, "function") end,
  }
end

--- A function that runs after those that tags gave, instead of replacing them.
---@param signature string
---@return Type
function types.hook(signature) return tables.assign(types.callback(signature), { merge = "hooks" }) end

---@param item Type
---@return Type
function types.list(item)
  return {
    lua = (item.lua:find("[|(]") and "(%s)[]" or "%s[]"):format(item.lua),
    json = item.json and { type = "array", items = item.json },
    merge = "list",
    parse = function(value, what, names)
      if not tables.is_list(value) then check.refuse(value, what, "a list") end
      local list = {}
      for position, entry in ipairs(value) do
        list[position] = item.parse(entry, ("%s[%d]"):format(what, position), names)
      end
      return list
    end,
  }
end

---@param value any
---@param what string
local function check_keyed(value, what)
  for key in pairs(check.type(value, what, "table")) do
    if type(key) ~= "string" then
      check.fail("%s must have names as keys, not %s", what, text.describe(key))
    end
  end
end

---@param key Type
---@param item Type
---@return Type
function types.map(key, item)
  return {
    lua = ("table<%s, %s>"):format(key.lua, item.lua),
    json = item.json and { type = "object", additionalProperties = item.json },
    parse = function(value, what, names)
      check_keyed(value, what)
      local map = {}
      for name, entry in tables.sorted_pairs(value) do
        map[key.parse(name, what .. "'s key", names)] =
          item.parse(entry, what .. "." .. name, names)
      end
      return map
    end,
  }
end

--- A map that tags add to, key by key. Its entries are checked as they merge.
---@param entry Type
---@return Type
function types.merged_map(entry)
  return tables.assign(types.map(types.string, entry), {
    merge = "map",
    entry = entry,
    parse = function(value, what)
      check_keyed(value, what)
      return value
    end,
  })
end

local DEEPEST_DATA = 100

---@param value any
---@param what string
---@param seen table<table, integer>
---@param depth integer
local function check_plain(value, what, seen, depth)
  local kind = type(value)
  if kind == "number" or kind == "string" or kind == "boolean" or seen[value] then return end
  if kind ~= "table" or getmetatable(value) then
    check.refuse(value, what, "a number, boolean, string or plain table")
  end
  if depth > DEEPEST_DATA then
    check.fail("%s is nested more than %d deep", what:sub(1, 60), DEEPEST_DATA)
  end
  seen[value] = depth
  for key, item in pairs(value) do
    check_plain(key, what .. "'s key", seen, depth + 1)
    check_plain(item, what .. "." .. tostring(key), seen, depth + 1)
  end
end

--- Anything that a var can hold.
---@type Type
types.value =
  { lua = "any", json = {}, merge = "any", parse = function(value) return tables.copy(value) end }

--- What storage can hold.
---@type Type
types.data = {
  lua = "any",
  json = {},
  merge = "any",
  parse = function(value, what)
    check_plain(value, what, {}, 0)
    return tables.copy(value)
  end,
}

--- `first`, or a function in its place.
---@param first Type
---@param signature string
---@return Type
function types.or_function(first, signature)
  return tables.assign(tables.assign({}, first), {
    lua = ("%s|(%s)"):format(first.lua, signature),
    parse = function(value, ...)
      return type(value) == "function" and value or first.parse(value, ...)
    end,
  })
end

--- A table with fixed keys, all optional.
---@param members table<string, Type>
---@return Type
function types.record(members)
  local spellings, properties = {}, {}
  for name, member in tables.sorted_pairs(members) do
    spellings[#spellings + 1] = (member.lua:find("^fun") and "%s?: (%s)" or "%s?: %s"):format(
      name,
      member.lua
    )
    properties[name] = member.json
  end
  return {
    lua = "{ " .. table.concat(spellings, ", ") .. " }",
    json = { type = "object", properties = properties, additionalProperties = false },
    parse = function(value, what, names)
      check_keyed(value, what)
      local record = {}
      for name, entry in tables.sorted_pairs(check.options(value, members, what)) do
        record[name] = members[name].parse(entry, what .. "." .. name, names)
      end
      return record
    end,
  }
end

--- `full`, or one string that stands for `expand(string)`.
---@param short Type
---@param full Type
---@param expand fun(word: string): any
---@return Type
function types.shorthand(short, full, expand)
  return {
    lua = short.lua .. "|" .. full.lua,
    json = { anyOf = { short.json, full.json } },
    merge = full.merge,
    parse = function(value, what, names)
      if type(value) == "table" then return full.parse(value, what, names) end
      return expand(short.parse(value, what, names))
    end,
  }
end

--- One name, or a list of them.
---@param noun string
---@return Type
function types.names(noun)
  local name = types.name(noun)
  return types.shorthand(name, types.list(name), function(word) return { word } end)
end

---@param name string
---@param field_type Type
---@param default any
---@param doc string
---@return Field
function types.field(name, field_type, default, doc)
  return { name = name, type = field_type, default = default, doc = doc }
end

return types
