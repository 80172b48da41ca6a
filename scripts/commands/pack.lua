local C = require("native")
local bytes = require("util.bytes")
local check_game = require("commands.check")
local ffi = require("ffi")
local folder = require("game.folder")
local launch = require("commands.launch")
local options = require("commands.options")

local MOST_BYTES = 2 ^ 30

---@param game Folder
---@param output string
---@return { path: string, content: string }[]
local function collect(game, output)
  local earlier_output = bytes.text(C.disk_absolute(output))
  local files, total = { { path = folder.PACKED_NAME, content = game.name } }, 0
  for _, path in ipairs((folder.walk("game"))) do
    if not path:lower():find("^tests/") and game.path .. "/" .. path ~= earlier_output then
      local content, problem = folder.read_file(path)
      if not content then options.refuse("cannot read %s: %s", path, problem) end
      total = total + #content
      if total > MOST_BYTES then options.refuse("a packed game holds at most 1 GB of files") end
      table.insert(files, { path = path, content = content })
    end
  end
  return files
end

---@param files { path: string, content: string }[]
---@return string
local function zip(files)
  ---@type any
  local entries = ffi.new("ArchiveFile[?]", #files)
  for position, file in ipairs(files) do
    entries[position - 1] = { file.path, file.content, #file.content }
  end
  -- Using `files` in the call keeps their strings alive.
  local function write(_, pointer, size) return C.archive_zip(entries, #files, pointer, size) end
  local archive, problem = bytes.read(write, "")
  return archive or options.refuse("cannot zip the game: %s", problem) --[[@as string]]
end

---@return string
local function libraries()
  local names = {}
  while C.linkage_library(#names) ~= nil do
    names[#names + 1] = ffi.string(C.linkage_library(#names))
  end
  table.sort(names)
  return table.concat(names, "\n  ")
end

---@param given Options
---@return integer status
return function(given)
  local output = given.output
  if not output then options.refuse("pack needs -o FILE, the executable to write") end
  if C.disk_entry(output) == C.DISK_FOLDER then
    options.refuse('"%s" is a folder; -o names the executable to write', output)
  end
  if check_game(given) ~= 0 then return 1 end
  local game, runtime = launch.open(given.words[1]), assert(bytes.text(C.disk_executable()))
  local replaced = bytes.text(C.disk_absolute(output))
  if replaced == game.path or replaced == runtime then
    options.refuse('writing "%s" would replace what is being packed', output)
  end
  local files = collect(game, output)
  local packed = assert(bytes.read(C.disk_read, runtime)) .. zip(files)
  options.write(output, packed, true)
  local count = #files == 2 and "1 file" or #files - 1 .. " files"
  print(("Packed %s into %s (%.1f MB)."):format(count, output, #packed / 2 ^ 20))
  local needs = "It runs on %s, on %s, and needs these system libraries:\n  %s"
  print(needs:format(ffi.string(C.linkage_system()), jit.arch, libraries()))
  return 0
end
