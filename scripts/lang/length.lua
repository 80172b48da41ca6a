-- The length of a table, as games get it.
--
-- LuaJIT builds from before May 2022, Debian 12's among them, may reuse an earlier `#t` in a trace
-- after the table was changed through another reference. They never do across a store to a numeric
-- hash key, so one goes before each use of a length. Its value has to change, or it is dropped.
local text = require("util.text")

local length = {}

local barrier = { [0.5] = 0 }

--- What `#value` becomes in a game's script.
---@param value any
---@return integer
function length.of(value)
  barrier[0.5] = barrier[0.5] + 1
  if type(value) ~= "table" and type(value) ~= "string" then
    error("attempt to get the length of " .. text.describe(value), 0)
  end
  return #value
end

--- The functions of `table` that take a length for themselves.
---@type table<string, function>
length.users = {}
for name, original in pairs({
  insert = table.insert,
  remove = table.remove,
  concat = table.concat,
  getn = rawget(table, "getn"),
  unpack = unpack,
}) do
  -- Compiled apart, so that the JIT sees each as its own function.
  length.users[name] = load(
    "local b, call = ... return function(...) b[0.5] = b[0.5] + 1 return call(...) end",
    "=throng/lang/length.lua"
  )(barrier, original)
end

return length
