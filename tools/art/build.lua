-- Rebuilds the bundled art. Run from the repository root: luajit tools/art/build.lua [GROUP...]
package.path = "tools/art/?.lua;" .. package.path
local export = require("lib.export")

local CROWN = "content/last-crown/sprites/"

-- Each group is a module under sprites/ that returns its sprites by file name.
-- `plain` groups keep their canvas size and get no JSON.
local groups = {
  { name = "soldiers", folder = CROWN },
  { name = "beasts", folder = CROWN },
  { name = "machines", folder = CROWN },
  { name = "bosses", folder = CROWN },
  { name = "held", folder = CROWN .. "held/" },
  { name = "shots", folder = CROWN .. "shots/" },
  { name = "items", folder = CROWN .. "items/" },
  { name = "ground", folder = CROWN .. "ground/", plain = true },
  { name = "ruins", folder = CROWN .. "ruins/" },
  { name = "icons", folder = CROWN .. "icons/", plain = true },
  { name = "ui", folder = CROWN .. "ui/", plain = true },
  { name = "skirmish", folder = "content/skirmish/sprites/" },
  { name = "terrain", folder = "content/skirmish/sprites/", plain = true },
  { name = "template", folder = "content/template/sprites/" },
  { name = "application", folder = "packaging/", plain = true },
}

local wanted = {}
for _, name in ipairs(arg) do
  wanted[name] = true
end
for _, group in ipairs(groups) do
  if #arg == 0 or wanted[group.name] then
    wanted[group.name] = nil
    for name, sprite in pairs(require("sprites." .. group.name)) do
      local write = group.plain and export.image or export.sprite
      write(group.folder .. name, sprite)
    end
  end
end
if #arg == 0 or wanted.font then
  wanted.font = nil
  export.file("content/last-crown/fonts/crown.ttf", require("font"))
end
if next(wanted) then error("no sprite group named " .. next(wanted), 0) end
