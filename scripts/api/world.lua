-- The entities, as a whole. Call these with a colon: `world:spawn(...)`.
local C = require("native")
local check = require("util.check")
local part = require("world.part")
local text = require("util.text")

local number = check.number

---@param session Session
return part(function(session)
  local factories = require("kit.factories")(session)
  local handles = require("world.handles")(session)
  local queries = require("world.queries")(session)

  ---@class World
  ---@field tick integer Ticks that the world has been stepped.
  ---@field vars table<string, any> The data that `game { vars = ... }` declares.
  local world = {}

  ---@param self any
  local function check_call(self)
    if type(self) ~= "table" then
      check.fail("call world's functions with a colon, as in world:spawn(...)")
    end
    session:check_loaded()
    session:catch_up()
  end

  --- Spawns an entity and returns it, or nil if the world is full. For a factory it returns the list
  --- of what it spawned, and `overrides` may give a `count` or a `budget`.
  ---@param name string
  ---@param x number?
  ---@param y number?
  ---@param overrides table<string, any>? fields to set, before `on_spawn` runs
  ---@return any
  function world:spawn(name, x, y, overrides)
    check_call(self)
    session:check_thawed()
    return (factories.spawn(name, x or 0, y or 0, -1, overrides))
  end

  --- How many are alive of an entity or a tag, or with no name, of everything.
  ---@param name string?
  ---@return integer
  function world:count(name)
    check_call(self)
    return (queries.count(name))
  end

  --- Loops over them. What is spawned during the loop is left out, and so is what dies before its turn.
  ---@param name string?
  ---@return fun(): Entity?
  function world:each(name)
    check_call(self)
    return queries.each_named(name)
  end

  --- One of them, or nil if none is alive.
  ---@param name string
  ---@return Entity?
  function world:first(name)
    check_call(self)
    return (handles.optional(queries.first(name) or -1))
  end

  --- Loops over every entity whose circle overlaps this one, projectiles too.
  ---@param x number
  ---@param y number
  ---@param range number
  ---@return fun(): Entity?
  function world:within(x, y, range)
    check_call(self)
    queries.circle(number(x, "x"), number(y, "y"), number(range, "the range", 0, math.huge))
    return queries.each()
  end

  --- The same for a rectangle, given by its top left corner and its size.
  ---@param x number
  ---@param y number
  ---@param width number
  ---@param height number
  ---@return fun(): Entity?
  function world:in_rectangle(x, y, width, height)
    check_call(self)
    queries.box(
      number(x, "x"),
      number(y, "y"),
      number(width, "the width", 0),
      number(height, "the height", 0)
    )
    return queries.each()
  end

  --- The same for a cone that points along `angle` and is `arc` radians wide.
  ---@param x number
  ---@param y number
  ---@param range number
  ---@param angle number
  ---@param arc number
  ---@return fun(): Entity?
  function world:in_cone(x, y, range, angle, arc)
    check_call(self)
    queries.cone(
      number(x, "x"),
      number(y, "y"),
      number(range, "the range", 0, math.huge),
      number(angle, "the angle"),
      number(arc, "the arc", 0)
    )
    return queries.each()
  end

  ---@param x any
  ---@param y any
  ---@param to_x any
  ---@param to_y any
  ---@param width any
  local function ask_along(x, y, to_x, to_y, width)
    queries.ray(
      number(x, "x"),
      number(y, "y"),
      number(to_x, "the far x") - x,
      number(to_y, "the far y") - y,
      number(width or 0, "the width", 0)
    )
  end

  --- The same for a line between two points, through walls.
  ---@param x number
  ---@param y number
  ---@param to_x number
  ---@param to_y number
  ---@param width number?
  ---@return fun(): Entity?
  function world:along(x, y, to_x, to_y, width)
    check_call(self)
    ask_along(x, y, to_x, to_y, width)
    return queries.each()
  end

  --- The first wall between two points and where the line meets it, or nil if the way is clear.
  ---@param x number
  ---@param y number
  ---@param to_x number
  ---@param to_y number
  ---@return Entity? wall
  ---@return number? x
  ---@return number? y
  function world:wall_between(x, y, to_x, to_y)
    check_call(self)
    ask_along(x, y, to_x, to_y)
    local wall, ray = queries.stop_at_wall(-1), queries.current
    if wall >= 0 then return handles.get(wall), ray.x + ray.dx, ray.y + ray.dy end
  end

  --- A short way round the walls for a body of this radius, or of none: its points, with both ends, and its
  --- length. Nil if there is no way.
  ---@param x number
  ---@param y number
  ---@param to_x number
  ---@param to_y number
  ---@param radius number?
  ---@return { x: number, y: number }[]? points
  ---@return number? length
  function world:path(x, y, to_x, to_y, radius)
    check_call(self)
    x, y = number(x, "x"), number(y, "y")
    to_x, to_y = number(to_x, "the far x"), number(to_y, "the far y")
    local count =
      C.paths_find(session.world, x, y, to_x, to_y, number(radius or 0, "the radius", 0, 1e5))
    if count == 0 then return nil end
    local found, points, length = C.paths_points(session.world), {}, 0
    for position = 1, count do
      local point, last = found[position - 1], found[math.max(position - 2, 0)]
      local dx, dy = point.x - last.x, point.y - last.y
      points[position], length = { x = point.x, y = point.y }, length + math.sqrt(dx * dx + dy * dy)
    end
    return points, length
  end

  return setmetatable(world, {
    __index = function(_, key)
      if key == "tick" or key == "vars" then session:check_loaded() end
      if key == "tick" then return session.world.tick end
      if key == "vars" then return session.vars end
      check.fail("world has no %s%s", text.describe(key), text.suggestion(key, world))
    end,
  })
end)
