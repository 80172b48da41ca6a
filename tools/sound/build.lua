-- Rebuilds the bundled sounds and music. From the repository root:
--   luajit tools/sound/build.lua [NAME...]
package.path = "tools/sound/?.lua;" .. package.path

local effect = require("synth.effect")
local encode = require("synth.encode")
local random = require("synth.random")
local song = require("synth.song")

local EFFECT_BANKS = {
  { folder = "content/last-crown/sounds", module = "effects.battlefield" },
  { folder = "content/last-crown/sounds", module = "effects.spells" },
  { folder = "content/last-crown/sounds", module = "effects.creatures" },
  { folder = "content/last-crown/sounds", module = "effects.cues" },
  { folder = "content/skirmish/sounds", module = "effects.skirmish" },
  { folder = "content/template/sounds", module = "effects.template" },
}
local MUSIC_FOLDER = "content/last-crown/music"
local SCORES = { "menu", "battle", "boss" }

local was_built = {} ---@type table<string, boolean> by requested name
for _, name in ipairs(arg) do
  was_built[name] = false
end

---@param folder string
---@param name string
---@param extension string
---@param write fun(path: string)
local function build(folder, name, extension, write)
  if #arg > 0 and was_built[name] == nil then return end
  local path = ("%s/%s.%s"):format(folder, name, extension)
  print(path)
  os.execute("mkdir -p " .. folder)
  -- Traces specialised to the previous sound's patches would only slow this one down.
  jit.flush()
  write(path)
  was_built[name] = true
end

for _, bank in ipairs(EFFECT_BANKS) do
  for name, recipe in pairs(require(bank.module)) do
    build(
      bank.folder,
      name,
      "wav",
      function(path) encode.wav(path, { effect.render(recipe, random.seeded(name)) }) end
    )
  end
end

for _, name in ipairs(SCORES) do
  build(
    MUSIC_FOLDER,
    name,
    "ogg",
    function(path) encode.ogg(path, song.render(require("scores." .. name), random.seeded(name))) end
  )
end

for _, name in ipairs(arg) do
  if not was_built[name] then
    io.stderr:write(("there is no effect or score named '%s'\n"):format(name))
    os.exit(1)
  end
end
