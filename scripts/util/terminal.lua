-- All that the runtime writes to standard output and standard error. Control codes are made plain.
local C = require("native")

local terminal = {}

---@param content string
function terminal.write(content) C.terminal_print(content, #content) end

--- As Lua's `print`.
---@param ... any
function terminal.print(...)
  local shown = { ... }
  for position = 1, select("#", ...) do
    shown[position] = tostring(shown[position])
  end
  terminal.write(table.concat(shown, "\t") .. "\n")
end

---@param line string
function terminal.complain(line) C.terminal_complain(line .. "\n", #line + 1) end

return terminal
