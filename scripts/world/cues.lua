-- A cue is something to be seen or heard, such as a sound or a burst of particles. The simulation
-- only queues them. They are handed on between ticks, and nothing comes back.
local new_table = require("table.new")
local part = require("world.part")

local MOST_WAITING = 100000

---@param session Session
return part(function(session)
  local cues = {}

  --- Whether anything will listen. Until it does, they wait.
  cues.are_wanted = false
  --- What to do with each, by name.
  ---@type table<string, function>?
  cues.listener = nil

  --- Each is its name and its values. They are used again, so that a cue allocates nothing.
  local queue, count = {}, 0

  --- Whether a cue would be kept. A tick that is run again has given its cues already.
  ---@return boolean
  function cues.is_open()
    return cues.are_wanted and not session.is_repeating and count < MOST_WAITING
  end

  ---@param name string
  function cues.send(name, a, b, c, d, e, f, g, h)
    if not cues.is_open() then return end
    count = count + 1
    local cue = queue[count] or new_table(9, 0)
    queue[count], cue[1], cue[2], cue[3], cue[4] = cue, name, a, b, c
    cue[5], cue[6], cue[7], cue[8], cue[9] = d, e, f, g, h
  end

  function cues.deliver()
    local listener = cues.listener
    if not listener then return end
    for position = 1, count do
      local cue = queue[position]
      listener[cue[1]](cue[2], cue[3], cue[4], cue[5], cue[6], cue[7], cue[8], cue[9])
    end
    count = 0
  end

  return cues
end)
