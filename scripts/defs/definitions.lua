-- From a game's files to everything that it defines, or to every error in them.
local C = require("native")
local Places = require("defs.places")
local Resolver = require("defs.resolver")
local Statics = require("defs.statics")
local behaviour = require("defs.behaviour")
local check = require("util.check")
local control_names = require("defs.control_names")
local factions = require("defs.factions")
local formats = require("files.formats")
local kinds = require("defs.kinds")
local loader = require("defs.loader")
local maps = require("defs.maps")
local sections = require("defs.sections")
local sprite_checks = require("defs.sprite_checks")
local tables = require("util.tables")
local text = require("util.text")
local traits = require("defs.traits")

--- Besides these, each section's name leads to its definitions' values by name, defaults filled in.
---@class Definitions
---@field [string] any
---@field game table
---@field files Files
---@field loaded Loaded
---@field statics Statics
---@field seed integer? what the files loaded with, if they drew random numbers
---@field places Places
---@field refusals table<string, table<string, string>> what to say of a name that cannot be used, by noun
---@field revision string differs when the sources do
---@field assets Assets
---@field resolved table<string, table<string, Resolved>>
---@field names Names
---@field lists table<string, string[]> for each noun that C knows by number, the names in order
---@field numbers table<string, table<string, integer>> the other way round
---@field sprite_names string[]
---@field masks table<string, Masks>
---@field kinds table<string, Kind>
---@field profiles Profile[]
---@field maps table<string, Stage>
---@field tilesets table<string, Tileset> by source
---@field tileset_names table<string, Tileset[]> by each name that a script may use
---@field color_keys table<string, integer> for some sprites, the colour that a map takes as clear
---@field members table<any, table> the profiles of each name that has been asked for
---@field rosters table<any, any> the entities of each name that has been asked for, which C keeps

local definitions = {}

--- A state with nothing in it but a running world, for tests and for games with no state.
definitions.ARENA = "(arena)"

local MOST_OF_A_SECTION = 30000

---@param loaded Loaded
---@param problems string[]
---@return table<string, table<string, Written>> by section and name
local function index_by_name(loaded, problems)
  local by_section, spaces, counts = {}, {}, {}
  for name, section in pairs(sections) do
    by_section[name], spaces[section.space], counts[name] = {}, {}, 0
  end
  for _, written in ipairs(loaded.written) do
    local space, title = spaces[sections[written.section].space], Resolver.title(written)
    counts[written.section] = counts[written.section] + 1
    if not written.fields then
      table.insert(
        problems,
        ("%s: %s has no fields; write {} after its name"):format(written.where, title)
      )
      written.fields = {}
    end
    if space[written.name] then
      local first = space[written.name]
      table.insert(
        problems,
        ("%s: %s is defined twice; %s is at %s"):format(
          written.where,
          title,
          first.section == written.section and "the first" or Resolver.title(first),
          first.where
        )
      )
    elseif counts[written.section] <= MOST_OF_A_SECTION then
      space[written.name], by_section[written.section][written.name] = written, written
    elseif counts[written.section] == MOST_OF_A_SECTION + 1 then
      table.insert(
        problems,
        ("%s: %s is one too many: the limit is %d"):format(written.where, title, MOST_OF_A_SECTION)
      )
    end
  end
  by_section.game.game = by_section.game.game
    or { section = "game", name = "game", where = "game", fields = {} }
  by_section.state[definitions.ARENA] = by_section.state[definitions.ARENA]
    or {
      section = "state",
      name = definitions.ARENA,
      where = "arena",
      fields = { simulates = true },
    }
  return by_section
end

---@param written table<string, table<string, Written>>
---@param assets table
---@return Names
local function gather_names(written, assets)
  local names = tables.assign(tables.assign({}, written), assets)
  names["entity or factory"] = tables.assign(tables.assign({}, written.entity), written.factory)
  names["entity or tag"] = tables.assign(tables.assign({}, written.entity), written.tag)
  local numeric = {}
  for _, trait in ipairs(traits.fields) do
    numeric[trait.name] = trait.type.merge == "number" or nil
  end
  names["numeric field or var"] = numeric
  return names
end

---@param resolved Resolved
---@return table
local function with_defaults(resolved)
  local values = tables.assign({ name = resolved.name, where = resolved.where }, resolved.values)
  for _, field in ipairs(sections[resolved.section].fields) do
    if values[field.name] == nil then values[field.name] = tables.copy(field.default) end
  end
  return values
end

---@param defs Definitions
---@param resolver Resolver
local function compile_kinds(defs, resolver)
  defs.kinds, defs.profiles = {}, {}
  for name, resolved in
    tables.sorted_pairs(
      tables.assign(tables.assign({}, defs.resolved.entity), defs.resolved.factory)
    )
  do
    if resolved.section == "entity" or resolved.values.behaviour then
      defs.kinds[name] = kinds.compile(resolved, resolver)
      tables.extend(defs.profiles, defs.kinds[name].profiles)
    end
    for factory, weight in tables.sorted_pairs(resolved.values.joins or {}) do
      if defs.factory[factory].behaviour then
        resolver:report(
          resolved,
          (' joins "%s", which has a `behaviour` and so chooses nothing'):format(factory),
          { "joins", factory },
          Resolver.giver(resolved, "joins")
        )
      end
      defs.factory[factory].entity =
        tables.assign(defs.factory[factory].entity or {}, { [name] = weight })
    end
  end
  defs.lists.profile = {}
  for number, profile in ipairs(defs.profiles) do
    profile.number, defs.lists.profile[number] = number, profile.name
  end
end

---@param defs Definitions
---@param resolver Resolver
local function compile_states(defs, resolver)
  for name, state in tables.sorted_pairs(defs.state) do
    local resolved = defs.resolved.state[name]
    local function report(problem, keys, call)
      resolver:report(
        resolved,
        ": " .. problem,
        call and keys or tables.extend({ "behaviour" }, keys),
        call
      )
    end
    state.program = state.behaviour
      and behaviour.compile(state.behaviour, resolver.names, nil, report)
  end
end

---@param defs Definitions
---@param resolver Resolver
local function check_factories(defs, resolver)
  local state = {}
  local function visit(name)
    local factory = defs.factory[name]
    if state[name] == "open" then
      resolver:report(defs.resolved.factory[name], " spawns itself", { "entity" })
    end
    if not factory or factory.behaviour or state[name] then return end
    state[name] = "open"
    local total = 0
    for choice, weight in tables.sorted_pairs(factory.entity or {}) do
      total = total + weight
      visit(choice)
    end
    state[name] = "done"
    if
      total == 0
      and not defs.resolved.factory[name].is_partial
      and not next(defs.loaded.failed)
    then
      resolver:report(
        defs.resolved.factory[name],
        " has nothing to spawn: give it an `entity` or a `behaviour`"
      )
    end
  end
  for name in tables.sorted_pairs(defs.factory) do
    visit(name)
  end
end

---@param defs Definitions
---@param folder_name string
---@param resolver Resolver
local function complete_game(defs, folder_name, resolver)
  local game, states = defs.game.game, tables.assign({}, defs.state)
  defs.game, states[definitions.ARENA] = game, nil
  game.id, game.title = game.id or game.title, game.title or folder_name
  local names = tables.sorted_keys(states)
  if not game.start and #names > 1 and #resolver.problems == 0 then
    table.insert(
      resolver.problems,
      ("%s: there are several states, so name the first, as in game { start = %s }"):format(
        states[names[1]].where,
        text.describe(names[1])
      )
    )
  end
  game.start = game.start or names[1] or definitions.ARENA
end

---@param sources table<string, string>
---@return string
function definitions.revision(sources)
  local hash = C.hash_bytes("", 0, 0)
  for path, source in tables.sorted_pairs(sources) do
    hash = C.hash_bytes(source, #source, C.hash_bytes(path, #path, hash))
  end
  return bit.tohex(hash)
end

---@param files Files
---@param folder_name string
---@param args string[]
---@param host Host
---@return Definitions? defs nil if there are any problems
---@return string[] problems
---@return Definitions attempt whatever could be made of them
function definitions.build(files, folder_name, args, host)
  check.refusals = formats.refusals(files.assets.unread)
  local loaded = loader.load(files.sources, args, host)
  local problems = tables.extend(tables.extend({}, files.problems), loaded.problems)
  local written = index_by_name(loaded, problems)
  local map_paths = maps.paths(files.sources, problems)
  written.entity[maps.WALL.name] = maps.WALL
  local names = gather_names(written, files.assets)
  local places = Places.new(files.sources)
  local resolver = Resolver.new(names, written.tag, problems, places)
  tables.assign(names["numeric field or var"], names.var)
  ---@type any
  local defs = {
    files = files,
    loaded = loaded,
    refusals = check.refusals,
    places = places,
    assets = files.assets,
    names = names,
    resolved = {},
    lists = {},
    numbers = {},
  }
  defs.revision, defs.statics = definitions.revision(files.sources), Statics.new(loaded)
  for _, tag in tables.sorted_pairs(written.tag) do
    resolver:check_tag(tag)
    resolver:lineage(tag)
  end
  for section, by_name in tables.sorted_pairs(written) do
    defs.resolved[section], defs[section] = {}, {}
    for name, definition in tables.sorted_pairs(section ~= "tag" and by_name or {}) do
      defs.resolved[section][name] = resolver:resolve(definition)
      if section ~= "entity" then
        defs[section][name] = with_defaults(defs.resolved[section][name])
      end
    end
  end
  defs.masks = factions.compile(defs.resolved.faction, resolver)
  compile_kinds(defs, resolver)
  compile_states(defs, resolver)
  check_factories(defs, resolver)
  complete_game(defs, folder_name, resolver)
  for _, noun in ipairs({ "faction", "sprite", "status", "weapon" }) do
    defs.lists[noun] = tables.sorted_keys(names[noun])
  end
  for noun, list in pairs(defs.lists) do
    defs.numbers[noun] = tables.positions(list)
  end
  defs.sprite_names = defs.lists.sprite
  maps.compile(defs, map_paths, problems)
  control_names.validate(defs.action, problems, places)
  sprite_checks.validate(defs, problems)
  return #problems == 0 and defs or nil, problems, defs
end

return definitions
