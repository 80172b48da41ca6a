-- Plays for `--bot`, through the same actions as a person.
local run = require("lib.run")
local tactics = require("bot.tactics")
local upgrades = require("lib.upgrades")

local TICKS_TO_REACT, TICKS_TO_READ = 8, 24
local FAVOURITES =
  { might = 2, haste = 2, regen = 2, armour = 2, heart = 1.5, multishot = 2, area = 1.5 }

---@return integer position of the offer that it likes best
local function best_offer()
  local best, most = 1, 0
  for position, name in ipairs(world.vars.offers) do
    local liking = (upgrades.all[name].is_weapon and 2.5 or FAVOURITES[name] or 1) + math.random()
    if liking > most then
      best, most = position, liking
    end
  end
  return best
end

local function report()
  local vars = world.vars
  local line = "%s at %s: level %d, %d kills, %d bosses, %d pilgrims, largest crowd %d"
  local outcome = vars.outcome.has_won and "won" or "lost"
  print(
    line:format(
      outcome,
      run.clock(vars.outcome.since),
      vars.level,
      vars.kills,
      vars.bosses,
      vars.pilgrims,
      vars.largest_crowd
    )
  )
end

---@param actions table
---@param memory table
local function use_menu(actions, memory)
  if memory.ticks == 0 then
    memory.steps_right = memory.screen == "level_up" and best_offer() - 1 or 0
    if memory.screen == "game_over" then report() end
  end
  if memory.ticks % 2 == 1 then
    actions.right = memory.ticks < 2 * memory.steps_right
    actions.confirm = memory.ticks > TICKS_TO_READ
  end
end

---@param actions table
---@param memory table
local function fight(actions, memory)
  local king = run.king()
  if not king then return end
  if memory.ticks % TICKS_TO_REACT == 0 then memory.plan = tactics.plan(king, memory.plan) end
  local plan = memory.plan
  if not plan then return end
  actions.right, actions.left, actions.down, actions.up = plan.x, -plan.x, plan.y, -plan.y
  actions.dash = plan.dashes and memory.ticks % 2 == 0
  if plan.aim then
    local x, y = math.cos(plan.aim), math.sin(plan.aim)
    actions.aim_right, actions.aim_left, actions.aim_down, actions.aim_up = x, -x, y, -y
  end
end

return function(actions, memory)
  memory.ticks = memory.screen == states.top() and memory.ticks + 1 or 0
  memory.screen = states.top()
  if memory.screen == "game" then
    fight(actions, memory)
  elseif memory.screen ~= "throng" then
    use_menu(actions, memory)
  end
end
