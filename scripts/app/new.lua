local C = require("native")
local bytes = require("util.bytes")
local folder = require("files.folder")
local json = require("util.json")
local options = require("app.options")
local tables = require("util.tables")
local terminal = require("util.terminal")

--- They are hidden, so that the game does not load them as definitions.
---@return table<string, string> content by path
local function editor_files()
  local luals = {
    ["runtime.version"] = "LuaJIT",
    ["runtime.builtin"] = { io = "disable", os = "disable", debug = "disable", ffi = "disable" },
    ["workspace.checkThirdParty"] = false,
    ["workspace.library"] = { ".throng" },
  }
  local definition_files = { "*.json", "!.*.json", "!.*/**", "!sprites/**", "!maps/**" }
  local vscode = {
    ["json.schemas"] = { { fileMatch = definition_files, url = "./.throng/schema.json" } },
  }
  return {
    [".luarc.json"] = json.encode(luals, "") .. "\n",
    [".vscode/settings.json"] = json.encode(vscode, "") .. "\n",
    [".throng/annotations.lua"] = require("reference.annotations")(),
    [".throng/schema.json"] = require("reference.schema")(),
  }
end

---@return table<string, string> content by path
local function template_files()
  local opened, problem = folder.open(folder.bundled() .. "/template")
  if not opened then options.refuse("%s", problem) end
  local files = {}
  for _, path in ipairs((folder.walk())) do
    files[path] = assert(folder.read_file(path))
  end
  return files
end

---@param source string the template's game.lua
---@param path string the new game's absolute path
---@return string
local function personalise(source, path)
  local title = path:match("[^/]*$")
  -- Two games that are both called "my-game" must not share their saves.
  local origin = path .. os.time()
  local id = bit.tohex(C.hash_bytes(origin, #origin, 0), 8) .. "-" .. title
  local values = { ['"Template"'] = ("%q"):format(title), ['"template"'] = ("%q"):format(id) }
  return (source:gsub('"%a+"', values))
end

---@param path string
local function make_folder(path)
  local problem = bytes.text(C.disk_make_folder(path))
  if problem then options.refuse('cannot make the folder "%s": %s', path, problem) end
end

--- Hidden files, such as a new repository's, may be there already.
---@param target string
---@param files table<string, string>
local function check_empty(target, files)
  if C.disk_entry(target) == C.DISK_FILE then
    options.refuse('"%s" is a file; give a new or empty folder', target)
  end
  local taken = tables.sorted_keys(files)
  for _, name in ipairs(folder.open(target .. "/") and folder.list("game") or {}) do
    if not name:find("^%.") then table.insert(taken, 1, name) end
  end
  for _, path in ipairs(taken) do
    if C.disk_entry(target .. "/" .. path) ~= C.DISK_NOTHING then
      options.refuse('"%s" already has %s; give a new or empty folder', target, path)
    end
  end
end

---@param word string
---@return string
local function for_shell(word)
  return word:find("^[%w_./-]+$") and word or "'" .. word:gsub("'", "'\\''") .. "'"
end

---@param given Options
---@return integer status
return function(given)
  local target = given.words[1]
  if target == "" then options.refuse("the folder needs a name") end
  local files = tables.assign(template_files(), editor_files())
  check_empty(target, files)
  make_folder(target)
  files["game.lua"] = personalise(files["game.lua"], assert(bytes.text(C.disk_absolute(target))))
  for path, content in tables.sorted_pairs(files) do
    make_folder(target .. "/" .. (path:match("^(.*)/") or ""))
    options.write(target .. "/" .. path, content)
  end
  local shown = for_shell(target)
  terminal.print(("Made a game. Next:\n  throng play %s\n  throng test %s"):format(shown, shown))
  terminal.print("Change enemies/slime.lua while it plays, or copy that file to add an enemy.")
  return 0
end
