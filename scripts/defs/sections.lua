-- Each kind of definition and its fields, beyond those that the C field table gives.
local C = require("native")
local behaviour = require("defs.behaviour")
local presentation = require("defs.presentation_sections")
local tables = require("util.tables")
local traits = require("defs.traits")
local types = require("defs.types")

---@class Section
---@field name string
---@field plural string? its key in a JSON file
---@field space string definitions in one space cannot share a name
---@field fields Field[]
---@field by_name table<string, Field>

local field, number, name, list_of = types.field, types.number, types.name, types.names
local FAR, FOREVER = C.FAR, math.huge

local function weighted(noun)
  return types.shorthand(
    name(noun),
    types.map(name(noun), number(0, FAR)),
    function(word) return { [word] = 1 } end
  )
end

local function hook(hook_name, signature, doc)
  return field(hook_name, types.hook(signature), nil, doc)
end

local TAGS = field("tags", list_of("tag"), nil, "Tags whose fields apply first, left to right.")
local function vars(doc) return field("vars", types.merged_map(types.value), nil, doc) end
local RELATION = types.choice({ "enemy", "ally", "neutral", "any" })
local PATTERN = types.choice({ "fan", "ring", "spiral" })

local TIMER = types.record({
  after = number(0, FAR),
  every = number(0, FAR),
  run = types.callback("fun(self: Entity)"),
})

local entity = tables.extend({
  TAGS,
  vars("Its own data, with defaults. Each is read and written as `self.name`."),
  field(
    "move",
    traits.move,
    nil,
    "How it steers: one way, or several with weights. With none it travels at `vx, vy`."
  ),
  field("weapon", list_of("weapon"), nil, "What it holds when it spawns."),
  field("behaviour", behaviour.type, nil, "Its steps, or its phases."),
  field(
    "timers",
    types.merged_map(TIMER),
    nil,
    "Named timers. One with `after` or `every` starts at the spawn."
  ),
  field(
    "drops",
    weighted("entity or factory"),
    nil,
    "What it leaves when it dies, and how many on average."
  ),
  field(
    "split",
    types.record({ into = name("entity"), count = types.integer(0, 1e4), spread = number(0, 7) }),
    nil,
    "Shots that it bursts into when it dies: a ring, or a fan if `spread` is given."
  ),
  field(
    "joins",
    weighted("factory"),
    nil,
    "Factories that may choose it, with its weight in each."
  ),
  field("cost", number(0.001, FAR), 1, "What it takes from a factory's `budget`."),
  hook("on_spawn", "fun(self: Entity)", "Runs before `spawn` returns."),
  hook("on_update", "fun(self: Entity, dt: number)", "Runs every tick."),
  hook("on_hit", "fun(self: Entity, other: Entity)", "It touched something that it `hits`."),
  hook("on_damage", "fun(self: Entity, amount: number, source: Entity?)", "It was hurt."),
  hook(
    "on_death",
    "fun(self: Entity, killer: Entity?)",
    "It died, was spent or reached its `lifetime`."
  ),
  hook("on_wall", "fun(self: Entity, wall: Entity)", "A wall stopped it."),
  hook(
    "on_pickup",
    "fun(self: Entity, collector: Entity)",
    "Makes it a pick-up, which goes when something with a `pickup_range` touches it."
  ),
}, traits.fields)

local phase = {
  field("until_health", number(0, 1), nil, "It ends when health falls to this fraction."),
  field("duration", number(0, FAR), nil, "It ends after this many seconds."),
  hook("on_enter", "fun(self: Entity)", "Runs as the phase starts."),
  hook("on_leave", "fun(self: Entity)", "Runs as the phase ends, or the entity dies in it."),
}
local NOT_IN_PHASES = { behaviour = true, joins = true, cost = true, on_spawn = true }
for _, entity_field in ipairs(entity) do
  if not NOT_IN_PHASES[entity_field.name] then table.insert(phase, entity_field) end
end

local weapon = {
  TAGS,
  vars("Constants for its `attack`, which reads them as `weapon.name`."),
  field("range", number(0, FOREVER), 100, "From its holder's centre to the edge of a target."),
  field(
    "cooldown",
    number(0, FAR),
    1,
    "Seconds between attacks; at least a tick, before `attack_rate` divides it."
  ),
  field("health_modifier", number(-FAR, FAR), 0, "Added to its holder's `max_health`."),
  field("targets", RELATION, "enemy", "Whom it attacks."),
  field(
    "prefer",
    types.choice({ "nearest", "weakest", "strongest", "furthest" }),
    "nearest",
    "Which of those in range it picks: by distance, by health, or the one with the least way left to go."
  ),
  field(
    "through_walls",
    types.boolean,
    false,
    "Walls neither hide its targets nor stop its attacks and shots."
  ),
  field(
    "automatic",
    types.boolean,
    true,
    "Whether it attacks by itself when a target is in range."
  ),
  field("sprite", name("sprite"), nil, "Drawn in its holder's hand."),
  field("sound", name("sound"), nil, "Played with each attack."),
  field(
    "damage",
    number(0, FAR),
    nil,
    "Dealt by each hit. It replaces a projectile's `contact_damage`."
  ),
  field("knockback", number(-1e7, 1e7), nil, "The push that each hit gives."),
  field("inflicts", name("status"), nil, "A status that each hit applies."),
  field("projectile", name("entity"), nil, "The attack shoots this."),
  field("count", types.integer(0, 1e4), 1, "How many it shoots."),
  field(
    "pattern",
    PATTERN,
    "fan",
    "A fan across `spread`, a full ring, or a ring that turns at `turn`."
  ),
  field("spread", number(0, 7), nil, "The fan's width in radians; by default 0.15 between shots."),
  field("turn", number(-1e4, 1e4), 2, "Radians a second that a spiral turns."),
  field("offset", number(0, 1e6), 0, "How far from its holder's centre each shot starts."),
  field("arc", number(0, 7), nil, "The attack is a sweep this many radians wide."),
  field("beam", number(0, FAR), nil, "The attack is a line this wide."),
  field("area", number(0, FAR), nil, "The attack is a blast of this radius on the target."),
  field(
    "attack",
    types.callback("fun(owner: Entity, target: Entity, weapon: table, angle: number)"),
    nil,
    "What the attack does, in place of the fields above. `target` is nil if it was fired at an angle."
  ),
  hook(
    "on_fire",
    "fun(owner: Entity, target: Entity, weapon: table, angle: number)",
    "Runs after each attack."
  ),
}

local PLACE = types.record({
  shape = types.choice({ "point", "circle", "ring", "line", "box" }),
  radius = number(0, FAR),
  width = number(0, FAR),
  height = number(0, FAR),
  around = name("entity or tag"),
  distance = number(0, FAR),
})

local factory = {
  TAGS,
  field(
    "entity",
    weighted("entity or factory"),
    nil,
    "What it spawns: one name, or several with weights."
  ),
  field("count", types.integer(0, C.MAX_CAPACITY), 1, "How many it spawns."),
  field(
    "budget",
    number(0, FAR),
    nil,
    "In place of `count`: it spawns until it can afford no entity's `cost`."
  ),
  field("weapon", weighted("weapon"), nil, "The weapon that it gives each, in place of its own."),
  field(
    "place",
    types.or_function(PLACE, "fun(x: number, y: number, index: integer): number, number"),
    nil,
    "Where they appear: in a shape, centred on the spawn point or `around` an entity, and moved `distance` in a random direction."
  ),
  field(
    "formation",
    types.record({
      shape = types.choice({ "ring", "wedge", "line" }),
      spacing = number(0, 1e5),
      columns = types.integer(1, 1e6),
      leader = name("entity"),
    }),
    nil,
    "They march behind a `leader`, or the first of them."
  ),
  field("set", traits.overrides, nil, "Fields to set on each."),
  hook("on_spawn", "fun(self: Entity)", "Runs for each entity that it spawns."),
  field(
    "behaviour",
    behaviour.type,
    nil,
    "Timed waves. Spawning the factory then gives an unseen entity that runs these steps."
  ),
  vars("That entity's data."),
}

local modifiers = types.map(name("numeric field or var"), number(-FAR, FAR))

local status = {
  TAGS,
  field("duration", number(0, FOREVER), 1, "Seconds that it lasts after it was last applied."),
  field("max_stacks", types.integer(1, 1000), 1, "How many times it can add up."),
  field("add", modifiers, nil, "Added to fields, for each stack."),
  field("scale", modifiers, nil, "Multiplies fields, for each stack, after adding."),
  field("set", types.record(traits.types), nil, "Fields that it holds at one value."),
  hook("on_apply", "fun(self: Entity, source: Entity?)", "Runs when the first stack goes on."),
  hook("on_expire", "fun(self: Entity)", "Runs when it comes off a living entity."),
}

local faction = {
  field(
    "friends",
    list_of("faction"),
    nil,
    "Factions that it sides with. Two entities with a friend in common are allies."
  ),
  field("foes", list_of("faction"), nil, "Factions that it attacks."),
}

local function callback(callback_name, signature, doc)
  return field(callback_name, types.callback(signature), nil, doc)
end

local state = {
  field("simulates", types.boolean, false, "Whether the world steps while it is on top."),
  field("overlay", types.boolean, false, "Whether the state under it is drawn too."),
  vars("What `self` starts with."),
  field("behaviour", behaviour.type, nil, "Steps that run while it is on top, as for a cutscene."),
  callback("enter", "fun(self: table)", "It was put on the stack."),
  callback("leave", "fun(self: table)", "It is being taken off."),
  callback(
    "close",
    "fun(self: table)",
    "The player is closing the window. Runs for each state, from the top."
  ),
  callback("update", "fun(self: table, dt: number)", "Runs every tick while it is on top."),
  callback(
    "ui",
    "fun(self: table)",
    "Its menus. Runs after `update` to act, and after `draw` to be seen."
  ),
  callback("draw_ground", "fun(self: table)", "Draws in the world, under the entities."),
  callback("draw_world", "fun(self: table)", "Draws in the world, over the entities."),
  callback("draw", "fun(self: table)", "Draws on the screen."),
}

local game = {
  field("title", types.string, nil, "The window's title; by default the folder's name."),
  field(
    "id",
    types.string,
    nil,
    "Names its storage folder; by default the title, or else the game's path."
  ),
  field("start", name("state"), nil, "The first state. Needed if there are several."),
  field("player", name("entity"), nil, "Whom `throng sandbox` puts in the arena."),
  field("capacity", types.integer(1, C.MAX_CAPACITY), 65536, "The most entities alive at once."),
  field(
    "width",
    types.integer(16, 16384),
    1280,
    "The screen's size, in the units that `draw` uses."
  ),
  field(
    "height",
    types.integer(16, 16384),
    720,
    "The screen's size, in the units that `draw` uses."
  ),
  field("background", types.color, 0x1a1c24, "The colour behind everything."),
  field("font", name("font"), nil, "The default font."),
  vars("`world.vars`, with defaults."),
  callback(
    "bot",
    "fun(actions: table<string, number|boolean>, memory: table): number?, number?",
    "Plays for `--bot`: sets this tick's actions, and may return a pointer position."
  ),
}

---@type table<string, Section>
local sections = {}

---@param section_name string
---@param plural string?
---@param fields Field[]
---@param space string?
local function add(section_name, plural, fields, space)
  local by_name = {}
  for _, member in ipairs(fields) do
    by_name[member.name] = member
  end
  sections[section_name] = {
    name = section_name,
    plural = plural,
    fields = fields,
    by_name = by_name,
    space = space or section_name,
  }
end

add("game", nil, game)
add("faction", "factions", faction)
add("tag", "tags", { TAGS }, "thing")
add("entity", "entities", entity, "thing")
add("phase", nil, phase)
add("factory", "factories", factory, "thing")
add("weapon", "weapons", weapon)
add("status", "statuses", status)
add("state", nil, state)
add("action", "actions", presentation.action)
add("sprite", "sprites", presentation.sprite)
add("particles", "particles", presentation.particles)

return sections
