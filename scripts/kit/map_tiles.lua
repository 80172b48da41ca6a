-- How scripts and saves name a tile. A name outlasts an edit to a tileset, as a gid would not.
local cells = require("tiled.cells")
local check = require("util.check")
local tables = require("util.tables")
local text = require("util.text")
local tilesets = require("tiled.tilesets")

--- One of a tileset's tiles, if it has a `source`. If not, it describes a tile of the game's own.
---@class TileName
---@field source string?
---@field tileset string? finds the tileset if its source has gone
---@field id integer?
---@field name string?
---@field class string?
---@field sprite string?
---@field frame integer?
---@field color integer?
---@field solid boolean?
---@field properties table<string, string|number|boolean>?
---@field flip_x boolean?
---@field flip_y boolean?
---@field flip_diagonal boolean?

--- What a script can name in one map.
---@class TileStock
---@field defs Definitions
---@field tilesets Tileset[]
---@field own table<string|integer, TileName>

local map_tiles = {}

local FIELDS = tables.positions({
  "source",
  "tileset",
  "id",
  "name",
  "class",
  "layer",
  "sprite",
  "frame",
  "color",
  "solid",
  "properties",
  "flip_x",
  "flip_y",
  "flip_diagonal",
})
local OWN_TILESET = { fills_cell = true, offset_x = 0, offset_y = 0 }
local IS_PLAIN = { string = true, number = true, boolean = true }

---@param value any
---@param what string
---@return table<string, string|number|boolean>
function map_tiles.properties(value, what)
  local copy = {}
  for name, item in next, check.type(value, what, "table") do
    if type(name) ~= "string" or not IS_PLAIN[type(item)] then
      check.fail("%s must have names for keys, and strings, numbers or booleans for values", what)
    end
    copy[name] = item
  end
  return copy
end

---@param given table
---@param field string
---@param expected type
---@return any
local function optional(given, field, expected)
  if given[field] == nil then return nil end
  return check.type(given[field], "a tile's " .. field, expected)
end

---@param name TileName
---@param given table
---@return TileName
local function add_flips(name, given)
  name.flip_x = optional(given, "flip_x", "boolean") or nil
  name.flip_y = optional(given, "flip_y", "boolean") or nil
  name.flip_diagonal = optional(given, "flip_diagonal", "boolean") or nil
  return name
end

--- Copies a name, if it has the form of one. What it names may have gone.
---@param given any
---@return TileName
function map_tiles.checked(given)
  check.options(check.type(given, "a tile", "table"), FIELDS, "a tile")
  local name = { source = optional(given, "source", "string") }
  if name.source or given.id ~= nil then
    name.id = check.integer(given.id, "a tile's id", 0, cells.NUMBER)
  end
  if name.source then
    name.tileset = check.type(given.tileset, "a tile's tileset", "string")
    return add_flips(name, given)
  end
  name.name, name.class = optional(given, "name", "string"), optional(given, "class", "string")
  name.sprite, name.solid = optional(given, "sprite", "string"), optional(given, "solid", "boolean")
  if given.frame ~= nil then name.frame = check.integer(given.frame, "a tile's frame", 1, 1e9) end
  if given.color ~= nil then name.color = check.color(given.color, "a tile's color") end
  if given.properties ~= nil then
    name.properties = map_tiles.properties(given.properties, "a tile's properties")
  end
  return add_flips(name, given)
end

--- The same for names that say the same.
---@param name TileName
---@return string
function map_tiles.key(name)
  if name.source then return name.source .. "\0" .. name.id + map_tiles.flips(name) end
  local words = {}
  for _, fields in ipairs({ name, name.properties }) do
    for field, value in tables.sorted_pairs(fields) do
      local format = type(value) == "number" and "%q%a" or type(value) == "string" and "%q%q"
      words[#words + 1] = (format or "%q%s"):format(field, type(value) ~= "table" and value)
    end
    words[#words + 1] = ";"
  end
  return table.concat(words)
end

---@param name TileName
---@return integer bits as in a gid
function map_tiles.flips(name)
  return (name.flip_x and cells.FLIP_X or 0)
    + (name.flip_y and cells.FLIP_Y or 0)
    + (name.flip_diagonal and cells.FLIP_DIAGONAL or 0)
end

--- Prefers the map's own tilesets, since names in Tiled need not differ.
---@param stock TileStock
---@param source string?
---@param name any
---@return Tileset?
function map_tiles.tileset(stock, source, name)
  if stock.defs.tilesets[source] then return stock.defs.tilesets[source] end
  for _, tileset in ipairs(stock.tilesets) do
    if tileset.name == name then return tileset end
  end
  return (stock.defs.tileset_names[name] or {})[1]
end

---@param stock TileStock
---@param name TileName
---@return MapTile? tile nil if an edit has taken it away
function map_tiles.find(stock, name)
  if name.source then
    local tileset = map_tiles.tileset(stock, name.source, name.tileset)
    return tileset and tilesets.tile(tileset, name.id --[[@as integer]])
  end
  local tile = { own = name, tileset = OWN_TILESET, width = 1, height = 1, figures = {} }
  tile.class = name.class or name.name
  tile.properties = tables.assign({ solid = name.solid }, name.properties)
  return tile --[[@as MapTile]]
end

---@param tileset Tileset
---@param id any
---@return TileName
local function in_tileset(tileset, id)
  if not tilesets.tile(tileset, check.integer(id, "a tile's id", 0, cells.NUMBER)) then
    check.fail("the tileset %s has no tile %d", text.describe(tileset.name), id)
  end
  return { source = tileset.source, tileset = tileset.name, id = id }
end

---@param stock TileStock
---@param word string
---@return TileName name of the first tile with that class
local function by_class(stock, word)
  local known = {}
  for _, tileset in ipairs(stock.tilesets) do
    for id, tile in tables.sorted_pairs(tileset.tiles) do
      if tile.class == word then return in_tileset(tileset, id) end
      if tile.class then known[tile.class] = true end
    end
  end
  for key in pairs(stock.own) do
    known[tostring(key)] = true
  end
  return check.fail("the map has no tile %s%s", text.describe(word), text.suggestion(word, known)) --[[@as any]]
end

--- Makes a name of whatever a script gave for a tile.
---@param stock TileStock
---@param given any
---@return TileName
function map_tiles.name(stock, given)
  if stock.own[given] then return stock.own[given] end
  if type(given) == "string" then return by_class(stock, given) end
  if type(given) == "number" then
    local first = stock.tilesets[1]
    if not first then check.fail("the map has no tileset, so it has no tile %s", given) end
    return in_tileset(first, given)
  end
  if type(given) ~= "table" then
    check.refuse(given, "the tile", "an id, a name, a table such as map.tile gives, or nil")
  end
  check.options(given, FIELDS, "a tile")
  if given.source ~= nil or given.tileset ~= nil then
    local tileset = map_tiles.tileset(stock, given.source, given.tileset)
      or check.known(stock.defs.tileset_names, given.tileset or given.source, "tileset")[1]
      or check.fail("the map %s has no tileset", text.describe(given.tileset))
    return add_flips(in_tileset(tileset --[[@as Tileset]], given.id), given)
  end
  local is_described = given.sprite ~= nil or given.color ~= nil or given.solid ~= nil
  local word = given.name or given.id or given.class
  if word ~= nil and (stock.own[given.name or given.id] or not is_described) then
    if not IS_PLAIN[type(word)] then check.refuse(word, "a tile's name", "a string") end
    return add_flips(tables.assign({}, map_tiles.name(stock, word)), given)
  end
  if given.sprite ~= nil then check.known(stock.defs.names.sprite, given.sprite, "sprite") end
  local name = map_tiles.checked(given)
  -- What `map.tile` gave says whether it was solid there, and has what it was told in its properties.
  if given.layer and name.properties then name.solid = nil end
  return name
end

return map_tiles
