-- `pairs`, `next` and `#` depend on a table's keys, and never on how it is laid out.

local function keys_by(iterator, state)
  local keys = {}
  for key in iterator, state do
    keys[#keys + 1] = key
  end
  return keys
end

local function check_same(t, actual, expected)
  t:equal(#actual, #expected)
  for position, key in ipairs(expected) do
    assert(rawequal(actual[position], key), position)
  end
end

test("keys that are objects come as they were added, through any mix of changes", function(t)
  local pool, set, model = {}, {}, {}
  for number = 1, 60 do
    pool[number] = number % 3 == 0 and function() return number end or {}
  end
  for round = 1, 20000 do
    local key, is_adding = pool[math.random(#pool)], math.random() < 0.6
    local was_there = set[key] ~= nil
    if round % 5 == 0 then
      rawset(set, key, is_adding and round or nil)
    else
      set[key] = is_adding and round or nil
    end
    for position = 1, was_there and not is_adding and #model or 0 do
      if model[position] == key then table.remove(model, position) end
    end
    if is_adding and not was_there then table.insert(model, key) end
    if round % 200 == 0 then
      check_same(t, keys_by(pairs(set)), model)
      check_same(t, keys_by(next, set), model)
    end
  end
end)

for kind, make in pairs({
  numbers = function(number) return number end,
  strings = function(number) return "key " .. number end,
  tables = function() return {} end,
}) do
  test("next gives the first of the " .. kind .. " while a set is drained and refilled", function()
    local pool, set = {}, {}
    for number = 1, 400 do
      pool[number] = make(number)
      set[pool[number]] = true
    end
    for _ = 1, 3000 do
      local first = next(set)
      assert(rawequal(first, keys_by(pairs(set))[1]))
      if first then set[first] = nil end
      for _ = 1, math.random(40) == 1 and math.random(70) or 0 do
        set[pool[math.random(#pool)]] = true
      end
    end
  end)
end

test("next goes on from a key that has just been removed", function(t)
  local set, seen = { 1, a = 1, [true] = 1 }, 0
  for _ = 1, 100 do
    set[{}] = true
  end
  for key in next, set do
    seen = seen + 1
    if seen % 2 == 0 then set[key] = nil end
    assert(next(set) ~= nil and seen <= 103)
  end
  t:equal(seen, 103)
end)

test("the length is a border, and the same however the table was filled", function(t)
  for _ = 1, 400 do
    local size, share = math.random(80), math.random()
    local forward, backward, roomy, mixed = {}, {}, table.new(100, 0), { name = true }
    for place = 1, size do
      forward[place], roomy[place] = math.random() < share + 0.3 or nil, true
    end
    for place = size, 1, -1 do
      backward[place], roomy[place], mixed[place] = forward[place], forward[place], forward[place]
    end
    local length = #forward
    assert((length == 0 or forward[length]) and not forward[length + 1])
    t:equal({ #backward, #roomy, #mixed }, { length, length, length })
  end
  t:equal(select("#", unpack({ nil, 2, nil, 4 })), 4)
end)
