-- Scenes about finding ways. After N and the seed come the map's side and the rooms' pitch, in tiles.
local rooms = require("rooms")
local scene = require("scene")

local scenes = {}

local SIDE, PITCH, TILE = tonumber(args[4] or 1024), tonumber(args[5] or 16), rooms.TILE
local is_wall = rooms.layout(SIDE, PITCH)

local function build()
  map.create { columns = SIDE, rows = SIDE, tile_size = TILE, tiles = { rock = { solid = true } } }
  for row = 0, SIDE - 1 do
    for column = 0, SIDE - 1 do
      if is_wall(column, row) then map.set_tile(column, row, "rock") end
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
    local is_coming = not self.block
    self.block = self.block or { random_floor() }
    map.set_tile(self.block[1], self.block[2], is_coming and "rock" or nil)
    self.block = is_coming and self.block or nil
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
