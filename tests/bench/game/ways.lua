-- Scenes about finding ways. After N and the seed come the map's side and the rooms' pitch, in tiles.
local rooms = require("rooms")
local scene = require("scene")

local scenes = {}

local SIDE, PITCH, TILE = tonumber(args[4] or 1024), tonumber(args[5] or 16), rooms.TILE
local is_wall = rooms.layout(SIDE, PITCH)

entity "block" { solid = true }
local function build()
  for line = 0, SIDE - 1 do
    for _, upright in ipairs((line % PITCH == 0 or line == SIDE - 1) and { true, false } or {}) do
      local start
      for along = 0, SIDE do
        local solid = along < SIDE and is_wall(upright and line or along, upright and along or line)
        if start and not solid then
          local a, b = (start + along) / 2 * TILE, (line + 0.5) * TILE
          world:spawn("block", upright and b or a, upright and a or b, {
            width = upright and TILE or (along - start) * TILE,
            height = upright and (along - start) * TILE or TILE,
          })
        end
        start = solid and (start or along) or nil
      end
    end
  end
end

local function centre_of(column, row) return (column + 0.5) * TILE, (row + 0.5) * TILE end

local function random_floor()
  local column, row
  repeat
    column, row = math.random(SIDE) - 1, math.random(SIDE) - 1
  until not is_wall(column, row)
  return column, row
end

local function chase(each_tick)
  entity "walker" { tags = { "grunt" }, move = "chase", radius = rooms.RADIUS }
  entity "runner" { radius = rooms.RADIUS, speed = 90, flow_goal = true }
  return {
    enter = function(self)
      build()
      local x, y = centre_of(SIDE / 2 + 3, SIDE / 2 + 3)
      self.runner = world:spawn("runner", x, y)
      self.runner:follow((world:path(x, y, 3 * TILE, 3 * TILE, rooms.RADIUS)))
      for _ = 1, scene.n do
        world:spawn("walker", centre_of(random_floor())).target = self.runner
      end
    end,
    update = each_tick,
  }
end

function scenes.rooms() return chase() end

-- On each tick a block comes or goes, each time somewhere else.
function scenes.changing_rooms()
  return chase(function(self)
    if self.block then
      self.block:remove()
      self.block = nil
    else
      local x, y = centre_of(random_floor())
      self.block = world:spawn("block", x, y, { width = TILE, height = TILE })
    end
  end)
end

function scenes.path()
  local total = 0
  return {
    is_still = true,
    enter = build,
    update = function(self)
      self.number = (self.number or 0) + 1
      local column, row, to_column, to_row = rooms.ends(SIDE, self.number)
      local x, y = centre_of(column, row)
      local to_x, to_y = centre_of(to_column, to_row)
      total = total + select(2, world:path(x, y, to_x, to_y, rooms.RADIUS))
      if self.number == 24 then print("sum=" .. total) end
    end,
  }
end

return scenes
