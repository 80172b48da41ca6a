local waves = require("modes.waves")

--- The king is given some upgrades before each boss.
---@param name string
---@param upgrades integer
---@return Steps
local function round(name, upgrades)
  return {
    wait(1),
    function() world.vars.choices_owed = world.vars.choices_owed + upgrades end,
    wait(2),
    waves.boss(name),
  }
end

factory "boss_rush" {
  behaviour = {
    together {
      waves.reinforce(function() return 10 + 25 * world.vars.bosses end),
      { round("horse", 10), round("warden", 14), round("pillars", 18), waves.win },
    },
  },
}
