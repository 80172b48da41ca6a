-- The run is saved whenever the fight stops, and kept until it ends or is given up.
local saves = {}

--- A failure is told once, or every time if something waits on the save.
---@param after function? called if it is saved
function saves.keep(after)
  local has_been_told = world.vars.cannot_save and not after
  world.vars.cannot_save = false
  storage.suspend(function(problem)
    world.vars.cannot_save = problem ~= nil
    if problem and not has_been_told then states.push("not_saved", { problem = problem }) end
    if after and not problem then after() end
  end)
end

--- Goes to a state, or with none to the menu. If that would lose a run, the player is asked first.
---@param is_run_at_stake boolean
---@param name string?
---@param data table?
function saves.leave_for(is_run_at_stake, name, data)
  if not is_run_at_stake then return states.reset(name, data) end
  states.push("give_up", { next = name, data = data })
end

return saves
