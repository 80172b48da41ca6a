-- The best runs of each mode.
local scores = {}

local KEPT = 5

--- The score of the run in progress.
---@return integer
function scores.current()
  local vars = world.vars
  local victory = vars.outcome and vars.outcome.has_won and 10000 or 0
  return vars.kills
    + 5 * math.floor(vars.seconds)
    + 250 * vars.pilgrims
    + 2000 * vars.bosses
    + victory
end

---@param mode string
---@return { score: integer, seconds: number, has_won: boolean }[]
function scores.best(mode) return storage.get("scores-" .. mode, {}) end

--- Stores the run that has just ended, and says whether it is the best so far.
---@return boolean
function scores.record()
  local vars = world.vars
  local list, score, place = scores.best(vars.mode), scores.current(), 1
  while list[place] and list[place].score >= score do
    place = place + 1
  end
  table.insert(
    list,
    place,
    { score = score, seconds = vars.outcome.since, has_won = vars.outcome.has_won }
  )
  list[KEPT + 1] = nil
  storage.set("scores-" .. vars.mode, list)
  return place == 1
end

return scores
