-- Checks on what a game passes in. Errors carry no position: the fault report adds the game's line.
local C = require("native")
local keys = require("util.keys")
local text = require("util.text")

local check = {}

local FAR = C.FAR
local LONGEST_TEXT = 65536

---@param format string
---@param ... any
function check.fail(format, ...) error(format:format(...), 0) end

---@param value any
---@param what string
---@param expected string
function check.refuse(value, what, expected)
  check.fail("%s must be %s, not %s", what, expected, text.describe(value))
end

--- Refuses NaN. The range is a billion either way unless given.
---@param value any
---@param what string
---@param least number?
---@param most number?
---@return number
function check.number(value, what, least, most)
  least, most = least or -FAR, most or FAR
  if type(value) == "number" and value >= least and value <= most then return value end
  return check.refuse(value, what, "a number" .. text.range(least, most)) --[[@as number]]
end

---@param value any
---@param what string
---@param least number
---@param most number
---@return integer
function check.integer(value, what, least, most)
  if
    type(value) ~= "number"
    or not (value >= least and value <= most)
    or value ~= math.floor(value)
  then
    check.refuse(value, what, "a whole number" .. text.range(least, most))
  end
  return value
end

---@generic T
---@param value T
---@param what string
---@param expected type
---@return T
function check.type(value, what, expected)
  if type(value) ~= expected then check.refuse(value, what, "a " .. expected) end
  return value
end

--- For some nouns, why a name that a file in the game has is nevertheless unknown.
---@type table<string, table<string, string>>
check.refusals = {}

--- Accepts what Lua's own maths does, where the FFI would give a puzzling message.
---@param value any
---@return number
function check.numeric(value)
  if type(value) == "number" then return value end
  return type(value) == "string" and tonumber(value)
    or check.number(value, "the argument of a math function", -math.huge, math.huge)
end

--- Numbers are accepted wherever text is.
---@param value any
---@param what string
---@return string
function check.text(value, what)
  if type(value) == "number" then return tostring(value) end
  if #check.type(value, what, "string") > LONGEST_TEXT then
    check.fail("%s is longer than %d bytes", what, LONGEST_TEXT)
  end
  return value
end

--- Looks up a name that the game defined.
---@generic T
---@param known table<string, T>
---@param name any
---@param noun string
---@return T
function check.known(known, name, noun)
  local found = known[name]
  if found == nil then
    local refusal = check.refusals[noun] and check.refusals[noun][name]
    if refusal then check.fail("%s", refusal) end
    check.fail("there is no %s %s%s", noun, text.describe(name), text.suggestion(name, known))
  end
  return found
end

--- Looks up one of a few fixed words.
---@generic T
---@param choices table<string, T>
---@param word any
---@param what string
---@return T
function check.choice(choices, word, what)
  local found = choices[word]
  if found == nil then check.refuse(word, what, text.choices(choices)) end
  return found
end

local NO_OPTIONS = {}

--- An optional table with no keys but the allowed ones. The result must not be written to.
---@param options any
---@param allowed table<string, any>
---@param what string
---@param check_value (fun(allowed: table, key: any, value: any))? for each option
---@return table
function check.options(options, allowed, what, check_value)
  if options == nil then return NO_OPTIONS end
  if type(options) ~= "table" then check.refuse(options, what .. "'s options", "a table") end
  local key = keys.walk(options, allowed, check_value, allowed)
  if key ~= nil then
    check.fail("%s has no option %s%s", what, text.describe(key), text.suggestion(key, allowed))
  end
  return options
end

--- A colour is written 0xrrggbb or "#rrggbb".
---@param value any
---@param what string
---@return integer rgb
function check.color(value, what)
  local rgb = type(value) == "string" and tonumber(value:match("^#(%x%x%x%x%x%x)$") or "", 16)
    or value
  if type(rgb) ~= "number" or not (rgb >= 0 and rgb <= 0xffffff) or rgb ~= math.floor(rgb) then
    check.refuse(value, what, 'a colour such as 0xffcc00 or "#ffcc00"')
  end
  return rgb
end

return check
