-- Runs generated programs compiled and interpreted, and compares what they give:
-- `luajit tests/fuzz/programs.lua THRONG ROUNDS [SEED]`, from the repository's root.
local harness = require("tests.e2e.harness")

local ROUNDS, SEED, PROGRAMS_A_GAME = tonumber(arg[2]), tonumber(arg[3]) or 1, 250
harness.only = ""

local function split(text, separator)
  local items = {}
  for item in text:gmatch("%s*([^" .. separator .. "]+)") do
    table.insert(items, item)
  end
  return items
end

local TAME = "0 1 2 3 4 5 7 9 -1 -2 0.5 1.5 2.7 -0.5 -1.5 3.999 12"
local WILD = TAME
  .. " 255 256 -0.0 2^31 2^31-1 -2^31 -2^31+1 -2^31-1 2^32 2^32+2 2^40+0.5 2^52 2^53 2^63 -2^63"
  .. " 1e300 1103515245 1/0 -1/0 0/0"

-- In a rule, <name> stands for a random choice among that name's rules.
local RULES = {
  tame = split(TAME .. " p p q q i%7 i%3+0.5 #t #u #t+1", " "),
  wild = split(WILD .. " x x x y y y i a a b b", " "),
  key = split("1 2 3 4 5 6 8 9 17 0 1.5 #t #t+1 #t+1 #u+1 #t+2 i%9+1 i%4+1 'm' 'n' 'o'", " "),
  item = split("nil nil nil i 1 2 'z' a", " "),
  list = { "t", "t", "u" },
  flag = split("i%2==0 i%3==0 i%7<2 i>90 a<b a==b #t>2 t[2] u[1]", " "),
  sign = split("+ + - * / %", " "),
  curve = split("abs ceil sqrt sin tan acos exp log modf", " "),
  bits = split("band bor bxor lshift rshift arshift rol ror", " "),
  items = split(
    [[<item>
      <item>, <items>
      <item>, <items>
      <item>, <item>, <items>
      same(<items>)
      unpack(<list>, 1, <tame>)]],
    "\n"
  ),
  number = split(
    [[(<wild>)
      (<wild>)
      (<tame>)
      #<list>
      (<number> <sign> <number>)
      (<number> <sign> <number>)
      (- <number>)
      bit.<bits>(<number>, <number>)
      bit.<bits>(<number>, <number>)
      bit.tobit(<number>)
      bit.bnot(<number>)
      math.floor(<number>)
      math.max(<number>, <number>)
      math.min(<number>, <number>, <number>)
      math.fmod(<number>, <number>)
      math.<curve>(<number>)
      (<number> ^ <number>)
      (<text>:byte(<number>) or -1)
      (<text>:find("c", <number>, true) or -1)
      select("#", <text>:byte(<number>, <number>))
      select("#", unpack(<list>))
      #<text>]],
    "\n"
  ),
  text = split(
    [[s
      ("abcdefg")
      <text>:sub(<number>)
      <text>:sub(<number>, <number>)
      ("abcdefg"):sub(x, -1 - y % 2)
      ("abcdefg"):sub(q + 9, x - 1)
      ("ab"):rep((<tame>) + (<tame>))
      ("ab"):rep(<tame>, "-")
      string.char(<number>)
      bit.tohex(<number>, <tame>)
      ("%d %x %5.2f"):format(<number>, <number>, <number>)
      (<number> .. "")
      table.concat(words, "", <number>, <number>)
      tostring((select(<number>, "f", "g", "h")))]],
    "\n"
  ),
  table = split(
    [[{}
      { <items> }
      { <items> }
      { m = 1, <items> }
      { [<key>] = <item>, [<key>] = <item> }
      pack(<items>)
      <list>]],
    "\n"
  ),
  sums = split(
    [[a = <number>
      b = <number>
      s = <text>:sub(1, 20)
      see(<number>)
      see(<text>)
      if <flag> then <sums> end
      do local n = 0 for k = <wild>, <wild>, <wild> do n = n + 1 see(k) if n > 3 then break end end end]],
    "\n"
  ),
  object = split(
    [[o
      box(<tame>)
      (<object> + <object>)
      (<object> .. "x" .. <tame> .. <object>)
      ("y" .. <tame> .. <object> .. "z")
      <object>(<tame>, <items>)
      (<flag> and <object> or <object>)]],
    "\n"
  ),
  objects = split(
    [[o = <object>
      a = <object>.n
      see(<object>.missing, <object> < <object>)
      o.other = <item>
      o = { open = <flag>, n = <tame> } see(o.open) setmetatable(o, Box)
      do local c = a local function more() c = c + 1 return c end more() b = more() % 99 end
      see(depth(<tame> % 9, <items>))
      see(select(-1, <item>, <items>))
      if <flag> then <objects> else <objects> end]],
    "\n"
  ),
  lists = split(
    [[<list>[<key>] = <item>
      <list>[<key>] = <item>
      <list>[<key>] = <item>
      t[#t + 1] = i
      t[#t + 1] = i a = a + #t
      t[#t] = nil
      t[i * 5 % 7 + 1] = nil
      t = pack(<item>, <item>, <item>, <item>, <items>) a = a + #t
      <list> = <table>
      table.insert(<list>, <item>)
      table.insert(<list>, <tame>, <item>)
      see(table.remove(<list>))
      see(table.remove(<list>, <number>))
      table.move(<list>, <tame>, <tame>, <tame>)
      a = a + #<list>
      a = a * 3 % 1009 + #<list>
      see(#<list>)
      see(<list>[<number>])
      for _ in ipairs(<list>) do b = b + 1 end
      for key in pairs(<list>) do see(key) end
      if <flag> then <lists> end
      if <flag> then <lists> else <lists> end]],
    "\n"
  ),
}

local function expand(name, depth)
  local rules = RULES[name]
  local rule = rules[depth > 5 and 1 or math.random(#rules)]
  return (rule:gsub("<(%a+)>", function(inner) return expand(inner, depth + 1) end))
end

local PROGRAM = [[
check(function(see)
  local a, b, s, t, u, o = 1, 2, "hello", {}, {}, box(1)
  local function lap(i, p, q, x, y)
    %s
  end
  for i = 1, 200 do
    if i %% %d == 0 or #t + #u > 99 then a, b, t = 1, 2, {} u = i %% 2 == 0 and t or {} end
    local lucky = i < %d and 1 or i
    see(pcall(lap, i, tame[lucky %% #tame + 1], tame[i %% 5 + 1], wild[lucky %% #wild + 1], wild[%d]))
    see(a, b) see(#t, #u)
  end
end)]]

local GAME = [[
local tame, wild, words = { %s }, { %s }, { "a", "b", "c", "d" }
local function same(...) return ... end
local function pack(...) return { ... } end
local function depth(left, ...) return left < 1 and select("#", ...) or 1 + depth(left - 1, 0, ...) end
local Box = { __index = function(_, key) return #key end }
local function box(n) return setmetatable({ n = n }, Box) end
local function size(value) return type(value) == "table" and value.n or #tostring(value) end
function Box.__add(left, right) return box((left.n + right.n) %% 99) end
function Box.__concat(left, right) return box((size(left) * 2 + size(right)) %% 99) end
function Box.__lt(left, right) return left.n < right.n end
function Box.__call(self, ...) return box(self.n + select("#", ...)) end
local function check(program)
  local seen, count, sum = {}, 0, 0
  program(function(first, second)
    seen[count + 1], seen[count + 2], count = first or false, second or false, count + 2
  end)
  for _, value in ipairs(seen) do
    -- An error names the function that raised it in whatever way it was last called.
    local shown = type(value) == "table" and "" or tostring(value):match("^[^:]*:?%%d*")
    for at = 1, #shown do sum = (sum * 31 + shown:byte(at)) %% 1000000007 end
  end
  print(count, sum)
end
state "s" {}
%s]]

local function program()
  local kind, lines = ({ "sums", "lists", "objects" })[math.random(3)], {}
  for line = 1, math.random(6) do
    lines[line] = expand(kind, 0)
  end
  local reset, calm, fixed = math.random(40), math.random(100), math.random(#split(WILD, " "))
  return PROGRAM:format(table.concat(lines, "\n    "), reset, calm, fixed)
end

local function compare(programs)
  local tame, wild = TAME:gsub(" ", ", "), WILD:gsub(" ", ", ")
  local source = GAME:format(tame, wild, table.concat(programs, "\n"))
  local folder, results = harness.folder({ ["game.lua"] = source }), {}
  for position, flags in ipairs({ { "--no-jit" }, {} }) do
    local result = harness.run({ "run", folder, "--ticks", 0, "--threads", 1, unpack(flags) })
    results[position] = split(result.output .. result.errors, "\n")
  end
  for position, text in ipairs(programs) do
    assert(results[1][position]:find("^%d+\t%d+$"), results[1][position])
    harness.equal(results[2][position], results[1][position], text .. "\ncompiled")
  end
end

harness.test(("%d programs from seed %d"):format(ROUNDS, SEED), function()
  math.randomseed(SEED)
  for done = 0, ROUNDS - 1, PROGRAMS_A_GAME do
    local programs = {}
    for position = 1, math.min(PROGRAMS_A_GAME, ROUNDS - done) do
      programs[position] = program()
    end
    compare(programs)
  end
end)

harness.finish()
