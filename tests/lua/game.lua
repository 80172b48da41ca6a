-- Hosts the runtime's own Lua tests. Each test brings its sources with `t:game(...)`.
game { title = "Runtime tests" }
