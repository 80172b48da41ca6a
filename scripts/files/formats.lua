-- The formats that each folder of assets may hold, and what to say of a file in any other.
local tables = require("util.tables")

local formats = {}

local TILED = tables.positions({ "tmx", "tmj", "tsx", "tsj", "tx", "tj" })

--- For each folder, the noun that each extension is read as.
---@type table<string, table<string, string>>
formats.FOLDERS = {
  sprites = { png = "sprite", jpg = "sprite", jpeg = "sprite", json = "sheet" },
  sounds = { wav = "sound", ogg = "sound", mp3 = "sound" },
  music = { wav = "music", ogg = "music", mp3 = "music" },
  fonts = { ttf = "font", otf = "font" },
  maps = { png = "sprite", jpg = "sprite", jpeg = "sprite" },
}

local AS_SHEET = "export it as a sprite sheet: a PNG, with its JSON data beside it"
local AS_AUDIO = "export it as WAV, Ogg Vorbis or MP3"
local AS_TILED = "turn on LDtk's export to Tiled, and load the TMX file of a level"
local AS_OUTLINES = "use a TTF or OTF font in place of a bitmap font"

--- For each noun, what to do about a file with some extension, or else about any.
local ADVICE = {
  sprite = { "export it as PNG or JPEG", aseprite = AS_SHEET, ase = AS_SHEET },
  image = { "export it as PNG or JPEG" },
  sound = { AS_AUDIO },
  music = { AS_AUDIO },
  font = { "export it as TTF or OTF", fnt = AS_OUTLINES, bdf = AS_OUTLINES },
  map = {
    "save it from Tiled as TMX or TMJ",
    ldtk = AS_TILED,
    ldtkl = AS_TILED,
    world = "load the world's TMX or TMJ maps one at a time",
  },
}
local ASKED_AS = {
  sprites = { "sprite" },
  sounds = { "sound" },
  music = { "music" },
  fonts = { "font" },
  maps = { "map", "sprite" },
}

---@param path string
---@return string extension in lower case
function formats.extension(path) return (path:match("%.([^./]*)$") or ""):lower() end

--- Whether only Tiled's files have this path's extension.
---@param path string
---@return boolean
function formats.is_tiled(path) return TILED[formats.extension(path)] ~= nil end

--- Whether a file is named after one that is read, as hero.png.import and cave.tmx.bak are.
---@param path string
---@param top string its folder
---@return boolean
function formats.is_side_file(path, top)
  local stem = path:gsub("%.[^./]*$", "")
  return formats.FOLDERS[top][formats.extension(stem)] ~= nil or formats.is_tiled(stem)
end

--- What a game calls the file at `path`, which is in one of the folders.
---@param path string
---@param noun string
---@return string
function formats.name(path, noun)
  local top, name = path:gsub("%.[^./]*$", ""):match("^([^/]*)/(.*)$")
  return noun == "sprite" and top:lower() == "maps" and "maps/" .. name or name
end

---@param path string
---@param noun string what it was wanted as
---@return string
function formats.refusal(path, noun)
  local extension = formats.extension(path)
  local advice = ADVICE[noun][extension] or ADVICE[noun][1]
  return ("%s: Throng does not read .%s files as %s; %s"):format(
    path,
    extension,
    noun == "music" and noun or noun .. "s",
    advice
  )
end

--- What to tell a game that asks for one of these files, with or without its extension.
---@param unread table<string, string> the folder of each file that is not read, by its path
---@return table<string, table<string, string>> by noun and name
function formats.refusals(unread)
  local refusals = {}
  for noun in pairs(ADVICE) do
    refusals[noun] = {}
  end
  for path, top in tables.sorted_pairs(unread) do
    for _, noun in ipairs(path:find("/") and ASKED_AS[top] or {}) do
      local name, by_name = formats.name(path, noun), refusals[noun]
      if not by_name[name] or ADVICE[noun][formats.extension(path)] then
        by_name[name] = formats.refusal(path, noun)
      end
      by_name[name .. (path:match("%.[^./]*$") or "")] = formats.refusal(path, noun)
    end
  end
  return refusals
end

return formats
