-- Changes the widgets' theme. One that a file sets as it loads lasts only as long as that file does.
local part = require("world.part")
local tables = require("util.tables")

---@param session Session
return part(function(session)
  local theme = require("player.theme")(session)

  local themes = {}

  themes.DEFAULT = tables.assign({}, theme)
  themes.NAMES = tables.assign({ move_sound = true, select_sound = true }, theme)

  ---@type Loaded?
  local running

  ---@param values table what is left out goes back to its default
  function themes.use(values)
    for name in pairs(themes.NAMES) do
      theme[name] = values[name] or themes.DEFAULT[name]
    end
  end

  ---@param loaded Loaded? the files that are now running
  function themes.follow(loaded)
    local before, after = running and running.theme, loaded and loaded.theme
    if before ~= after then themes.use(after or {}) end
    running = loaded
  end

  function themes.reset()
    themes.use({})
    running = nil
  end

  return themes
end)
