-- `require` in a game's tests.
local harness = require("tests.e2e.harness")
local contains, equal, test = harness.contains, harness.equal, harness.test

local function run(files)
  files["lib/stats.lua"] = [[
    local stats = { bat = { speed = 10 } }
    function stats.spawn() return world:spawn("bat", 0, 0) end
    function stats.speed() return stats.bat.speed end
    return stats]]
  files["game.lua"] = [[
    local stats = require("lib.stats")
    entity "bat" { on_spawn = function(self) self.speed = stats.bat.speed end }]]
  return harness.run({ "test", harness.folder(files), "--threads", 1 })
end

test("a module from the top of a file is the running game's, and new in each test", function()
  local result = run({
    ["tests/a.lua"] = [[
      local stats = require("lib.stats")
      local bat, speed, kept = stats.bat, stats.speed, { [stats.bat] = stats }
      local function check(t, expected)
        assert(rawequal(stats, require("lib/stats")) and kept[bat] == stats)
        for _ = 1, 500 do t:equal(speed(), expected) end
        t:equal(stats.spawn().speed, expected)
      end
      assert(speed() == 10)
      for round = 1, 2 do
        test("a change " .. round, function(t)
          check(t, 10)
          bat.speed = 20
          check(t, 20)
        end)
      end
      test("a start, a reload, a rewind and a replay", function(t)
        bat.speed = 20
        t:start()
        check(t, 10)
        t:record()
        t:ticks(5)
        t:edit("lib/stats.lua", "10", "30")
        assert(t:reload())
        t:ticks(5)
        local recording = t:recording()
        check(t, 30)
        t:rewind(8)
        assert(stats == require("lib.stats"))
        t:equal(t:replay(recording), nil)
        check(t, 30)
      end)
      test("another game", function(t)
        t:game("")
        t:equal(speed(), 10)
      end)
      test("afterwards", function(t) check(t, 10) end)]],
  })
  equal(result.errors, "")
  contains(result.output, "5 passed, 0 failed")
end)

test("a module in tests/ runs once for a file, and follows the game too", function()
  local result = run({
    ["tests/help/init.lua"] = 'print("ran") return { stats = require("lib.stats") }',
    ["tests/top.lua"] = [[
      local help = require("tests.help")
      assert(help == require("tests/help/init"))
      test("same", function() assert(require("tests.help") == help) end)
      test("game's", function() assert(help.stats == require("lib.stats")) end)]],
    ["tests/within.lua"] = [[
      for n = 1, 2 do
        test("game's " .. n, function() assert(require("tests.help").stats == require("lib.stats")) end)
      end]],
  })
  contains(result.output, "4 passed, 0 failed")
  equal(select(2, result.output:gsub("ran\n", "")), 3, "runs, one of them as a file of tests")
end)

test("a require that fails gives the file and line", function()
  local result = run({
    ["tests/a.lua"] = '\nlocal stats = require("lib.stat")',
    ["tests/b.lua"] = '\n\nlocal help = require("tests.helq")',
    ["tests/c.lua"] = 'local d = require("tests.d")',
    ["tests/d.lua"] = '\nlocal c = require("tests.c")',
    ["tests/e.lua"] = 'local help = require("tests.help")',
    ["tests/help.lua"] = "\nlocal = 1",
  })
  contains(result.errors, 'tests/a.lua:2: there is no module "lib.stat"; did you mean "lib.stats"?')
  contains(
    result.errors,
    'tests/b.lua:3: there is no module "tests.helq"; did you mean "tests.help"'
  )
  contains(result.errors, "tests/d.lua:2: tests/c.lua and this file require each other")
  equal(select(2, result.errors:gsub("tests/help.lua:2: ", "")), 2, "syntax errors")
  contains(result.output, "0 passed, 6 failed")
end)

harness.finish()
