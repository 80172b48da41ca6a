-- Calls from Lua, CALLS to a tick, in a world that stands still. peers/calls.lua does the same work.
local scene = require("scene")

local scenes = {}

local CALLS, n = 5000, scene.n

--- `call(entity, i)` returns a number, and the sum is printed so that the peer's can be compared.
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
      self.all, self.ticks = {}, 0
      for grunt in world:each("grunt") do
        self.all[#self.all + 1] = grunt
      end
    end,
    update = function(self)
      local all, sum = self.all, 0
      for i = self.ticks * CALLS, (self.ticks + 1) * CALLS - 1 do
        sum = sum + call(all[i % n + 1], i, all)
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
  return calling(function(grunt, i) return grunt:ray("enemy", 200, i) and 1 or 0 end)
end

function scenes.damage()
  return calling(function(grunt, i, all) return grunt:damage(1, all[(i * 7 + 1) % n + 1]) end)
end

function scenes.relation()
  return calling(
    function(grunt, i, all) return grunt:is_enemy(all[(i * 7 + 1) % n + 1]) and 1 or 0 end
  )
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
