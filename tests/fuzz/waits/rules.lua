-- The grammar of generator.lua, one rule a line. `¶` is a line break. The first rule of each ends soon.
local function lines(text)
  local rules = {}
  for line in text:gmatch("%s*([^\n]+)") do
    table.insert(rules, (line:gsub("¶", "\n")))
  end
  return rules
end

local rules = {}

rules.file = lines(
  [==[
  return function(@number, @number, ...)!¶see(0) <block>¶see($number, $number, total) end
  local @number, @list = 5, { 1, 2 }! return function(...) see(0) <block> see($number) end -- é
  local function one() return 1 end local function main(@number, ...)! see(one()) <block> end return main
  --[[ function() ¶ ]] local M = {}¶function M.run(@number, ...)!¶see(0) <block>¶end¶return M.run]==]
)

rules.number = lines([==[
  $number
  $number
  $number
  <literal>
  slow(<number>) + 0
  (slow(<number>, <any>))
  (see(<number>))
  <number> + <number>
  <number> -¶<number>
  (<number>) * (<number>) % 97
  - (<number>)
  - -$number
  (-2) ^ 2 + -2 ^ 2 + (slow(2)) ^ slow(2) ^ -1 * 0
  (<flag> and <number> or <number>)
  (slow(nil) or <number>)
  (see(false) and slow(1) or <number>)
  #$list
  #(<list>)
  #(<text>)
  ($list[<index>] or 0)
  ((<list>)[<index>] or 0)
  select("#", <values>)
  math.max(<number>,¶(<number>))
  math.floor(<number>)
  ($pure(<number>, <number>))
  (apply($pure, <number>, 1))
  «(function(@number)! return <result> end)»(2)
  ($box:get(<number>))
  (<box>).n
  ((<box>)(<number>, <values>))
  depth(<index>)
  total
  shelf.inner.n
  (shelf.inner.slow(<number>))
  (shelf["inner"][slow "slow"](<number>))
  (slow { <number> })[1]
  ((<text>):byte(<index>) or 0)
  tonumber(5LL + slow(2ULL))
  now()]==])

rules.literal = lines("1\n2\n0\n7\n0x10\n1e1\n.5\n3.\n0x.8p1\n25E-2")
rules.index = lines("1\n2\n3\n(slow(1))\n(see(2))")

rules.flag = lines([==[
  $number % 2 == 0
  <number> < <number>
  <number> >= <number>
  <number> ~= <number>
  (<text>) <= (<text>)
  not (<flag>)
  (<flag> and <flag>)
  (<flag> or¶<flag>)
  (<flag> or <flag> and <flag>)
  slow(<flag>)
  slow(nil) == nothing()
  not slow(false)
  true
  false
  wait_until(function() return now() % 3 == 0 end, 2 / 60)]==])

rules.text = lines([==[
  $text
  "a b c"
  'it\'s "so"\t\\\65\x42\0001'
  "é\u{20AC}\z  ¶  z\¶w"
  [[¶long ]=] "¶text]]
  [=[ ]] -- end ]=]
  "\1\2\3\4%1%s"
  (<text>) .. (<number>) .. (<text>)
  1 .. slow(2) .. 3
  (slow(<text>))
  (slow[[x y]])
  (<text>):sub(<index>, 9):upper()
  ("%s-%s"):format(<number>, <text>)
  (("a b"):gsub("%a", function(letter) return letter .. $number end))]==])

rules.list = lines([==[
  $list
  { <number>, <number>; <number>, }
  { <number>, several(<index>) }
  { <number>, k = <number>, [slow("j")] = <number>,¶(several(2)) }
  { [<index>] = <number>, k = <number> }
  { nothing() }
  (slow(<list>))]==])

rules.box = lines([==[
  $box
  Box.new(<number>)
  (<box>):add(<number>)
  (<box>)¶:add(1)¶:add(<number>)
  <box> + <box>]==])

rules.any = lines([==[
  $number
  <number>
  <number>
  <text>
  <flag>
  nil
  (nothing())
  (<dots>)
  slow(nil) and 1
  <flag> or several(2)]==])

rules.values = lines([==[
  <any>
  <any>, <values>
  <any>,¶<values>
  <dots>
  <dots>, <any>
  nothing()
  several(<index>, <values>)
  several(4, nil, nil)
  slow(<values>)
  select(2, 0, <values>)
  unpack({ <values> }, 1, 3)
  $box:get()
  pcall(error, "caught", 0)]==])

rules.pure = lines([==[
  slow
  «function(@number, @number)!¶<pure_body>¶return <result>, 1 end»
  «function(...) <vararg_body> return slow(<result>, ...) end»]==])

rules.simple = lines([==[
  wait(0)
  wait(2 / 60)
  see(<values>)
  see(<values>)
  see($number, $number, $text, #$list)
  local @number = <number>!
  local @number = $number!
  local @number, @number = <number>, <number>, <values>!
  local @number, @number, @other = several(2)!
  local @other, @other! see($other == slow)
  local @other, @other, @other = <values>! see($other, $other)
  local @text = <text>!
  local @list = <list>!
  local @box = <box>!
  <target> = (<number>) % 97
  <targets> = $number, $number
  shelf.n, <targets> = several(3)
  <target>, shelf[slow("n")] = <number>, <number> see(shelf.n)
  shelf.inner.n, total = <number>, <number>
  do local list, at = {}, 1 at, list[at] = slow(2), slow(3) see(at, list[1], list[2]) end
  do local list = $list list[<index>] = <number> end
  do local box = <box> box:add(<number>) see(box.n) end
  <action>()
  if <flag> then <leave> end
  see(wait_until(function() return now() % 4 == 0 end))
  do --[=[ wait(1) ]] ]=] end
  <fault>]==])

rules.mistake = lines([==[
  error("on purpose")
  blame()
  assert(slow(false), "on purpose")
  see(slow(1),¶shelf.missing.n)
  see(slow(nil) + 1)
  see(slow(1),¶{} .. slow("x"))
  see(slow(1) < slow("x"))
  shelf.missing(slow(1))
  shelf:missing(1,¶2)
  slow(nil)()
  slow(5)(1)
  shelf.missing.n = slow(1)
  for _ = 1, slow({}) do wait(0) end
  for _ in slow(nil) do wait(0) end]==])

rules.statement = lines([==[
  do «<block>» end
  if <flag> then¶«<block>»¶end
  if <flag> then «<block>» else «<block>» end
  if <flag> then «<block>»¶elseif <flag> then «<block>»¶elseif <flag> then «<block>» else «<block>» end
  for «@number = 1, <index> do!¶<loop>»¶end
  for «@number = <index>, 0, -slow(1.5) do! <loop>» end
  for «@number = slow(0.5), several(1, 9) do! <loop>» end
  for «@number = "1", "2", several(1, 9) do! <loop>» end
  for «@number, @number in ipairs({ <number>, <number> }) do!¶<loop>» end
  for «@other, @number in pairs({ <number>, k = 2, [true] = 3 }) do! see($other) <loop>» end
  for «@other, @number in next, { 5, j = <number> } do! see($other) <loop>» end
  for «@text, @text in ("a=b c=d"):gmatch(slow("(%a)=(%a)")) do! <loop>» end
  for «@number, @number, @other in upto(<index>) do! <loop>» end
  for «@number in slow(evens, 4, 0) do! <loop>» end
  do local set = { a = 1, b = 2, [{}] = 3, [{}] = 4 } for key, value in pairs(set) do set[key] = nil see(value) «<loop>» end end
  do local left = 2 while slow(left) > 0 and (<flag> or left > 1) do left = left - 1 «<loop>» end end
  do local left = 2 while true do left = left - 1 if left < 0 then break end «<loop>» end end
  do local left = 2 repeat left = left - 1 local over = left < 1 «<loop>¶until see(over) or <flag>» end
  do local left = 2 repeat local over = left < 2 left = left - 1 «<loop>» until apply(function() return over end) end
  for «@number = 1, 2 do! if <flag> then goto LABEL end do «<loop>» end ::LABEL::» end
  for «@number = 1, 2 do! if <flag> then goto LABEL end <loop> ::LABEL::» end
  do local left = 2 ::LABEL:: left = left - 1 do «<block>» end if left > 0 then goto LABEL end end
  do for _ = 1, 2 do for «@number = 1, 2 do! <loop> if <flag> then goto LABEL end» end end ::LABEL:: end
  for turn = 1, 2 do if turn == 1 then goto continue end do «<loop>» end ::continue:: end
  do local made = {} for turn = 1, 2 do made[turn] = function() turn = turn + 1 return turn end «<loop>» end for _, one in ipairs(made) do see(one(), one()) end end
  do local made, left = {}, 2 ::LABEL:: local own = left made[left] = function() own = own + 1 return own end wait(0) left = left - 1 if left > 0 then goto LABEL end see(made[1](), made[2](), made[1]()) end
  do local count = 0 local function more() count = count + 1 end more() «<block>» more() see(count) end
  local @pure = <pure>!
  local @action = «function() <action_body> end»! <action>()
  local @action = «function() <target> = $number + 1 <action_body> return wait(0) end»! <action>()
  do local function again(left) if left < 1 then return slow(0) end «<pure_body>» return again(left - 1) + 1 end see(again(2)) end
  do local object = { n = 1 } function object:run(...) «<method_body>» return ... end see(object:run(<values>)) end
  if <flag> and <flag> then return <result>, <values> end]==])

return rules
