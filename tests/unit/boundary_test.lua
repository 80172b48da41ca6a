-- What the FFI lets Lua do to the simulation.
local C = require("native")
local declarations = require("native.declarations")
local ffi = require("ffi")
local folder = require("files.folder")
local run = require("history.run")(session)

local W = session.world
local GAME = [[
weapon "club" { damage = 1 }
entity "ogre" { speed = 7, weapon = "club" }
state "s" { enter = function() world:spawn("ogre", 3, 4) end }]]

local files = folder.with_sources(folder.empty(), { ["game.lua"] = GAME })
assert(not run.start({ name = "g", files = files, args = {}, seed = 1, stored = {} }))

---@param code string
---@param expected string
local function refuses(code, expected)
  local succeeded, problem = pcall(assert(load("local W, C = ... " .. code)), W, C)
  assert(not succeeded, code .. " was allowed")
  assert(tostring(problem):find(expected, 1, true), problem)
end

test("Lua reads what C holds", function()
  assert(W.entities.count == 1 and W.weapon_pool.count == 1)
  assert(W.position[0].x == 3 and W.position[0].y == 4)
  assert(W.rows[W.row[0]].value[C.TRAIT_speed] == 7)
  C.world_end_tick(W)
  assert(W.tick == 1)
end)

test("Lua cannot name a private member or function", function()
  for path in ("random health definitions tree entities.used rows[0].scale"):gmatch("%S+") do
    refuses("return W." .. path, "has no member named")
  end
  refuses("return C.pool_release", "missing declaration")
end)

test("Lua cannot write what it may only read", function()
  for _, path in ipairs({
    "tick",
    "event_count",
    "entities",
    "entities.count",
    "entities.generation[0]",
    "position",
    "position[0]",
    "position[0].x",
    "flags[0]",
    "owner[0].slot",
    "rows[0].value[0]",
    "own_traits[0].words[0]",
    "traits_ever_owned.words[0]",
    "weapons[0].type",
    "velocity",
  }) do
    refuses(("W.%s = W.%s"):format(path, path), "attempt to write to constant location")
  end
end)

test("a loop that is hot enough to compile cannot write it either", function()
  refuses("for turn = 1, 1000 do if turn > 900 then W.position[0].x = 9 end end", "constant")
  assert(W.position[0].x == 3)
end)

test("C sees what Lua writes to the members that are its own", function()
  W.velocity[0].y, W.angle[0] = 5, 0.5
  assert(C.entity_live(W, 0, C.LIVE_vy) == 5 and C.entity_live(W, 0, C.LIVE_angle) == 0.5)
end)

test("a second world is apart from the first", function()
  ---@type any
  local other = ffi.new("World")
  C.world_remake(other, 8)
  C.world_end_tick(other)
  C.world_end_tick(other)
  assert(other.tick == 2 and other.entities.count == 0 and W.tick == 1)
  C.world_free(other)
end)

-- The compiler checks a declaration only against one of the same name.
test("every function that is declared for Lua exists", function()
  local count = 0
  for name in declarations:gmatch("([%w_]+)%([%w ]*World %*") do
    assert(C[name])
    count = count + 1
  end
  assert(count > 50)
end)
