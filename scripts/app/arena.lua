-- What `sandbox` and `duel` share: a game's entities, taken out of its states.
local folder = require("files.folder")
local options = require("app.options")
local part = require("world.part")
local tables = require("util.tables")
local text = require("util.text")

-- A hook that would end the run, offer an upgrade or save a score does nothing here.
local PRELUDE = [[
local function without(module, names)
  local muted = setmetatable({}, { __index = module })
  for name in names:gmatch("%S+") do muted[name] = function() end end
  return muted
end
states = without(states, "push pop replace reset quit")
storage = without(storage, "set suspend resume discard")
]]

---@param session Session
return part(function(session)
  local launch = require("app.launch")(session)
  local run = require("history.run")(session)

  local arena = {}

  -- It sorts before the game's own files, so they see the globals that it replaces.
  arena.PATH = " arena.lua"

  --- The game's files, and one more that holds the arena's rules.
  ---@param files Files
  ---@param script string
  ---@return Files
  function arena.added_to(files, script)
    return folder.with_sources(
      files,
      tables.assign({ [arena.PATH] = PRELUDE .. script }, files.sources)
    )
  end

  --- Opens the game that the first word names, and checks that the other words can be spawned.
  ---@param given Options
  ---@return Definitions? defs nil if it has errors, which have been printed
  ---@return Folder
  function arena.open(given)
    local game, files = launch.open(given.words[1])
    local defs, problems =
      run.build(files, { name = game.name, args = given.args, seed = given.seed })
    launch.print_problems(problems)
    local known = defs and defs.names["entity or factory"] or {}
    for position = 2, defs and #given.words or 0 do
      local name = given.words[position]
      if not known[name] then
        local hint = text.suggestion(name, known)
        options.refuse("the game has no entity or factory %s%s", text.describe(name), hint)
      end
    end
    return defs, game
  end

  return arena
end)
