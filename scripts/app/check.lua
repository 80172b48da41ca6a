local factions = require("defs.factions")
local part = require("world.part")
local tables = require("util.tables")
local terminal = require("util.terminal")

---@param session Session
return part(function(session)
  local assets = require("present.assets")(session)
  local launch = require("app.launch")(session)
  local run = require("history.run")(session)

  ---@param given Options
  ---@return integer status
  ---@return Definitions attempt
  ---@return Folder
  return function(given)
    -- Most of what it makes is kept to the end, so collecting often would find little.
    collectgarbage("setpause", 600)
    local game, files = launch.open(given.words[1])
    local _, problems, attempt = run.build(files, { name = game.name, args = given.args })
    local known = tables.positions(problems)
    for _, problem in ipairs(assets.validate(attempt)) do
      if not known[problem] then table.insert(problems, problem) end
    end
    launch.print_problems(problems)
    for _, note in ipairs(factions.one_way(attempt)) do
      terminal.print(note)
    end
    terminal.print(
      ("%d definitions, %d %s"):format(
        #attempt.loaded.written,
        #problems,
        #problems == 1 and "error" or "errors"
      )
    )
    return #problems > 0 and 1 or 0, attempt, game
  end
end)
