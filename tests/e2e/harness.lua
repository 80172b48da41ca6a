-- For tests of the real executable. Each is run as `luajit tests/e2e/NAME_test.lua path/to/throng`:
--
--   local harness = require("tests.e2e.harness")
--   harness.test("it prints", function()
--     local result = harness.run({ "run", harness.folder({ ["a.lua"] = "print(1)" }), "--ticks", 1 })
--     harness.contains(result.output, "1")
--   end)
--   harness.finish()
local ffi = require("ffi")

ffi.cdef("int usleep(unsigned); int kill(int, int); int mkdir(const char *, unsigned);")

local harness = {}

--- The seconds that any wait may take, and the text in the names of the tests to run.
harness.patience, harness.only = 120, arg[2] or ""

local SIGKILL, SIGTERM = 9, 15
local passed, failed, names_made, processes = 0, 0, 0, {}
local server, display

function harness.quote(word) return "'" .. tostring(word):gsub("'", "'\\''") .. "'" end

function harness.command_line(words)
  local quoted = {}
  for position, word in ipairs(words) do
    quoted[position] = harness.quote(word)
  end
  return table.concat(quoted, " ")
end

local command_line = harness.command_line

--- Runs a program that must succeed, and gives what it printed.
function harness.shell(words)
  local pipe = assert(io.popen(command_line(words) .. ' 2>&1; echo " $?"'))
  local output, status = pipe:read("*a"):match("^(.-)\n? (%d+)\n$")
  pipe:close()
  if status ~= "0" then error(("%s failed: %s"):format(command_line(words), output), 2) end
  return output
end

harness.executable = harness.shell({ "realpath", (assert(arg[1], "give the path of throng")) })
local root = harness.shell({ "mktemp", "-d" })

--- A path that nothing has yet, in a folder that is removed at the end.
function harness.path(ending)
  names_made = names_made + 1
  return ("%s/%d%s"):format(root, names_made, ending or "")
end

--- A file's content, or nil.
function harness.read(path)
  local file = io.open(path, "rb")
  if not file then return nil end
  local content = file:read("*a")
  file:close()
  return content
end

function harness.write(path, content)
  local file = io.open(path, "wb")
  if not file then harness.shell({ "mkdir", "-p", path:match("^(.*)/") }) end
  file = file or assert(io.open(path, "wb"))
  file:write(content)
  file:close()
end

--- Replaces the first `old` in a file with `new`.
function harness.edit(path, old, new)
  local content = assert(harness.read(path), path)
  local first, last = content:find(old, 1, true)
  assert(first, path .. " does not contain " .. old)
  harness.write(path, content:sub(1, first - 1) .. new .. content:sub(last + 1))
end

--- A new folder with these files by path, laid over a copy of `original` if that is given.
function harness.folder(files, original)
  local path = harness.path()
  if original then
    harness.shell({ "cp", "-RL", original, path })
  else
    assert(ffi.C.mkdir(path, tonumber("755", 8)) == 0, "cannot make " .. path)
  end
  for name, content in pairs(files or {}) do
    harness.write(path .. "/" .. name, content)
  end
  return path
end

--- Copies of a file's content: `count` that are cut short, and as many with a byte changed.
function harness.damaged_copies(content, count)
  local copies = {}
  for step = 0, count - 1 do
    local at = math.floor(step * (#content - 1) / (count - 1)) + 1
    local changed = string.char(255 - content:byte(at))
    table.insert(copies, content:sub(1, at - 1))
    table.insert(copies, content:sub(1, at - 1) .. changed .. content:sub(at + 1))
  end
  return copies
end

function harness.sleep(seconds) ffi.C.usleep(seconds * 1e6) end

--- Gives the first true value of `condition`, or nil if it takes too long.
function harness.wait_until(condition)
  local deadline = os.time() + harness.patience
  while os.time() < deadline do
    local value = condition()
    if value then return value end
    harness.sleep(0.005)
  end
end

function harness.equal(actual, expected, what)
  if actual == expected then return end
  error(
    ("%s: expected %s, got %s"):format(what or "value", tostring(expected), tostring(actual)),
    2
  )
end

function harness.contains(whole, part)
  if not whole:find(part, 1, true) then error(("expected %q in:\n%s"):format(part, whole), 2) end
end

function harness.lacks(whole, part)
  if whole:find(part, 1, true) then error(("did not expect %q in:\n%s"):format(part, whole), 2) end
end

local Process = {}
Process.__index = Process

local function spawn(line, is_merged)
  local files = harness.path()
  os.execute(
    ("(%s >%s.out 2>%s </dev/null & echo $! >%s.pid; wait $!; echo $? >%s.status) >/dev/null 2>&1 &"):format(
      line,
      harness.quote(files),
      is_merged and "&1" or harness.quote(files) .. ".err",
      harness.quote(files),
      harness.quote(files)
    )
  )
  local pid = harness.wait_until(
    function() return tonumber(harness.read(files .. ".pid") or "") end
  )
  return setmetatable({ files = files, pid = pid, seen = 0 }, Process)
end

function Process:output() return harness.read(self.files .. ".out") or "" end

--- The exit status, or nil while it runs.
function Process:status() return tonumber(harness.read(self.files .. ".status") or "") end

--- Its resident memory.
function Process:megabytes()
  return harness.read(("/proc/%d/status"):format(self.pid)):match("VmRSS:%s*(%d+)") / 1024
end

--- Waits for `text` in the output after what was last waited for, and gives the rest of that line.
function Process:wait_for(text)
  local rest
  harness.wait_until(function()
    local has_ended, output = self:status(), self:output()
    local _, last = output:find(text, self.seen + 1, true)
    rest = last and output:match("^([^\n]*)\n", last + 1)
    if rest then self.seen = last + #rest end
    return rest or has_ended
  end)
  return rest or error(("%q never came in:\n%s"):format(text, self:output():sub(-2000)), 2)
end

--- As `wait_for`, but passes over all that it has printed so far.
function Process:wait_for_next(text)
  self.seen = #self:output()
  return self:wait_for(text)
end

--- Waits for it to end, and gives { status, output, errors }.
function Process:wait()
  local status = harness.wait_until(function() return self:status() end)
  if not status then error("it did not end; it printed:\n" .. self:output():sub(-2000), 2) end
  return { status = status, output = self:output(), errors = harness.read(self.files .. ".err") }
end

--- Asks it to quit, as closing its window does.
function Process:stop(signal)
  if not self:status() then ffi.C.kill(self.pid, signal or SIGTERM) end
  return self:wait()
end

function Process:kill() return self:stop(SIGKILL) end

--- Sends input to its window, as in `game:xdotool("key", "F5")`.
function Process:xdotool(...) -- luacheck: no self
  return harness.shell({ "env", "DISPLAY=" .. display, "xdotool", ... })
end

local function launch(words, options, is_merged)
  local line = { "env", "-C", options.directory or ".", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY" }
  table.insert(line, "XDG_DATA_HOME=" .. harness.data)
  table.insert(line, "SDL_AUDIODRIVER=dummy")
  table.insert(line, options.window and "DISPLAY=" .. display or "SDL_VIDEODRIVER=")
  for name, value in pairs(options.env or {}) do
    table.insert(line, name .. "=" .. value)
  end
  table.insert(line, options.program or harness.executable)
  local process = spawn(command_line(line) .. " " .. command_line(words), is_merged)
  table.insert(processes, process)
  return process
end

--- Runs throng with no display, and gives { status, output, errors }. The options are `env`,
--- `directory`, and `program` to run in its place.
function harness.run(words, options) return launch(words, options or {}):wait() end

local function take_window(process)
  local function shrink_and_focus()
    process:xdotool("search", "--onlyvisible", "--name", ".", "windowsize", 320, 180, "windowfocus")
  end
  harness.wait_until(function()
    -- Each try starts a program, so trying sooner would only slow the game's start.
    harness.sleep(0.05)
    return process:status() or pcall(shrink_and_focus)
  end)
end

--- Starts throng and gives its process, whose output has the errors in it too. With the option
--- `window` it gets a display of 1280 by 720, and this waits until its window takes keys. The window
--- is shrunk to 320 by 180, since every pixel is drawn in software.
function harness.start(words, options)
  options = options or {}
  if options.window and not server then
    server = spawn("Xvfb -displayfd 1 -screen 0 1280x720x24 -nolisten tcp -noreset")
    display = ":" .. harness.wait_until(function() return server:output():match("^(%d+)\n") end)
    -- In the middle, where it starts, the pointer would pick a menu's control as a window opens.
    harness.shell({ "env", "DISPLAY=" .. display, "xdotool", "mousemove", 1279, 719 })
  end
  local process = launch(words, options, true)
  if options.window then take_window(process) end
  return process
end

--- Zips an entry of a folder, or all of it, with a program other than Throng.
function harness.zip(folder, entry)
  local path = harness.path(" é.ZIP")
  local tar = { "cmake", "-E", "tar", "cf", path, "--format=zip", entry or "." }
  -- With no locale, CMake cannot read names with accents.
  harness.shell({ "env", "-C", folder, "LC_ALL=C.UTF-8", unpack(tar) })
  return path
end

--- Runs one test with an empty user's data folder, `harness.data`. A second word on the command
--- line picks tests by name.
function harness.test(name, body)
  if not name:find(harness.only, 1, true) then return end
  harness.data = harness.path()
  local succeeded, problem = pcall(body)
  for _, process in ipairs(processes) do
    process:kill()
  end
  processes = {}
  print((succeeded and "ok   " or "FAIL ") .. name)
  if not succeeded then print("    " .. tostring(problem):gsub("\n", "\n    ")) end
  passed, failed = passed + (succeeded and 1 or 0), failed + (succeeded and 0 or 1)
end

function harness.clean_up()
  if server then server:stop() end
  harness.shell({ "chmod", "-R", "u+rwX", root })
  harness.shell({ "rm", "-rf", root })
end

function harness.finish()
  harness.clean_up()
  print(("%d passed, %d failed"):format(passed, failed))
  os.exit(failed == 0 and 0 or 1)
end

harness.data = harness.path()
io.stdout:setvbuf("line")

return harness
