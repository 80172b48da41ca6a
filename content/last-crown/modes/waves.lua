-- Steps that bring the armies on: Trojans from the west, and Romans from the east.
local run = require("lib.run")

local waves = {}

local SIDES = {
  trojan = { angle = math.pi, mob = "warband", drilled = { "phalanx", "procession" } },
  roman = { angle = 0, mob = "maniple", drilled = { "testudo", "wedge" } },
}

factory "portents" {}

--- Spawns a group out of sight. Hunters go for the king; the rest fight whoever is nearest.
---@param name string
---@param side string
---@param count number
---@param hunts boolean
function waves.send(name, side, count, hunts)
  local x, y = run.offstage(SIDES[side].angle + (math.random() - 0.5) * 3)
  world:spawn(name, x, y, { count = math.ceil(count), target = hunts and run.king() or nil })
end

--- Keeps each army up to strength.
---@param strength fun(minutes: number): number
---@return Step
function waves.reinforce(strength)
  local function top_up(side)
    return function()
      local wanted = strength(world.vars.seconds / 60)
      if world:count(side) >= wanted then return end
      local count, army = math.min(2 + wanted / 16, 48), SIDES[side]
      local is_drilled = count > 5 and math.random() < (side == "roman" and 0.6 or 0.25)
      local name = is_drilled and army.drilled[math.random(2)] or army.mob
      waves.send(name, side, name == "procession" and 9 or count, math.random() < 0.3)
    end
  end
  local pause = wait(function() return math.max(0.6 - world.vars.seconds / 1200, 0.12) end)
  return loop { top_up("trojan"), pause, top_up("roman"), pause }
end

--- From `start`, sends a group every so many seconds, larger by `growth` each minute.
---@param name string
---@param side string
---@param plan { start: number, every: number, growth: number }
---@return Steps
function waves.repeated(name, side, plan)
  return {
    wait(plan.start),
    loop {
      function() waves.send(name, side, plan.growth * world.vars.seconds / 60, math.random() < 0.6) end,
      wait(plan.every),
    },
  }
end

--- Sends a boss, and waits for its death.
---@param name string
---@return Steps
function waves.boss(name)
  return {
    function() world:spawn(name, run.offstage(math.random() < 0.5 and -1.2 or 1.9)) end,
    wait_until(function() return world:count(name) == 0 end),
  }
end

--- Spawns something at a distance from the king.
---@param name string
---@param distance number
---@return fun()
function waves.near_king(name, distance)
  return function()
    local x, y = camera.position()
    local angle = math.random() * 2 * math.pi
    world:spawn(name, x + math.cos(angle) * distance, y + math.sin(angle) * distance)
  end
end

function waves.win() run.finish(true) end

return waves
