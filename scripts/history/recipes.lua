-- The runtime's own values that a game can hold, as lists of plain data from which to make them again.
local environment = require("lang.environment")
local ffi = require("ffi")
local gmatch = require("lang.gmatch")
local order = require("lang.order")
local part = require("world.part")

---@param number any
---@return any[]?
local function integer_recipe(number)
  local is_signed = ffi.istype("int64_t", number)
  if not (is_signed or ffi.istype("uint64_t", number)) then return nil end
  local bytes = ffi.string(ffi.new("uint64_t[1]", number), 8)
  return { "integer", bytes, is_signed }
end

---@param session Session
return part(function(session)
  local recipes = {}

  session:name_function("pairs' iterator", order.step)
  session:name_function("ipairs' iterator", (ipairs({})))

  ---@param value any
  ---@return any[]? recipe nil if there is none
  function recipes.of(value)
    if session.function_names[value] then return { "function", session.function_names[value] } end
    local thread = environment.thread_of(value)
    if thread then
      return coroutine.status(thread) == "dead" and { "dead coroutine", value ~= thread } or nil
    end
    if type(value) == "cdata" then return integer_recipe(value) end
    local place, text, pattern = gmatch.read(value)
    return place and { "gmatch", text, pattern, place }
  end

  local makers = {}

  makers["function"] = function(name)
    local module = session.defs.loaded.provided[name:match("^%l*")]
    -- A module of the API names its functions when it is first used.
    if not session.functions[name] then pcall(function() return module[name] end) end
    return session.functions[name]
  end

  makers["dead coroutine"] = function(is_wrapped)
    local wrapper = environment.wrap(function() end)
    wrapper()
    return is_wrapped and wrapper or environment.thread_of(wrapper)
  end

  function makers.gmatch(text, pattern, place)
    return gmatch.move(string.gmatch(text, pattern), place)
  end

  function makers.integer(bytes, is_signed)
    assert(type(bytes) == "string" and #bytes == 8)
    return ffi.cast(is_signed and "const int64_t *" or "const uint64_t *", bytes)[0]
  end

  --- Raises an error if the recipe makes no sense.
  ---@param recipe any[]
  ---@return any
  function recipes.make(recipe) return makers[recipe[1]](recipe[2], recipe[3], recipe[4]) end

  return recipes
end)
