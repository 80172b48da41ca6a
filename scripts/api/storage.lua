-- Data that outlasts the game, kept in the user's data folder.
local check = require("util.check")
local guard = require("lang.guard")
local part = require("world.part")
local types = require("defs.types")
local writer = require("history.writer")

---@param session Session
return part(function(session)
  local cues = require("world.cues")(session)
  local faults = require("world.faults")(session)
  local players = require("player.players")(session)
  local references = require("history.references")(session)
  local run = require("history.run")(session)
  local snapshot = require("history.snapshot")(session)
  local stack = require("states.stack")(session)
  local store = require("history.store")(session)

  local storage = {}

  local RUN = store.RUN

  ---@param key any
  ---@return string
  local function checked(key)
    if session.frozen == session.LOADING then
      check.fail("storage cannot be used %s", session.LOADING)
    end
    if type(key) ~= "string" or not key:find("^[%l%d_-]+$") or #key > 64 then
      check.refuse(key, "a storage key", "up to 64 small letters, digits, _ and -")
    end
    return key
  end

  --- A copy of what was stored under `key`, or else `default`.
  ---@param key string
  ---@param default any
  ---@return any
  function storage.get(key, default)
    local value = store.get(checked(key))
    if value == nil then return default end
    return value
  end

  --- A failed write is an error for the player to see, unless the script has asked to hear of it.
  ---@param key string
  ---@param content string?
  ---@param is_heard boolean?
  ---@return string? problem
  local function put(key, content, is_heard)
    local problem = store.put(key, content)
    local message = "cannot write it: " .. (problem or "")
    if problem and (is_heard or problem == store.NEWER) then
      faults.warn(store.place_of(key) .. ": " .. message)
    elseif problem then
      faults.report({ where = store.place_of(key), message = message })
    end
    return problem
  end

  --- Stores a number, boolean, string or plain table at once. Nil removes the key. If it cannot, the
  --- key keeps its value, and this gives false and the reason.
  ---@param key string
  ---@param value any
  ---@return boolean succeeded
  ---@return string? problem
  function storage.set(key, value)
    session:check_thawed()
    local problem =
      put(checked(key), value ~= nil and writer.encode(types.data.parse(value, key, {})) or nil)
    if problem then return false, problem end
    return true
  end

  --- Saves the whole game at the end of this tick, before any change of state asked for later. Then
  --- `done` is called with why that failed, or with nil.
  ---@param done fun(problem: string?)?
  function storage.suspend(done)
    local task = done ~= nil
      and check.type(done, "the argument of storage.suspend", "function")
      and guard.task(guard.caller() or session.defs.game.where, "the callback of storage.suspend")
    stack.queue(function()
      local taken, problem = snapshot.capture()
      if not problem then
        references.report_unwritten(taken)
        problem = put(RUN, writer.encode(snapshot.portable(taken)), done ~= nil)
      end
      local fault = task and session:run(task, done --[[@as function]], problem)
      if fault then
        stack.pause(fault, task --[[@as Task]])
      end
    end, true)
  end

  --- Whether there is a suspended game.
  ---@return boolean
  function storage.can_resume()
    session:check_loaded()
    return store.read(RUN) ~= false
  end

  --- Goes on with the suspended game, if there is one, from the end of this tick.
  function storage.resume()
    stack.queue(function()
      if not store.read(RUN) then return end
      cues.send("clear")
      local input = players.first:capture().input
      local stored = store.get(RUN)
      run.follow_seed(stored)
      if not snapshot.restore_stored(stored) then
        faults.warn(store.set_aside(RUN, "it is damaged"))
      end
      -- What counts as a new press depends on what is held now, not on what was held at the save.
      players.first:hold(input)
      run.catch_up(session.defs)
    end, true)
  end

  --- Forgets the suspended game, unless another copy has saved one that this has not asked about.
  function storage.discard()
    stack.queue(function() put(RUN, nil) end)
  end

  return storage
end)
