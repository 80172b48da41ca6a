-- Checks what can be told of a game's sprites without decoding their images.
local check = require("util.check")
local json = require("util.json")
local loading = require("files.loading")
local sheets = require("defs.sheets")
local tables = require("util.tables")
local text = require("util.text")

local sprite_checks = {}

--- The content of each sheet when it was last found good, so that a reload need not parse it again.
---@type table<string, string>
local valid = {}

--- Reads the JSON that Aseprite exported beside an image. Raises an error that starts with the path.
---@param path string
---@return Sheet
function sprite_checks.read_sheet(path)
  local data, problem = json.decode(loading.read(path), path, "frames")
  if problem then check.fail("%s", problem) end
  local worked, sheet = pcall(sheets.from_aseprite, data)
  if not worked then check.fail("%s: %s", path, sheet) end
  return sheet
end

---@param path string
local function validate_sheet(path)
  local content = loading.read(path)
  if valid[path] ~= content then sprite_checks.read_sheet(path) end
  valid[path] = content
end

---@param defs Definitions
---@param problems string[]
function sprite_checks.validate(defs, problems)
  for name, definition in tables.sorted_pairs(defs.sprite) do
    if not defs.assets.sprite[name] then
      local hint = text.suggestion(name, defs.assets.sprite)
      local why = check.refusals.sprite[name] or ('sprites/ has no image "%s"%s'):format(name, hint)
      problems[#problems + 1] = definition.where .. ": " .. why
    end
  end
  for _, path in tables.sorted_pairs(defs.assets.sheet) do
    loading.attempt(problems, validate_sheet, path)
  end
end

return sprite_checks
