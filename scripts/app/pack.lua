local C = require("native")
local bytes = require("util.bytes")
local ffi = require("ffi")
local folder = require("files.folder")
local identity = require("history.identity")
local options = require("app.options")
local part = require("world.part")
local tables = require("util.tables")
local terminal = require("util.terminal")
local text = require("util.text")

local MOST_BYTES = 2 ^ 30

---@param game Folder
---@param output string
---@return { path: string, content: string }[]
local function collect(game, output)
  local earlier_output = bytes.text(C.disk_absolute(output))
  local files, total = { { path = folder.PACKED_NAME, content = game.name } }, 0
  for _, path in ipairs((folder.walk())) do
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

--- A game with no id or title is known by its path, which a packed one does not keep.
---@param game Folder
---@param files Files
---@return boolean can_go_on
local function ask_for_id(game, files)
  local request = ('give the game an id, such as game { id = "%s" }, which keeps its saves'):format(
    identity.of_path(game)
  )
  for path, source in tables.sorted_pairs(files.sources) do
    local at = path:lower():find("%.lua$") and source:find("%f[%w_]storage%s*%.")
    if at then
      local message = "%s:%d: a packed game would lose its storage when it is moved; %s"
      terminal.complain(message:format(path, text.line_at(source, at), request))
      return false
    end
  end
  terminal.complain("throng: a player's settings are lost when this file is moved; " .. request)
  return true
end

---@param session Session
return part(function(session)
  local check_game = require("app.check")(session)

  ---@param given Options
  ---@return integer status
  return function(given)
    local output = given.output
    if not output then options.refuse("pack needs -o FILE, the executable to write") end
    if C.disk_entry(output) == C.DISK_FOLDER then
      options.refuse('"%s" is a folder; -o names the executable to write', output)
    end
    local status, defs, game = check_game(given)
    if status ~= 0 or not (defs.game.id or ask_for_id(game, defs.files)) then return 1 end
    local runtime = assert(bytes.text(C.disk_executable()))
    local replaced = bytes.text(C.disk_absolute(output))
    if replaced == game.path or replaced == runtime then
      options.refuse('writing "%s" would replace what is being packed', output)
    end
    local files = collect(game, output)
    local packed = assert(bytes.read(C.disk_read, runtime)) .. zip(files)
    options.write(output, packed, true)
    local count = #files == 2 and "1 file" or #files - 1 .. " files"
    terminal.print(("Packed %s into %s (%.1f MB)."):format(count, output, #packed / 2 ^ 20))
    local needs = "It runs on %s, on %s, and needs these system libraries:\n  %s"
    terminal.print(needs:format(ffi.string(C.linkage_system()), jit.arch, libraries()))
    return 0
  end
end)
