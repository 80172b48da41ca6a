-- The stack of states. A change applies when the running state's callback returns; one that a hook
-- asks for applies at the end of the tick.
local check = require("util.check")
local part = require("world.part")

---@param session Session
return part(function(session)
  local stack = require("states.stack")(session)

  local states = {}

  --- Puts a state on top. The keys of `data` are copied into its `self`.
  ---@param name string
  ---@param data table?
  function states.push(name, data)
    stack.change(0, check.type(name, "a state's name", "string"), data)
  end

  --- Takes the top state off.
  function states.pop() stack.change(1) end

  --- Takes the top state off and puts this one in its place.
  ---@param name string
  ---@param data table?
  function states.replace(name, data)
    stack.change(1, check.type(name, "a state's name", "string"), data)
  end

  --- Pops to the first state, then pushes `name` if it is given.
  ---@param name string?
  ---@param data table?
  function states.reset(name, data) stack.change("all but the first", name, data) end

  --- The name of the top state.
  ---@return string
  function states.top()
    session:check_loaded()
    return stack.top().name
  end

  --- How many states are on the stack.
  ---@return integer
  function states.depth()
    session:check_loaded()
    return #stack.entries
  end

  --- Ends the game after this tick.
  function states.quit()
    stack.queue(function() session.wants_to_quit = true end)
  end

  return states
end)
