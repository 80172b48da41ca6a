-- Reads the objects of a map, with what they take from their templates and tiles.
local properties = require("tiled.properties")
local shapes = require("tiled.shapes")
local tables = require("util.tables")
local tilesets = require("tiled.tilesets")

---@class MapObject: MapShape
---@field id integer
---@field where string
---@field name string
---@field class string?
---@field has_own_class boolean rather than its tile's
---@field properties table<string, any> its own, over its template's, over its tile's
---@field is_link table<string, boolean> for each that is not just its tile's, whether it is an id
---@field layer string
---@field text string?
---@field visible boolean
---@field opacity number
---@field gid integer
---@field tile MapTile?

local objects = {}

--- An object's template, if it has one, and what finds the template's tile.
---@param node MapNode
---@param documents MapDocuments
---@return MapNode?
---@return TileFinder?
local function template_of(node, documents)
  if not node:get("template") then return nil end
  local root = documents:follow(node, "template", "template")
  local own_tilesets = { root:get("tileset") and root:child("tileset") or nil }
  return root:child("object"), (tilesets.finder(own_tilesets, documents))
end

---@param object MapObject
---@param node MapNode
local function add_properties(object, node)
  local values, is_link = properties.read(node)
  tables.assign(object.properties, values)
  tables.assign(object.is_link, is_link)
end

---@param node MapNode
---@param layer MapLayer
---@param find_tile TileFinder
---@param documents MapDocuments
---@return MapObject
function objects.read(node, layer, find_tile, documents)
  local template, find_template_tile = template_of(node, documents)
  local nodes = { template or node, template and node }
  if template then
    if not node:get("gid") then
      find_tile = find_template_tile --[[@as TileFinder]]
    end
    node = node:over(template)
  end
  local gid = node:integer("gid", 0, 0, 2 ^ 32 - 1)
  local tile = gid ~= 0 and find_tile(gid, node) or nil
  local anchor = tile and tile.tileset.anchor or shapes.ANCHORS.topleft
  local object = shapes.read(node, anchor, layer.x, layer.y, tile) --[[@as MapObject]]
  object.id, object.where = node:integer("id", 0, 0, 2 ^ 31), node:where()
  object.name, object.layer = node:string("name", ""), layer.name
  object.class, object.has_own_class = node:class() or tile and tile.class, node:class() ~= nil
  object.gid, object.tile, object.visible = gid, tile, node:boolean("visible", true)
  object.opacity = node:number("opacity", 1, 0, 1)
  object.text = node:get("text") and node:child("text"):string("text", "") or nil
  object.properties, object.is_link = tables.assign({}, tile and tile.properties), {}
  for _, giver in ipairs(nodes) do
    add_properties(object, giver)
  end
  return object
end

return objects
