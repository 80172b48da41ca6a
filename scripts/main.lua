-- The command line: picks a command and returns its exit status.
local C = require("native")
local bounds = require("files.bounds")
local bytes = require("util.bytes")
local ffi = require("ffi")
local folder = require("files.folder")
local new_session = require("app.new_session")
local options = require("app.options")
local tables = require("util.tables")
local terminal = require("util.terminal")
local text = require("util.text")

local workers = ffi.new("Parallel")

local RUNNING = " allow threads no-jit narrow"
local SHARED = "ticks seed state bot record screenshot" .. RUNNING

--- Each has a module in app/, whose function takes the options and returns the status. Those that
--- run a game's scripts are parts.
local COMMANDS = {
  { "play", "[GAME]", SHARED, "Plays in a window, reloading files as they are saved" },
  {
    "run",
    "[GAME]",
    SHARED .. " restore-every",
    "Runs --ticks N with no window or sound, as fast as it can",
  },
  { "test", "[GAME]", "filter seed restore-every" .. RUNNING, "Runs the game's tests" },
  { "check", "[GAME]", "allow", "Reports every error in the definitions and assets" },
  { "explain", "GAME NAME", "allow", "Shows each field's value and where it came from" },
  { "sandbox", "GAME NAME", "ticks seed screenshot" .. RUNNING, "Fights one entity in an arena" },
  {
    "duel",
    "GAME A B",
    "runs ticks seed json" .. RUNNING,
    "Runs seeded fights between two entities or factories",
  },
  { "replay", "FILE", "watch recorded game screenshot" .. RUNNING, "Verifies a recording" },
  { "new", "DIR", "", "Starts a game" },
  { "pack", "GAME", "output allow", "Writes -o FILE, one executable that plays the game" },
  {
    "reference",
    "annotations|schema|manual",
    "output",
    "Prints the API for LuaLS, as a JSON Schema, or as Markdown",
  },
}

local RUNS_NO_SCRIPTS = { new = true, reference = true }

local BY_NAME = {}
for _, row in ipairs(COMMANDS) do
  local flags = {}
  for flag in row[3]:gmatch("%S+") do
    table.insert(flags, flag)
  end
  local call = ("throng %s %s"):format(row[1], row[2])
  BY_NAME[row[1]] = { name = row[1], words = row[2], call = call, flags = flags, help = row[4] }
end

---@param command table
local function print_flags(command)
  for _, name in ipairs(command.flags) do
    local flag = options.FLAGS[name]
    terminal.print(("  %-24s %s"):format(("--%s %s"):format(name, flag.value or ""), flag.help))
  end
end

---@param command table?
local function print_usage(command)
  if command then
    terminal.print(("Usage: %s\n%s."):format(command.call, command.help))
    return print_flags(command)
  end
  terminal.print("Usage: throng [COMMAND] ...")
  terminal.print("GAME is a folder, a zip or a bundled name; by default last-crown.\n")
  for _, row in ipairs(COMMANDS) do
    terminal.print(("  %-36s %s"):format(row[1] .. " " .. row[2], row[4]))
  end
  terminal.print(
    "\n`throng COMMAND --help` lists its flags. Words after -- reach scripts as `args`."
  )
end

--- The only command of an executable that `throng pack` wrote.
---@return table? command
local function packed_command()
  local path = bytes.text(C.disk_executable())
  if not (path and folder.open(path) and folder.read_file(folder.PACKED_NAME)) then return nil end
  return tables.assign(tables.copy(BY_NAME.play), {
    words = "",
    call = path:match("[^/]*$") .. " [FLAGS]",
    help = "Plays the game",
    packed_game = path,
  })
end

--- Takes the command's name off the words, if they start with one.
---@param words string[]
---@return table? command
local function named_command(words)
  if BY_NAME[words[1]] then return BY_NAME[table.remove(words, 1)] end
  local first = words[1] or ""
  if first:find("^%-") or first == "help" or C.disk_entry(first) ~= C.DISK_NOTHING then
    return nil
  end
  local hint = text.suggestion(words[1], BY_NAME)
  if hint ~= "" then options.refuse("there is no command %s%s", text.describe(first), hint) end
end

---@param command table
---@param words string[]
---@return Options
local function parse(command, words)
  local parsed = options.parse(words, command.name, tables.positions(command.flags))
  local _, most = command.words:gsub("%S+", "")
  if #parsed.words > most or #parsed.words < most and not command.words:find("%[") then
    options.refuse("the call is: %s", command.call)
  end
  for _, place in ipairs(parsed.allow or {}) do
    if not bounds.allow(place) then options.refuse('--allow: there is no "%s"', place) end
  end
  if command.packed_game then
    parsed.words, parsed.is_packed = { command.packed_game }, true
  end
  return parsed
end

---@param words string[]
---@param session Session
---@return integer status
local function dispatch(words, session)
  local named = packed_command() or named_command(words)
  for _, word in ipairs(words) do
    if word == "--" then break end
    if word == "--help" or word == "-h" or word == "help" and #words == 1 and not named then
      return print_usage(named) or 0
    end
    if word == "--version" then
      return terminal.print("throng " .. bytes.read(C.files_read, "runtime/version")) or 0
    end
  end
  local command = named or BY_NAME.play
  local parsed = parse(command, words)

  -- Each kind has traces of its own, and 200 kinds would overflow the default limits.
  -- Tail calls count against loopunroll, and real hooks pass its default of 15.
  -- Narrowing does sums in integers, which rounds fractional and huge numbers otherwise.
  jit.opt.start(
    "-narrow",
    "maxtrace=16000",
    "maxmcode=65536",
    "sizemcode=256",
    "maxrecord=16000",
    "maxsnap=2000",
    "maxirconst=2000",
    "maxside=1000",
    "loopunroll=60"
  )
  if parsed["no-jit"] then jit.off() end
  if parsed.narrow then C.world_use_narrow_vectors(session.world) end
  C.workers_start(workers, parsed.threads or 0)
  C.world_use_workers(session.world, workers)
  local module = require("app." .. command.name)
  local start = RUNS_NO_SCRIPTS[command.name] and module or module(session)
  -- With -1, the first collection waits until the heap has grown by the usual share.
  collectgarbage("restart", -1)
  return (start(parsed))
end

---@param words string[]
---@return integer status
return function(words)
  local session = new_session()
  ---@type boolean, any
  local succeeded, result = xpcall(
    dispatch,
    function(problem) return type(problem) == "table" and problem or debug.traceback(problem) end,
    words,
    session
  )
  C.workers_stop(workers)
  session:close()
  if succeeded then return result end
  local cause = result.wrong_call or ("internal error: " .. tostring(result.message or result))
  terminal.complain("throng: " .. cause)
  return result.wrong_call and 2 or 1
end
