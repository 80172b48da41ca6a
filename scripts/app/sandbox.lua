-- Plays one entity or factory against the game's player. The arena is a script like any other, so
-- reloading, rewinding and replays work as they do in `play`.
local definitions = require("defs.definitions")
local part = require("world.part")

local SCRIPT = [[
local RESPAWN_TICKS, GRID, ZOOM, DISTANCE = 60, 32, 2, 160

local function living(side)
  local found = {}
  for _, member in ipairs(side.members) do
    if member.alive then table.insert(found, member) end
  end
  return found
end

local function keep_alive(side, name, x, y)
  if living(side)[1] then return end
  side.wait = side.wait - 1
  if side.wait > 0 then return end
  local spawned = world:spawn(name, x, y)
  side.members, side.wait = type(spawned) == "table" and spawned or { spawned }, RESPAWN_TICKS
end

local function update(self)
  local player = living(self.player)[1]
  local x, y = player and player.x or 0, player and player.y or 0
  keep_alive(self.subject, SUBJECT, PLAYER and x + DISTANCE or 0, y)
  local subject = living(self.subject)[1]
  if PLAYER then
    keep_alive(self.player, PLAYER, subject and subject.x - DISTANCE or 0, subject and subject.y or 0)
  end
  local watched = living(self.player)[1] or not PLAYER and subject
  if watched then camera.move_to(watched.x, watched.y) end
end

local function draw_grid()
  local left, top, right, bottom = camera.bounds()
  for x = left - left % GRID, right, GRID do draw.line(x, top, x, bottom, 0xffffff, 0.06, 1) end
  for y = top - top % GRID, bottom, GRID do draw.line(left, y, right, y, 0xffffff, 0.06, 1) end
end

local function describe(side, name)
  local members = living(side)
  local first = members[1]
  if not first then return name .. ": dead" end
  if members[2] then return name .. ": " .. #members .. " alive" end
  local health = first.max_health < math.huge
    and (": %.0f of %.0f"):format(first.health, first.max_health)
  return name .. (health or "") .. (type(first.phase) == "string" and ", " .. first.phase or "")
end

state(ARENA, {
  simulates = true,
  vars = { player = { members = {}, wait = 0 }, subject = { members = {}, wait = 0 } },
  enter = function(self)
    camera.set_zoom(ZOOM)
    if PLAYER then keep_alive(self.player, PLAYER, 0, 0) end
    update(self)
  end,
  update = update,
  draw_ground = draw_grid,
  draw = function(self)
    draw.text(describe(self.subject, SUBJECT), 16, 16, { size = 20, shadow = true })
    if PLAYER then draw.text(describe(self.player, PLAYER), 16, 44, { size = 20, shadow = true }) end
  end,
})
]]

---@param session Session
return part(function(session)
  local arena = require("app.arena")(session)
  local play = require("app.play")(session)

  ---@param given Options
  ---@return integer status
  return function(given)
    local defs = arena.open(given)
    if not defs then return 1 end
    local player = defs.game.player
    local names = ("local ARENA, SUBJECT, PLAYER = %q, %q, %s\n"):format(
      definitions.ARENA,
      given.words[2],
      player and ("%q"):format(player) or "nil"
    )
    given.state = definitions.ARENA
    given.adapt = function(files) return arena.added_to(files, names .. SCRIPT) end
    return play(given)
  end
end)
