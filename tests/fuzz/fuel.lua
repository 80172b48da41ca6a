-- Fuzzes the fuel injector: `luajit tests/fuzz/fuel.lua ROUNDS [SEED]`, from the repository's root.
-- A random program must do the same with and without fuel, on the same lines, and burn some in
-- every loop, call and jump.
local fuel = dofile("scripts/lang/fuel.lua")

local rounds, seed = assert(tonumber(arg[1]), "give the number of rounds"), tonumber(arg[2]) or 1
local random = math.random

-- stylua: ignore start
local GAPS = {
  " ", " ", " ", "\n", "\r\n", "\r", "\t", " --do\n", " --[[ do\nrepeat ]] ", " --[==[ ]] function( ]==] ",
  " --[ goto a\r", " --'\n", ' ---[["\n',
}
local NAMES = { "a", "goto", "done", "redo", "_do", "function_", "é", "dö", "gotoa" }
local ATOMS = {
  "1", "1.", ".5", "1e-3", "0xd", "0x.8p1", "1.e1", "true", "nil", '"do"', "'repeat\\''", '"\\\\"',
  '"a\\\ndo"', '"\\z\n do"', "[[do]]", "[=[]] function() ]=]", '"--"', "'[['", "NAME", "t . NAME",
}
local EXPRESSIONS = {
  "ATOM", "ATOM", "ATOM", "ATOM", "( EXPRESSION )", "not EXPRESSION", "EXPRESSION or EXPRESSION",
  "EXPRESSION ~= EXPRESSION", "{ EXPRESSION , NAME = EXPRESSION }", "t [ ATOM ]", "1 .. goto",
  "2 < goto", "#'do'", "2 ^ # { 1 , 2 } * - # [[a]]", "1+#{ ATOM }..1", "- goto", "function ( ... ) LAP BLOCK end", "log ( EXPRESSION )", "...", "t : goto 'do'",
}
local STATEMENTS = {
  "log ( EXPRESSION )", "log ( EXPRESSION ) ;", "x = EXPRESSION", "x = EXPRESSION", "local y , goto",
  "t . x = EXPRESSION", "do BLOCK end", "if EXPRESSION then BLOCK else BLOCK end",
  "for i = 1 , 2 do LAP BLOCK end", "for goto in pairs { 1 } do LAP BLOCK end",
  "while more ( ) do LAP BLOCK end", "repeat LAP BLOCK until not more ( )",
  "while more ( ) do LAP BLOCK break end", "local function f ( goto , ... ) LAP BLOCK return EXPRESSION end f ( 1 )",
  "function t . f ( ... ) LAP BLOCK end t . f ( )", "function t : m ( ... ) LAP BLOCK end t : m ( )",
  "do :: LABEL :: if more ( ) then x = EXPRESSION goto LABEL end end",
  "do goto LABEL ; local z = log ( 1 ) :: LABEL :: end",
  "do local n = 0 :: LABEL :: if n > 0 then LAP end n = n + 1 if n < 3 then x = EXPRESSION goto LABEL end end",
}
-- stylua: ignore end

local function pick(list) return list[random(#list)] end

local function expand(template, depth)
  local label = "l" .. random(1e9)
  -- A call's bracket has to be on the line of its name.
  template = template
    :gsub("log %(", "log(")
    :gsub("more %(", "more(")
    :gsub("(%f[%a][fm]) %( ([1)])", "%1( %2")
  return (
    template:gsub("(%S+)( ?)", function(word, space)
      if word == "BLOCK" then
        word = ""
        for _ = 1, random(0, depth > 0 and 3 or 0) do
          word = word .. expand(pick(STATEMENTS), depth - 1) .. pick(GAPS)
        end
      elseif word == "EXPRESSION" then
        word = expand(depth > 0 and pick(EXPRESSIONS) or "ATOM", depth - 1)
      elseif word == "ATOM" then
        word = pick(ATOMS):gsub("NAME", pick(NAMES))
      end
      word = word == "NAME" and pick(NAMES) or word == "LABEL" and label or word
      local is_tight = word:find("^[({,;=]$") and random(2) == 1
      return (word == "LAP" and "lap()" or word) .. ((space == "" or is_tight) and "" or pick(GAPS))
    end)
  )
end

--- Everything that the program did. With a tank, each lap must follow a burn.
local function observe(program, tank)
  local seen, allowed, level = {}, 20, tank and tank[1]
  local globals = { pairs = pairs, t = { ["goto"] = function() end } }
  for _, name in ipairs(NAMES) do
    globals[name] = #name
  end
  function globals.log(value)
    local shown = (type(value) == "table" or type(value) == "function") and type(value) or value
    table.insert(seen, debug.getinfo(2, "l").currentline .. " " .. tostring(shown))
  end
  function globals.more()
    allowed = allowed - 1
    return allowed > 0 and allowed % 3 > 0
  end
  function globals.lap()
    if tank and tank[1] == level then table.insert(seen, "a lap without fuel") end
    level = tank and tank[1]
  end
  local _, problem = pcall(setfenv(program, globals), 7)
  return table.concat(seen, "\n") .. "\n" .. tostring(problem):gsub("'.*", ""):gsub("0x%x+", "")
end

local function length(_, value) return #value end

math.randomseed(seed)
local valid = 0
for round = 1, rounds do
  local source = expand("BLOCK log ( x ) BLOCK", 4)
    .. pick({ "", "--", "return", "return 1 --[[]]" })
  local plain, tank = load(source, "=p"), setmetatable({ 1e9 }, { __pow = length })
  if plain then
    local maker, problem = load(fuel.inject(source), "=p")
    local expected, actual = observe(plain), maker and observe(maker(tank), tank) or problem
    if actual ~= expected then
      print(("round %d:\n%s\n\nexpected:\n%s\n\ngot:\n%s"):format(round, source, expected, actual))
      os.exit(1)
    end
    valid = valid + 1
  end
end
print(("%d valid programs agree"):format(valid))
