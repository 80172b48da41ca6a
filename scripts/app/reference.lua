local options = require("app.options")
local terminal = require("util.terminal")
local text = require("util.text")

local FORMS = { annotations = true, schema = true, manual = true }

---@param given Options
---@return integer status
return function(given)
  local form = given.words[1]
  if not FORMS[form] then
    options.refuse("the reference comes as %s, not %s", text.choices(FORMS), text.describe(form))
  end
  local content = require("reference." .. form)()
  if given.output then
    options.write(given.output, content)
  else
    terminal.write(content)
  end
  return 0
end
