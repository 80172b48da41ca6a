-- The run in progress. All that it knows is in `world.vars`.
local run = {}

local ROOM_FOR_A_GROUP = 70

--- The king, while he lives.
---@return Entity?
function run.king()
  local king = world.vars.king
  return king and king.alive and king or nil
end

--- Whether a blow came from the king's side.
---@param source Entity?
---@return boolean
function run.is_royal(source)
  local side = source and source.faction
  return side == "crown" or side == "guards"
end

--- Shows a line across the top of the screen for a few seconds.
---@param text string
---@param color integer
---@param cue string a sound
function run.announce(text, color, cue)
  world.vars.notice = { text = text, color = color, since = world.vars.seconds }
  sound.play(cue)
end

---@return number
function run.experience_needed()
  local level = world.vars.level
  return math.floor(2 + 3 * level + 0.45 * level * level)
end

---@param amount number
function run.gain_experience(amount)
  local vars = world.vars
  vars.experience = vars.experience + amount
  while vars.experience >= run.experience_needed() do
    vars.experience = vars.experience - run.experience_needed()
    vars.level, vars.choices_owed = vars.level + 1, vars.choices_owed + 1
  end
end

--- The first outcome stands.
---@param has_won boolean
function run.finish(has_won)
  world.vars.outcome = world.vars.outcome or { has_won = has_won, since = world.vars.seconds }
end

--- The view widens twice as the armies grow.
---@return number
function run.zoom()
  local function since(seconds) return math.max(0, math.min((world.vars.seconds - seconds) / 4, 1)) end
  return 2 - 0.5 * since(200) - since(430) / 6
end

--- A point just out of sight, in this direction from the king.
---@param angle number
---@return number x
---@return number y
function run.offstage(angle)
  local x, y = camera.position()
  local across, down = math.cos(angle), math.sin(angle)
  local width, height = screen.size()
  local edge = 0.5 / math.max(math.abs(across) / width, math.abs(down) / height)
  local reach = edge / run.zoom() + ROOM_FOR_A_GROUP
  return x + across * reach, y + down * reach
end

---@param seconds number
---@return string
function run.clock(seconds)
  return ("%d:%02d"):format(math.floor(seconds / 60), math.floor(seconds % 60))
end

return run
