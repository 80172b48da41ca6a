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
local GAME_FOLDERS =
  { "content", "tests/bench/game", "tests/fixtures", "tests/scenes", "tests/scripting" }
for _, folder in ipairs(GAME_FOLDERS) do
  files[folder] = game
end
-- util/terminal.lua keeps control codes from the terminal, and these would not.
files["scripts"] = { not_globals = { "print", "io" } }
files["tests/unit"] = { read_globals = { "test" }, globals = { "session" } }
files["tests/fuzz"] = { read_globals = api }
files["tests/bench/drawing.lua"] = files["tests/unit"]
files["tests/bench/peers/love"] = { globals = { "love" } }
files["tests/fuzz/maps.lua"] = files["tests/unit"]
