-- stylua: ignore
local EXTRA = {
  ['fire("w", 1)'] = "fire has an extra argument, 1; it takes a weapon's name",
  ['fire("w", nil, false)'] = "fire has an extra argument, false;",
  ['fire "w" { count = 2 }'] = "fire has an extra argument, a table;",
  ["wait(1, 2, 3)"] = "wait has an extra argument, 3;",
  ["wait_until(print, 1, 2)"] = "wait_until has an extra argument, 2;",
  ["loop(wait(1), wait(2))"] = "loop has an extra argument, a step; it takes one list of steps",
  ["times(2, 3) {}"] = "times has an extra argument, 3;",
  ["times(2, { wait(1) })"] = "times has an extra argument, a table;",
  ["times(2)({}, {})"] = "times has an extra argument, a table;",
  ["when(print)({}, {})"] = "when has an extra argument, a table;",
  ["choose({ wait(1) }, {})"] = "choose has an extra argument, a table;",
  ["together({}, {})"] = "together has an extra argument, a table;",
  ['spawn("e", {}, 3)'] = "spawn has an extra argument, 3;",
  ['spawn "e" { speed = 1 }'] = "spawn has an extra argument, a table;",
  ['phase("a", {})'] = "phase has an extra argument, a table;",
  ['phase "a" { go_to("a", 1) }'] = "go_to has an extra argument, 1;",
}

for step, expected in pairs(EXTRA) do
  test(step .. " is one error", function(t)
    local _, message =
      pcall(t.game, t, 'weapon "w" {} entity "e" { behaviour = {\n' .. step .. " } }")
    t:contains(message, "game.lua:2: " .. expected)
    t:equal(message:match("\n.*"), nil, "further errors")
  end)
end

test("an extra argument is found in a tag that nothing uses", function(t)
  t:fails(function() t:game('tag "t" { behaviour = { wait(1, 2, 3) } }') end, "extra argument, 3")
end)

test("a nil that a helper passes on is no argument", function(t)
  t:game('entity "s" {} entity "e" { behaviour = { spawn("s", nil, nil) } }')
  world:spawn("e", 0, 0)
  t:ticks(2)
  t:equal(world:count("s"), 1)
end)
