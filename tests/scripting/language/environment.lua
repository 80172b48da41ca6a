-- The Lua that games get, and the stack of states.

test("pairs and next go in one order, whatever the order of insertion", function(t)
  t:game([[entity "a" {}]])
  local first, second = world:spawn("a", 0, 0), world:spawn("a", 0, 0)
  local expected = { -1, 0.5, 3, "B", "a", "b", false, true, first, second }
  for _ = 1, 20 do
    local keys, map, by_pairs, by_next = { unpack(expected) }, {}, {}, {}
    while #keys > 0 do
      map[table.remove(keys, math.random(#keys))] = 1
    end
    for key in pairs(map) do
      table.insert(by_pairs, key)
    end
    for key in next, map do
      table.insert(by_next, key)
      map[key] = nil
    end
    t:equal({ by_pairs, by_next }, { expected, expected })
  end
end)

test("a length is right after the table was changed through another reference", function(t)
  local stack = { entries = { 1, 2 } }
  local function pop() stack.entries[#stack.entries] = nil end
  local function push() table.insert(stack.entries, true) end
  local function popper(kept)
    return function()
      while #stack.entries > math.max(kept, 1) do
        table.remove(stack.entries)
      end
    end
  end
  for _ = 1, 2000 do
    push()
    popper(#stack.entries - 1)()
    t:equal(#stack.entries, 2)
  end
  for _ = 1, 2000 do
    local entries = stack.entries
    local before = #entries
    push()
    local pushed = #entries
    pop()
    assert(before == 2 and pushed == 3 and #entries == 2)
  end
  t:fails(function() return #stack.missing end, "attempt to get length of field 'missing'")
  t:fails(function() table.insert(nil, 1) end, "bad argument #1 to 'insert'")
end)

test("a script has no way to the disk, the FFI or the runtime", function(t)
  for source, message in pairs({
    ["io.open('x')"] = 'games have no "io"',
    ["os.remove('x')"] = 'games have no "os"',
    ["debug.getregistry()"] = 'games have no "debug"',
    ["dofile('x')"] = 'games have no "dofile"',
    ["getfenv(print)"] = 'games have no "getfenv"',
    ["newproxy(true)"] = 'games have no "newproxy"',
    ["require('ffi')"] = "module",
    ["require('native')"] = "module",
    ["require('../other')"] = "module",
    ["load('return io')()"] = 'games have no "io"',
    ["assert(load(string.dump(function() end)))"] = "this is bytecode",
    ["getmetatable('').__index = {}"] = "attempt to index",
    ["world.spawn = print"] = "cannot be set",
  }) do
    t:fails(function() t:game(source) end, message)
  end
end)

test("a global that is first set during play is an error", function(t)
  t:game([[state "s" { update = function() cout = 1 end }]], "s")
  t:ticks(1)
  t:contains(t:errors(), 'game.lua:1: "cout" is not declared')
end)

test("states enter and leave in order, and the world goes with its owner", function(t)
  t:game(
    [[
    game { start = "menu", vars = { score = 0 } }
    entity "a" { on_death = function() error("it must leave quietly") end }
    local function log(word) storage.set("log", storage.get("log", "") .. word) end
    for name, simulates in pairs({ menu = false, game = true, pause = false }) do
      state(name) { simulates = simulates, enter = function() log(" +" .. name) end,
                    leave = function() log(" -" .. name) end }
    end]],
    "menu"
  )
  states.push("game")
  t:ticks(2)
  local a = world:spawn("a", 0, 0)
  world.vars.score = 5
  states.push("pause")
  t:ticks(5)
  t:equal({ world.tick, a.alive, states.depth() }, { 2, true, 3 })
  states.reset("game")
  t:ticks(1)
  t:equal({ a.alive, world.vars.score, states.depth() }, { false, 0, 2 })
  t:equal(storage.get("log"), " +menu +game +pause -pause -game +game")
  states.pop()
  t:fails(states.pop, "the first state cannot be popped")
end)
