-- What an edit does to the data that play has made, by a reload and by a resume.
local carrying = require("tests.state.carrying")

local function start(t, source)
  t:game("game { vars = { held = false } }\n" .. source, "s")
  t:ticks(1)
end

--- Each is given the function that makes an edit and carries the state over it.
local function test_both(name, body)
  test(name .. ", by a reload", function(t)
    body(t, function(old, new) carrying.edit(t, old, new) end)
  end)
  test(name .. ", by a resume", function(t)
    body(t, function(old, new)
      carrying.resume(t, function() t:edit("game.lua", old, new) end)
    end)
  end)
end

test_both("old objects and closures get the edited code", function(t, edit)
  start(
    t,
    [[
    local BONUS = 100
    local Item = {} Item.__index = Item
    function Item:price() return self.level end
    local function offer(base)
      return function() return base + 1 end
    end
    state "s" { enter = function() world.vars.held = { setmetatable({ level = 3 }, Item), offer(5) } end }]]
  )
  edit("return self.level", "return self.level * 2")
  edit("return function()", "local unused = function() return 'other' end\n return function()")
  edit("base + 1", "base + 1 + BONUS")
  edit("local function offer(base)", "local function renamed(base)")
  t:equal({ world.vars.held[1]:price(), world.vars.held[2]() }, { 6, 106 })
  t:equal(t:notes(), {})
end)

test_both("what is gone is reported once by name, and the rest is kept", function(t, edit)
  start(
    t,
    [[
    local ITEMS = { sword = {}, bow = { range = 9 } }
    local Gem = {}
    state "s" { enter = function()
      world.vars.held = { bag = { ITEMS.sword, ITEMS.bow }, counts = { [ITEMS.sword or 1] = 1, gold = 2 },
        gem = setmetatable({ level = 3 }, Gem) }
    end }]]
  )
  edit("sword = {}, ", "")
  t:equal(t:notes(), { "game.lua: ITEMS.sword is gone, so the game's state has lost it" })
  edit("local Gem = {}", "local Jewel = {} Gem = nil")
  t:contains(t:notes(), "game.lua: Gem is gone")
  edit("", " ")
  t:equal(t:notes(), {})
  t:equal(world.vars.held, { bag = { { range = 9 } }, counts = { gold = 2 }, gem = { level = 3 } })
end)

test_both("a closure that now needs a local which it never kept is reported", function(t, edit)
  start(
    t,
    [[
    local function offer(base, extra) return function() return base end end
    state "s" { enter = function() world.vars.held = { call = offer(1, 2), n = 1 } end }]]
  )
  edit("return base", "return base + extra")
  t:contains(t:notes(), 'game.lua: offer\'s inner function 1 now uses "extra"')
  t:equal({ world.vars.held.n, world.vars.held.call() }, { 1 })
end)

test_both("a constant keeps its name when no function uses it any more", function(t, edit)
  start(
    t,
    [[
    local SWORD = { damage = 5 }
    state "s" { enter = function() world.vars.held = SWORD end }
    return tostring(1)]]
  )
  edit("world.vars.held = SWORD", "")
  edit("5", "6")
  t:equal(world.vars.held, { damage = 6 })
end)

test_both("a constant is named by its owner, not by what starts with it", function(t, edit)
  start(
    t,
    [[
    ITEMS = { sword = { "sword" }, axe = { "axe" } }
    local hero = { item = ITEMS.sword }
    local FIRST = hero.item
    state "s" { enter = function() world.vars.held = FIRST end }]]
  )
  edit("item = ITEMS.sword", "item = ITEMS.axe")
  t:equal(world.vars.held, { "sword" })
end)

local SWORD, BOW, AXE =
  '{ name = "sword", cost = 1, sold = true }',
  '{ name = "bow", cost = 2, sold = true }',
  '{ name = "axe", cost = 3, sold = true }'
local LIST = table.concat({ SWORD, BOW, AXE }, ", ")
local DEAR_BOW = BOW:gsub("2", "20")

for change, case in pairs({
  reordered = { { AXE, SWORD, BOW }, "sword1 bow2 axe3" },
  ["added to"] = { { '{ name = "club" }', SWORD, BOW, AXE }, "sword1 bow2 axe3" },
  ["reordered and edited"] = { { DEAR_BOW, AXE, SWORD }, "sword1 bow20 axe3" },
  ["cut and edited"] = { { DEAR_BOW, AXE }, "bow20 axe3" },
  ["cut, with a number moved"] = { { (BOW:gsub("2", "1")), AXE }, "bow1 axe3" },
  ["cut in the middle"] = { { SWORD, AXE }, "sword1 axe3" },
  ["rewritten in place"] = { { SWORD, '{ name = "sling", cost = 9 }', AXE }, "sword1 sling9 axe3" },
}) do
  test_both("items are found again in a list that is " .. change, function(t, edit)
    start(
      t,
      ([[
      local ITEMS = { %s }
      state "s" { enter = function() world.vars.held = { unpack(ITEMS) } end }]]):format(LIST)
    )
    local hash = t:hash()
    edit(LIST, table.concat(case[1], ", "))
    local shown = {}
    for position, item in ipairs(world.vars.held) do
      shown[position] = item.name .. item.cost
    end
    t:equal(table.concat(shown, " "), case[2])
    t:equal(#t:notes(), 3 - #shown)
    if change == "reordered" then t:equal(t:hash(), hash) end
  end)
end

test_both("what play appended to a list follows what the files now put there", function(t, edit)
  start(
    t,
    [[
    local listeners = { function() return "a" end }
    state "s" {
      enter = function() table.insert(listeners, function() return "p" end) end,
      update = function()
        world.vars.held = ""
        for _, listen in ipairs(listeners) do world.vars.held = world.vars.held .. listen() end
      end }]]
  )
  edit('"a" end', '"a" end, function() return "n" end')
  t:ticks(1)
  t:equal(world.vars.held, "anp")
end)

test_both(
  "a closure is dropped, not guessed, when its code cannot be told from new code",
  function(t, edit)
    start(
      t,
      [[state "s" { enter = function() world.vars.held = { function() return "one" end } end }]]
    )
    edit('function() return "one"', 'function() return "zero" end, function() return "ONE"')
    t:equal(world.vars.held, {})
    t:contains(t:notes(), "inner function 1 is gone")
  end
)

test_both(
  "what play added to a set outlasts the set that the files made for their own",
  function(t, edit)
    start(
      t,
      [[
    local sets = {}
    local function on(name, listener) sets[name] = sets[name] or {} sets[name][listener] = true end
    on("hit", function() return "a" end)
    state "s" { enter = function() world.vars.held = sets on("hit", math.floor) end }]]
    )
    edit('on("hit", function() return "a" end)', "")
    t:equal(
      { next(world.vars.held.hit)(1.5), next(world.vars.held.hit, (next(world.vars.held.hit))) },
      { 1 }
    )
  end
)

test_both("tuning an item leaves its list as play had it", function(t, edit)
  start(
    t,
    [[
    local deck = { { name = "a", cost = 1 }, { name = "b", cost = 2 } }
    state "s" { enter = function() world.vars.held = { table.remove(deck, 1), deck } end }]]
  )
  edit("cost = 2", "cost = 9")
  t:equal(world.vars.held, { { name = "a", cost = 1 }, { { name = "b", cost = 9 } } })
end)

local COUNTING = [[
  local score, cache = 0, nil
  local stats = { kills = 0, speed = 1 }
  local deck = { "a", "b", "c" }
  state "s" { update = function()
    if not cache then table.remove(deck, 1) end
    score, stats.kills, cache = score + 1, stats.kills + 1, cache or {}
    world.vars.held = { score, stats.kills, stats.speed, table.concat(deck) }
  end }]]

test(
  "a reload keeps what play changed, unless its starting value is edited, and says which",
  function(t)
    start(t, COUNTING)
    local toast = carrying.edit(t, "speed = 1", "speed = 5")
    t:contains(toast, "kept game.lua: cache, deck, score, stats.kills")
    t:ticks(1)
    t:equal(world.vars.held, { 2, 2, 5, "bc" })
    t:contains(carrying.edit(t, "= 0, nil", "= 50, nil"), "reset game.lua: score\n")
    t:contains(carrying.edit(t, "kills = 0", "kills = 70"), "reset game.lua: stats.kills\n")
    t:contains(carrying.edit(t, '"a"', '"z", "a"'), "reset game.lua: deck\n")
    t:ticks(1)
    t:equal(world.vars.held, { 51, 71, 5, "zabc" })
  end
)

test("a resume keeps what play changed, whatever it now starts as", function(t)
  start(t, COUNTING)
  carrying.resume(t, function()
    t:edit("game.lua", "= 0, nil", "= 50, nil")
    t:edit("game.lua", "kills = 0, speed = 1", "kills = 70, speed = 5")
    t:edit("game.lua", '"a"', '"z", "a"')
  end)
  t:ticks(1)
  t:equal(world.vars.held, { 2, 2, 5, "bc" })
end)

test("a rewind to before an edit takes the files' data back, under the edit", function(t)
  start(t, COUNTING)
  t:record()
  t:ticks(5)
  carrying.edit(t, "speed = 1", "speed = 5")
  t:ticks(5)
  t:rewind(8)
  t:ticks(1)
  t:equal(world.vars.held, { 4, 4, 5, "bc" })
  t:equal(t:replay(t:recording()), nil)
end)
