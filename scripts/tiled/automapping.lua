-- Recognises the maps that hold Tiled's automapping rules, which are not stages.
local automapping = {}

--- Whether a map's tileset is the one inside Tiled itself, whose tiles only rules use.
---@param node MapNode
---@return boolean
function automapping.is_own_tileset(node)
  local source = node:string("source", ""):gsub("^qrc", "")
  return source:find("^:/+automap%-tiles%.tsx$") ~= nil
end

---@param parent table
---@param found table<string, boolean>
---@return table<string, boolean> found the word that starts each layer's name, before an underscore
local function gather_roles(parent, found)
  for _, layer in ipairs(type(parent.layers) == "table" and parent.layers or {}) do
    if type(layer) == "table" then
      local name = tostring(layer.name):lower()
      found[name:match("^(input).*_") or name:match("^(output).*_") or ""] = true
      gather_roles(layer, found)
    end
  end
  return found
end

--- Rules need both a layer such as input_ground and one such as output_ground.
---@param root MapNode
---@return boolean
function automapping.has_rule_layers(root)
  local roles = gather_roles(root.data, {})
  return roles.input and roles.output or false
end

return automapping
