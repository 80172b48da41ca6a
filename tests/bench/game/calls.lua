-- Calls from Lua, CALLS to a tick, in a world that stands still. peers/calls.lua does the same work.
local scene = require("scene")

local scenes = {}

local CALLS, n = 5000, scene.n

--- `call(entity, partner, i)` returns a number, and the sum is printed so that the peer's can be compared.
local function calling(call, fields)
  entity "rival" { tags = { "grunt" }, faction = "crown", timers = { beat = {} } }
  local chosen = scene.horde_of(
    fields or { timers = { beat = {} } },
    { shots = 0, is_free = true, kind = function(i) return i % 2 == 0 and "walker" or "rival" end }
  )
  local populate = chosen.enter
  return {
    is_still = true,
    enter = function(self)
      populate()
      local all = {}
      for grunt in world:each("grunt") do
        all[#all + 1] = grunt
      end
      self.callers, self.partners, self.ticks = {}, {}, 0
      for i = 1, n + CALLS do
        self.callers[i], self.partners[i] = all[(i - 1) % n + 1], all[i * 7 % n + 1]
      end
    end,
    update = function(self)
      local callers, partners, first, sum = self.callers, self.partners, self.ticks * CALLS % n, 0
      for i = first + 1, first + CALLS do
        sum = sum + call(callers[i], partners[i], i)
      end
      if self.ticks == 0 then print("sum=" .. sum) end
      self.ticks = self.ticks + 1
    end,
  }
end

function scenes.spawn()
  return calling(function(grunt)
    world:spawn("walker", grunt.x, grunt.y):kill()
    return 1
  end)
end

function scenes.nearest()
  return calling(function(grunt) return grunt:nearest("enemy", 100) and 1 or 0 end)
end

function scenes.near()
  return calling(function(grunt)
    local count = 0
    for _ in grunt:near("enemy", 60) do
      count = count + 1
    end
    return count
  end)
end

function scenes.ray()
  return calling(function(grunt, _, i) return grunt:ray("enemy", 200, i) and 1 or 0 end)
end

function scenes.damage()
  return calling(function(grunt, partner) return grunt:damage(1, partner) end)
end

function scenes.relation()
  return calling(function(grunt, partner) return grunt:is_enemy(partner) and 1 or 0 end)
end

function scenes.status()
  status "slow" { duration = 2, scale = { speed = 0.5 } }
  return calling(function(grunt)
    grunt:apply("slow")
    local speed = grunt.speed
    grunt:cure("slow")
    return speed
  end)
end

function scenes.timer()
  return calling(function(grunt)
    grunt:start_timer("beat", 1)
    return 1
  end)
end

return scenes
