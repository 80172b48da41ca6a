std = "luajit"
-- stylua wraps the code, and cannot wrap a string or an annotation.
max_line_length = false
-- A method or a hook has `self` whether or not it needs it.
self = false
-- `not (x >= 0)` also catches NaN, which `x < 0` does not.
ignore = { "581" }

-- What games are given is listed once, in the generated annotations.
local api = {}
for line in io.lines("editor/annotations.lua") do
  api[#api + 1] = line:match("^function ([%w_]+)%(") or line:match("^([%w_]+) = ")
end
local game = { read_globals = api, globals = { "world.vars" }, not_globals = { "io", "os" } }
files["content"] = game
files["tests/lua"] = game
files["tests/threads"] = game
files["tests/e2e/scenes"] = game
files["tests/bench/**/game*"] = game
files["tests/unit"] = { read_globals = { "test" } }
