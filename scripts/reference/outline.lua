-- The kinds of definition, in the order that they are presented, and what each is for.
local sections = require("defs.sections")
local tables = require("util.tables")

---@class Chapter
---@field section Section
---@field doc string
---@field fields Field[] a tag's are those of all that takes tags, so a name may come twice

local PURPOSES = {
  { "game", "The game as a whole." },
  { "entity", "A kind of thing in the world." },
  { "tag", "Fields to share. It may have any field of what it is given to." },
  { "phase", "A stretch of a behaviour, with its steps as a list after its fields." },
  { "faction", "A side. There can be 32." },
  { "weapon", "An attack that an entity holds." },
  { "status", "A timed change to an entity's fields." },
  { "factory", "A group or a run of waves, spawned by name as an entity is." },
  { "state", "A screen, on the stack of states." },
  { "action", "A named input." },
  { "sprite", "How an image is cut into frames." },
  { "particles", "A burst for `effects.burst`." },
}

---@type Chapter[]
local outline, taggable = {}, {}
for position, row in ipairs(PURPOSES) do
  local section = sections[row[1]]
  outline[position] =
    { section = section, doc = row[2], fields = row[1] == "tag" and taggable or section.fields }
  if section.by_name.tags and section.plural then tables.extend(taggable, section.fields) end
end

return outline
