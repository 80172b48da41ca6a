-- Reads the command line.
local bytes = require("util.bytes")
local text = require("util.text")

---@class Flag
---@field value string? what follows it, as the usage shows it
---@field least number? for a number
---@field most number?
---@field repeats boolean? its values make a list
---@field help string

---@class Options
---@field words string[]
---@field args string[] what came after "--"
---@field [string] any

local options = {}

---@type table<string, Flag>
options.FLAGS = {
  ticks = {
    value = "N",
    least = 0,
    most = 2 ^ 31,
    help = "Stop after N ticks and print a JSON summary",
  },
  seed = { value = "N", least = 0, most = 2 ^ 53, help = "Seed the random streams" },
  state = { value = "NAME", help = "Start in this state" },
  bot = { help = "Let the game's bot play" },
  record = { value = "FILE", help = "Write a replay" },
  screenshot = { value = "FILE.png", help = "Write the last frame" },
  threads = {
    value = "N",
    least = 1,
    most = 16,
    help = "Threads for the step; by default one a core, up to 8",
  },
  ["restore-every"] = {
    value = "N",
    least = 1,
    most = 2 ^ 31,
    help = "Save and restore the game every N ticks, which must change nothing",
  },
  ["no-jit"] = { help = "Interpret all Lua" },
  narrow = { help = "Use 4-lane vectors even where the CPU has AVX2" },
  allow = {
    value = "PATH",
    repeats = true,
    help = "Let the game's links and t:draw reach this folder or file",
  },
  watch = { help = "Show it in a window" },
  recorded = { help = "Use the scripts that the replay holds, even if the game's have changed" },
  game = { value = "GAME", help = "Where the game is now" },
  filter = { value = "TEXT", help = "Run only the tests whose file or name contains this" },
  runs = { value = "N", least = 1, most = 1e6, help = "How many fights; by default 20" },
  json = { help = "Print JSON" },
  output = { value = "FILE", help = "The file to write (or -o)" },
}

--- Ends the command with status 2.
---@param format string
---@param ... any
function options.refuse(format, ...) error({ wrong_call = format:format(...) }, 0) end

--- Writes a file where the command line said to, or ends the command.
---@param path string
---@param content string
---@param is_executable boolean?
function options.write(path, content, is_executable)
  local problem = bytes.write(path, content, is_executable)
  if problem then options.refuse('cannot write "%s": %s', path, problem) end
end

---@param name string
---@param word string?
---@return any
local function value_of(name, word)
  local flag = options.FLAGS[name]
  if not word or word == "" or word:find("^%-%-") then
    options.refuse("--%s needs a value: --%s %s", name, name, flag.value)
  end
  if not flag.least then return word end
  local number = tonumber(word)
  if not number or not (number >= flag.least and number <= flag.most) or number % 1 ~= 0 then
    options.refuse(
      "--%s takes a whole number%s, not %s",
      name,
      text.range(flag.least, flag.most),
      text.describe(word)
    )
  end
  return number
end

---@param words string[]
---@param command string
---@param allowed table<string, any>
---@return Options
function options.parse(words, command, allowed)
  ---@type Options, integer
  local parsed, position = { words = {}, args = {} }, 1
  while words[position] do
    local word = words[position] == "-o" and "--output" or words[position]
    position = position + 1
    if word == "--" then
      parsed.args = { unpack(words, position) }
      break
    end
    local name, equals, attached = word:match("^%-%-?([^=]+)(=?)(.*)$")
    if not name then
      table.insert(parsed.words, word)
    elseif not allowed[name] or not word:find("^%-%-") then
      local hint = text.suggestion(name, allowed):gsub('"', '"--', 1)
      options.refuse("%s has no flag %s%s", command, text.describe(word), hint)
    elseif not options.FLAGS[name].value then
      parsed[name] = equals == "" or options.refuse("--%s takes no value", name)
    else
      local value = value_of(name, equals == "=" and attached or words[position])
      parsed[name] = options.FLAGS[name].repeats and { value, unpack(parsed[name] or {}) } or value
      position = position + (equals == "=" and 0 or 1)
    end
  end
  return parsed
end

return options
