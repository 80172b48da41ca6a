-- Rearranges Tiled's XML into the shape of its JSON, so that one reader serves both.
local check = require("util.check")
local decode = require("native.xml_decode")

local tmx = {}

--- Where an element's line is kept, and its text's. JSON cannot have these keys.
tmx.LINE, tmx.TEXT_LINE = 0, -1

local LAYER_TYPES =
  { layer = "tilelayer", objectgroup = "objectgroup", imagelayer = "imagelayer", group = "group" }
local LISTS = {
  tileset = "tilesets",
  tile = "tiles",
  object = "objects",
  property = "list",
  frame = "list",
  item = "items",
}
local HOLDS_ONE_OF_EACH = { template = true, tile = true }

--- An attribute may have taken the key, so only a table counts.
---@param data table
---@param key string
---@param item any
local function append(data, key, item)
  if type(data[key]) ~= "table" then data[key] = {} end
  table.insert(data[key], item)
end

---@type table<string, fun(parent: table, data: table, element: table)>
local MERGERS = {}

function MERGERS.properties(parent, data) parent.properties = data.list end
function MERGERS.animation(parent, data) parent.animation = data.list end
function MERGERS.text(parent, _, element) parent.text = { text = element.text } end

function MERGERS.image(parent, data)
  parent.image, parent.transparentcolor = data.source or "", data.trans
  parent.imagewidth, parent.imageheight = data.width, data.height
end

function MERGERS.polygon(parent, data, element)
  parent[element.tag] = {}
  for x, y in tostring(data.points):gmatch("([^%s,]+),?(%S*)") do
    append(parent, element.tag, { x = x, y = y, [tmx.LINE] = element.line })
  end
end
MERGERS.polyline = MERGERS.polygon

---@param element table the data of a layer or a chunk
---@return string|table
local function cells_of(element)
  local gids = {}
  for position, child in ipairs(element) do
    gids[position] = child.attributes.gid or 0
  end
  return gids[1] and gids or element.text
end

function MERGERS.data(parent, data, element)
  parent.encoding, parent.compression, parent.chunks = data.encoding, data.compression, data.chunks
  parent.data, parent[tmx.TEXT_LINE] = not data.chunks and cells_of(element) or nil, element.line
end

function MERGERS.chunk(parent, data, element)
  data.data, data[tmx.TEXT_LINE] = cells_of(element), element.line
  append(parent, "chunks", data)
end

---@param element table
---@return table
local function convert(element)
  local data = element.attributes
  data[tmx.LINE] = element.line
  for _, child in ipairs(element) do
    local tag, item = child.tag, convert(child)
    if MERGERS[tag] then
      MERGERS[tag](data, item, child)
    elseif HOLDS_ONE_OF_EACH[element.tag] or not (LAYER_TYPES[tag] or LISTS[tag]) then
      data[tag] = item
    else
      item.type = LAYER_TYPES[tag] or item.type
      append(data, LISTS[tag] or "layers", item)
    end
  end
  if element.tag == "property" or element.tag == "item" then
    data.value = data.type == "list" and (data.items or {}) or data.value or element.text
  end
  return data
end

--- Raises an error with the file and line.
---@param source string
---@param path string
---@return table
function tmx.decode(source, path)
  local root, problem, line = decode(source)
  if not root then check.fail("%s:%d: %s", path, line, problem) end
  local data = convert(root)
  data.type = root.tag
  return data
end

return tmx
