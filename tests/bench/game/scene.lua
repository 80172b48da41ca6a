-- What the scenes share: their size, and the horde's starting places.
local scene = { n = tonumber(args[2] or 100000) }
scene.side = math.sqrt(scene.n) * 16
scene.centre = scene.side / 2

-- The same stream as the peers'.
function scene.random()
  local stream = tonumber(args[3] or 1)
  return function()
    stream = stream * 48271 % 2147483647
    return stream / 2147483647
  end
end

--- Spawns the horde and its shots. `place` may move a point, and `kind` names the i-th enemy.
function scene.populate(options)
  local random, side, beacons = scene.random(), scene.side, {}
  local place = options.place or function(x, y) return x, y end
  for group = 1, options.groups or 1 do
    beacons[group] = world:spawn("beacon", place(scene.centre, scene.centre, group))
  end
  for i = 1, scene.n do
    local x, group = random() * side, i % #beacons + 1
    local grunt =
      world:spawn(options.kind and options.kind(i) or "walker", place(x, random() * side, group))
    if not options.is_free then grunt.target = beacons[group] end
    if options.each then options.each(grunt, i) end
  end
  for i = 1, options.shots or math.floor(scene.n / 10) do
    local x = random() * side
    local y = random() * side
    local angle = random() * 2 * math.pi
    x, y = place(x, y, i % #beacons + 1)
    world:spawn("shot", x, y, { vx = math.cos(angle) * 300, vy = math.sin(angle) * 300 })
  end
end

--- The horde, of an entity with these fields.
function scene.horde_of(fields, options)
  fields.tags = { "grunt" }
  entity("walker", fields)
  return { enter = function() scene.populate(options or {}) end }
end

return scene
