-- The command line: picks a command and returns its exit status.
local C = require("native")
local bytes = require("util.bytes")
local options = require("commands.options")
local sim = require("core.sim")
local tables = require("util.tables")
local text = require("util.text")

local MACHINE = " threads no-jit narrow"
local SHARED = "ticks seed state bot record screenshot" .. MACHINE

--- Each has a module in commands/, whose function takes the options and returns the status.
local COMMANDS = {
  { "play", "[GAME]", SHARED, "Plays in a window, reloading files as they are saved" },
  { "run", "[GAME]", SHARED, "Runs --ticks N with no window or sound, as fast as it can" },
  { "test", "[GAME]", "filter seed" .. MACHINE, "Runs the game's tests" },
  { "check", "[GAME]", "", "Reports every error in the definitions and assets" },
  { "explain", "GAME NAME", "", "Shows each field's value and where it came from" },
  { "sandbox", "GAME NAME", "ticks seed screenshot" .. MACHINE, "Fights one entity in an arena" },
  {
    "duel",
    "GAME A B",
    "runs ticks seed json" .. MACHINE,
    "Runs seeded fights between two entities or factories",
  },
  { "replay", "FILE", "watch recorded game screenshot" .. MACHINE, "Verifies a recording" },
  { "new", "DIR", "", "Starts a game" },
  { "pack", "GAME", "output", "Writes -o FILE, one executable that plays the game" },
  {
    "reference",
    "annotations|schema|manual",
    "output",
    "Prints the API for LuaLS, as a JSON Schema, or as Markdown",
  },
}

local BY_NAME = {}
for _, row in ipairs(COMMANDS) do
  local flags = {}
  for flag in row[3]:gmatch("%S+") do
    table.insert(flags, flag)
  end
  BY_NAME[row[1]] = { name = row[1], words = row[2], flags = flags, help = row[4] }
end

---@param command table?
local function print_usage(command)
  if command then
    print(("Usage: throng %s %s\n%s.\n"):format(command.name, command.words, command.help))
    for _, name in ipairs(command.flags) do
      print(
        ("  %-24s %s"):format(
          ("--%s %s"):format(name, options.FLAGS[name].value or ""),
          options.FLAGS[name].help
        )
      )
    end
    return
  end
  print(
    "Usage: throng [COMMAND] ...\nGAME is a folder, a zip or a bundled name; by default last-crown.\n"
  )
  for _, row in ipairs(COMMANDS) do
    print(("  %-36s %s"):format(row[1] .. " " .. row[2], row[4]))
  end
  print("\n`throng COMMAND --help` lists its flags. Words after -- reach scripts as `args`.")
end

---@param command table
---@param words string[]
---@return Options
local function parse(command, words)
  local parsed = options.parse(words, command.name, tables.positions(command.flags))
  local _, most = command.words:gsub("%S+", "")
  if #parsed.words > most or #parsed.words < most and not command.words:find("%[") then
    options.refuse("the call is: throng %s %s", command.name, command.words)
  end
  return parsed
end

---@param words string[]
---@return integer status
local function dispatch(words)
  local named = BY_NAME[words[1]] and BY_NAME[table.remove(words, 1)]
  for _, word in ipairs(words) do
    if word == "--" then break end
    if word == "--help" or word == "-h" or word == "help" and #words == 1 then
      return print_usage(named) or 0
    end
    if word == "--version" then
      return print("throng " .. bytes.read(C.files_read, "runtime/version")) or 0
    end
  end
  local hint = not named
    and words[1]
    and C.disk_entry(words[1]) == C.DISK_NOTHING
    and text.suggestion(words[1], BY_NAME)
  if hint and hint ~= "" then
    options.refuse("there is no command %s%s", text.describe(words[1]), hint)
  end
  local command = named or BY_NAME.play
  local parsed = parse(command, words)

  -- Each kind has traces of its own, and 200 kinds would overflow the default limits.
  jit.opt.start(
    "maxtrace=16000",
    "maxmcode=65536",
    "sizemcode=256",
    "maxrecord=16000",
    "maxsnap=2000",
    "maxirconst=2000",
    "maxside=1000"
  )
  if parsed["no-jit"] then jit.off() end
  if parsed.narrow then C.world_use_narrow_vectors(sim.world) end
  C.workers_start(sim.world.parallel, parsed.threads or 0)
  return require("commands." .. command.name)(parsed)
end

---@param words string[]
---@return integer status
return function(words)
  local succeeded, result = xpcall(
    dispatch,
    function(problem) return type(problem) == "table" and problem or debug.traceback(problem) end,
    words
  )
  if package.loaded["present.presenter"] then require("present.presenter").close() end
  C.journal_stop()
  C.workers_stop(sim.world.parallel)
  C.world_free(sim.world)
  if succeeded then return result end
  io.stderr:write(
    "throng: ",
    result.wrong_call or "internal error: " .. tostring(result.message or result),
    "\n"
  )
  return result.wrong_call and 2 or 1
end
