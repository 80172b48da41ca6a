-- The half of readers.lua that runs inside `throng test`, in the kit scene. Whatever the bytes, the
-- game must refuse them or go on. The scene's own scripts may then fail, as their data is wrong.
local ROUNDS, state = tonumber(args[2]), tonumber(args[3]) * 7919 % 2147483646 + 1

-- math.random is the world's, and goes back with each restore.
local function random(most)
  state = state * 48271 % 2147483647
  return state % most + 1
end

local WORDS = {
  "\0\0\0\0",
  "\1\0\0\0",
  "\2\0\0\0",
  "\255\255\255\255",
  "\255\255\255\127",
  "\0\0\0\128",
  "\0\0\128\127",
  "\0\0\192\127",
  "\0\0\0\0\0\0\240\127",
  "\1\2\3\4\5\6\249\255",
  "\0\0\0\0\0\0\240\191",
  "\0\0\0\0\0\0\224\63",
  "\0\0\0\0\0\0\224\65",
}
-- Whole values in the codec: nil, true, NaN, -1, 0.5, 2^31, "", {} and an entity.
local VALUES = { "\0", "\2", "\4\0\0\0\0", "\10\0\0\0\0", "\7\1\0\0\0\1\0\0\0" }
for position = 9, #WORDS do
  table.insert(VALUES, "\3" .. WORDS[position])
end
-- The tags of what refers to an earlier value, to a foreign one, and to one that the files made.
local REFERENCES = { "\6", "\9", "\12" }

local function reference()
  return REFERENCES[random(#REFERENCES)] .. string.char(random(60), 0, 0, 0)
end

local function splice(bytes, at, length, new)
  return bytes:sub(1, at - 1) .. new .. bytes:sub(at + length)
end

local MUTATIONS = {
  function(bytes, at) return splice(bytes, at, 1, string.char(random(256) - 1)) end,
  function(bytes, at)
    return splice(bytes, at, 1, string.char(bit.bxor(bytes:byte(at), 2 ^ (random(8) - 1))))
  end,
  function(bytes, at)
    local word = WORDS[random(#WORDS)]
    return splice(bytes, at, #word, word)
  end,
  function(bytes, at)
    local from, length = random(#bytes), random(16)
    return splice(bytes, at, length, bytes:sub(from, from + length - 1))
  end,
  -- Most of a snapshot is zeros, so this one finds a byte that is in use.
  function(bytes, at)
    at = bytes:find("%Z", at) or at
    return splice(bytes, at, 1, string.char((bytes:byte(at) + random(5) - 3) % 256))
  end,
  -- A number becomes another value, so that the rest still parses.
  function(bytes, at)
    return splice(bytes, bytes:find("\3%z%z%z%z", at) or at, 9, VALUES[random(#VALUES)])
  end,
  -- A reference leads to something else, such as a table in place of a variable or of code.
  function(bytes, at) return splice(bytes, bytes:find("[\6\12]%Z%z%z%z", at) or at, 5, reference()) end,
}

local function mutate(bytes, first)
  for _ = 1, random(3) do
    bytes = MUTATIONS[random(#MUTATIONS)](bytes, first - 1 + random(#bytes - first + 1))
  end
  return random(40) == 1 and bytes:sub(1, random(#bytes)) or bytes
end

local function report(refused)
  print(("%d were refused, and %d were played"):format(refused, ROUNDS - refused))
  assert(refused > 0 and refused < ROUNDS, "the mutations are too weak or too strong")
end

local function garble_saves(t)
  storage.suspend()
  local whole, before, refused = t:suspended(), t:snapshot(), 0
  for round = 1, ROUNDS do
    print("round " .. round)
    t:restore(before)
    t:suspended(mutate(whole, 1))
    storage.resume()
    t:ticks(4)
    if not t:suspended() then refused = refused + 1 end
    if round % 16 == 0 then t:draw() end
    t:restore(t:snapshot())
    t:errors()
  end
  report(refused)
end

test("saves", function(t)
  t:start()
  t:use_bot()
  world:spawn("hoarder", 0, 0)
  t:ticks(105)
  garble_saves(t)
end)

-- With no battle, most of the bytes are the hoarder's.
test("saved Lua data", function(t)
  world:spawn("hoarder", 0, 0)
  t:ticks(10)
  garble_saves(t)
end)

test("saved tiles", function(t)
  local tiles = { mud = { color = 1, properties = { cost = 2 } }, rock = { id = 1, flip_x = true } }
  map.create({ columns = 20, rows = 8, tilesets = "cave", tiles = tiles, fill = "mud" })
  map.stamp("cave", 14, 1)
  map.set_tile(1, 1, "rock")
  map.set_tile(2, 1, { sprite = "maps/tiles", frame = 1, solid = true })
  t:ticks(1)
  garble_saves(t)
end)

test("replays", function(t)
  t:start()
  t:use_bot()
  world:spawn("hoarder", 0, 0)
  t:ticks(100)
  t:record()
  t:ticks(3)
  t:write("more.lua", 'entity "more" {}')
  t:reload()
  t:console('world:spawn("more", 0, 0)')
  t:ticks(3)
  local whole, refused = t:recording(), 0
  -- Half of the rounds leave the scripts at its start alone, so that they get past loading.
  local past_scripts = whole:find("snapshot", 1, true)
  for round = 1, ROUNDS do
    print("round " .. round)
    if t:replay(mutate(whole, round % 2 == 0 and past_scripts or 1)) then refused = refused + 1 end
    t:errors()
  end
  report(refused)
end)
