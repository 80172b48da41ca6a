-- Ordinary Lua gives the right answer. Each loop is long enough to be compiled.

--- Fails unless every call gives `expected`.
local function always(t, expected, action)
  for lap = 1, 300 do
    t:equal(action(lap), expected, "lap " .. lap)
  end
end

test("a table made in a loop keeps its own fields", function(t)
  local opened, door = 0, { open = true }
  for lap = 1, 1000 do
    if door.open then opened = opened + 1 end
    if lap % 2 == 0 then
      door = { open = true }
    else
      door = { open = false }
    end
  end
  t:equal(opened, 500)
end)

test("an item is read before the list grows", function(t)
  local prices, total = { 0.5 }, 0
  for place = 1, 50000 do
    local price = prices[place]
    prices[place + 1] = 1.5
    total = total + price
  end
  t:equal(total, 74999)
end)

test("a sum is rounded before it goes to bit or string", function(t)
  local halves, huge = { 0.5, 1.5 }, { 2 ^ 53, 2 ^ 54 }
  local letters, bits = "", 0
  for lap = 1, 300 do
    letters = ("abcde"):sub(halves[1] + halves[lap % 2 + 1], 3)
    bits = bits + bit.band(huge[lap % 2 + 1] + 1, 1) - bit.band(huge[lap % 2 + 1], 1)
  end
  t:equal({ letters, bits }, { "abc", 0 })
end)

test("a huge place in a string reads nothing outside it", function(t)
  local starts, ends, total = { 2, 9 }, { -1, -2 ^ 31 }, 0
  for lap = 1, 300 do
    local which = math.floor(lap / 201) + 1
    total = total + #("abcdef"):sub(starts[which], ends[which])
  end
  t:equal(total, 1000)
end)

test("a list with holes has the same length once its loop is compiled", function(t)
  local function of_arguments(...) return #{ ... } end
  local function after_a_push(lap)
    local list = { lap, lap, nil, nil, nil, lap, nil, nil }
    list[#list + 1] = lap
    list[#list + 1] = lap
    return #list
  end
  local function after_a_new_key(lap)
    local list = { lap, nil, nil, nil, nil, nil, nil, lap }
    local before = #list
    list.name = lap
    return before * 10 + #list
  end
  for _, length in ipairs({
    function(lap) return of_arguments(lap, nil, lap, lap, nil, nil, lap) end,
    function(lap) return of_arguments(nil, nil, lap, nil, lap) end,
    after_a_push,
    after_a_new_key,
  }) do
    local first, total = length(0), 0
    for lap = 1, 300 do
      total = total + length(lap)
    end
    t:equal(total, 300 * first)
  end
end)

test("a fractional place in a list loses its fraction", function(t)
  always(t, { 1, 3, 4, 5 }, function()
    local list = { 1, 2, 3, 4, 5 }
    table.remove(list, #list / 2)
    return list
  end)
  always(t, { 2, 3, 3 }, function() return table.move({ 1, 2, 3 }, 2.9, 3.1, 1.5) end)
end)

test("a loop to NaN does not start", function(t)
  local limits, laps = { 0, 0 / 0 }, 0
  for lap = 1, 300 do
    for _ = 1, limits[lap > 200 and 2 or 1] do
      laps = laps + 1
    end
  end
  t:equal(laps, 0)
end)

test("a loop from -0 starts at 0", function(t)
  always(t, "0", function(lap)
    local reach = lap * 0
    for offset = -reach, reach do
      reach = offset
    end
    return tostring(reach)
  end)
end)

test("maths with no answer gives a number that is NaN", function(t)
  local zero = 0
  for _, name in ipairs({ "sin", "cos", "tan", "asin", "acos" }) do
    t:equal(tostring(math[name](1 / zero)), "nan", name)
  end
  t:equal(tostring((zero / zero) ^ 1.5), "nan")
  t:equal(tostring(math.atan2(zero / zero, 1)), "nan")
end)

test("min and max take as many arguments as unpack gives", function(t)
  local numbers = {}
  for place = 1, 7000 do
    numbers[place] = place * 37 % 7001
  end
  t:equal({ math.min(unpack(numbers)), math.max(unpack(numbers)) }, { 1, 7000 })
  t:equal(select("#", select(2, pcall(unpack, numbers))), 7000)
  numbers[3500] = 0 / 0
  t:equal(tostring(math.max(unpack(numbers))), "nan")
end)

test("the iterator of pairs answers as next does, whenever it is asked", function(t)
  local step, cursor = pairs({ a = 1, b = 2 })
  t:equal({ step(cursor) }, { "a", 1 })
  t:equal({ step(cursor) }, { "a", 1 })
  t:equal({ step(cursor, "a") }, { "b", 2 })
  t:equal(step(cursor, "b"), nil)
  local seen = {}
  for key in pairs({ x = 1, y = 2, z = 3 }) do
    table.insert(seen, key .. step(cursor, "a"))
  end
  t:equal(seen, { "xb", "yb", "zb" })
end)

test("a script's own error can be caught, whatever it says", function(t)
  for _, words in ipairs({ "stack overflow", "deck: table overflow", "not enough memory" }) do
    local function raise() error(words, 0) end
    t:equal({ pcall(error, words) }, { false, words })
    t:equal({ pcall(assert, false, words) }, { false, words })
    t:equal({ xpcall(raise, string.upper) }, { false, words:upper() })
    t:equal({ coroutine.resume(coroutine.create(raise)) }, { false, words })
    t:fails(coroutine.wrap(raise), words)
  end
end)

test("a hook's own error stops one entity, whatever it says", function(t)
  t:game([[entity "a" { on_update = function(self) assert(self.x > 0, "stack overflow") end }]])
  world:spawn("a", 0, 0)
  t:ticks(1)
  t:contains(t:errors(), 'game.lua:1: stack overflow (in on_update of "a", for a#0, which is stop')
end)

test("load makes a new function each time", function(t)
  local first, second = load("return x", "", "t", { x = 1 }), load("return x", "", "t", { x = 2 })
  t:equal({ first(), second() }, { 1, 2 })
end)
