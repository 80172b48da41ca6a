-- Parses one function with luacheck's parser, and works out what each name in it means.

--- One of the function's own locals.
---@class Variable
---@field name string
---@field offset integer where it is declared
---@field uses integer[] the offsets of its other mentions
---@field is_assigned boolean?
---@field is_captured boolean?
---@field register string? its name in the generated code

--- A node of luacheck's tree. Names gain a `variable`, gotos a `label`, and functions `captures`.
---@alias Syntax table

local syntax = {}

--- What the lexer reads. It takes a byte past ASCII for a letter, as LuaJIT does.
local Source = {}
Source.__index = Source

function Source:get_codepoint(offset)
  local byte = self.text:byte(offset)
  return byte and byte > 127 and ("_"):byte() or byte
end

function Source:get_substring(first, last) return self.text:sub(first, last) end

Source.get_printable_substring = Source.get_substring

function Source:get_length() return #self.text end

function Source:find(pattern, first) return self.text:find(pattern, first) end

---@class Scope
---@field outer Scope?
---@field variables table<string, Variable|false> false for a local of an inner function
---@field labels table<string, Syntax>
---@field closure Syntax? the outermost inner function that it is in
---@field tree Syntax the function itself

---@param outer Scope
---@return Scope
local function scope_in(outer)
  return { outer = outer, variables = {}, labels = {}, closure = outer.closure, tree = outer.tree }
end

---@param scope Scope
---@param id Syntax
local function declare(scope, id)
  if id.tag == "Dots" then return end
  id.variable = not scope.closure and { name = id[1], offset = id.offset, uses = {} }
  scope.variables[id[1]] = id.variable
end

---@param scope Scope
---@param id Syntax
local function mention(scope, id)
  local holder = scope
  while holder and holder.variables[id[1]] == nil do
    holder = holder.outer
  end
  local variable = holder and holder.variables[id[1]]
  if not holder then scope.tree.free[id[1]] = true end
  if not variable then return end
  id.variable = variable
  table.insert(variable.uses, id.offset)
  if scope.closure then
    variable.is_captured, scope.closure.captures[id[1]] = true, variable
  end
end

local visit

---@param scope Scope
---@param nodes Syntax[]?
local function visit_all(scope, nodes)
  for _, node in ipairs(nodes or {}) do
    if type(node) == "table" then visit(scope, node) end
  end
end

---@param outer Scope
---@param block Syntax[]
---@param ids Syntax[]? what is declared for it
---@return Scope
local function visit_block(outer, block, ids)
  local scope = scope_in(outer)
  for _, id in ipairs(ids or {}) do
    declare(scope, id)
  end
  for _, statement in ipairs(block) do
    if statement.tag == "Label" then
      scope.labels[statement[1]], scope.tree.has_labels = statement, true
    end
  end
  visit_all(scope, block)
  return scope
end

---@type table<string, fun(scope: Scope, node: Syntax)>
local visitors = { Id = mention, Do = visit_block }

function visitors.Function(outer, node)
  local scope = scope_in(outer)
  if not scope.closure then
    table.insert(scope.tree.inner, node)
    scope.closure, node.position, node.captures = node, #scope.tree.inner, {}
  end
  visit_block(scope, node[2], node[1])
end

function visitors.Local(scope, node)
  visit_all(scope, node[2])
  for _, id in ipairs(node[1]) do
    declare(scope, id)
  end
end

function visitors.Localrec(scope, node)
  local id = node[1][1]
  declare(scope, id)
  visit_all(scope, node[2])
  -- One that calls itself is captured before it has its value.
  if id.variable then id.variable.is_assigned = id.variable.is_captured end
end

function visitors.Set(scope, node)
  visit_all(scope, node[1])
  visit_all(scope, node[2])
  for _, target in ipairs(node[1]) do
    if target.variable then target.variable.is_assigned = true end
  end
end

function visitors.If(scope, node)
  for position, part in ipairs(node) do
    local is_block = position % 2 == 0 or position == #node;
    (is_block and visit_block or visit)(scope, part)
  end
end

function visitors.While(scope, node)
  visit(scope, node[1])
  visit_block(scope, node[2])
end

function visitors.Repeat(scope, node) visit(visit_block(scope, node[1]), node[2]) end

function visitors.Fornum(scope, node)
  visit_all(scope, { unpack(node, 2, #node - 1) })
  visit_block(scope, node[#node], { node[1] })
end

function visitors.Forin(scope, node)
  visit_all(scope, node[2])
  visit_block(scope, node[3], node[1])
end

function visitors.Goto(scope, node)
  while not scope.labels[node[1]] do
    scope = scope.outer --[[@as Scope]]
  end
  node.label = scope.labels[node[1]]
end

---@param scope Scope
---@param node Syntax
function visit(scope, node) (visitors[node.tag] or visit_all)(scope, node) end

--- The tree also has the set of `free` names, which are upvalues or globals, and its `inner` functions.
---@param text string "(parameters) body end"
---@param parameter_count integer which is one more than is written, for a method
---@return Syntax tree
function syntax.parse(text, parameter_count)
  local parser = require("luacheck.parser")
  local tree = parser.parse(setmetatable({ text = "return function" .. text }, Source))[1][1]
  local parameters = tree[1]
  tree.is_vararg = parameters[1] and parameters[#parameters].tag == "Dots"
  if tree.is_vararg then table.remove(parameters) end
  if #parameters < parameter_count then table.insert(parameters, 1, { "self", offset = 0 }) end
  tree.free, tree.inner = {}, {}
  visit_block({ variables = {}, labels = {}, tree = tree }, tree[2], parameters)
  return tree
end

return syntax
