-- Compiles a function's twin: the same function, able to stop at a call that waits and go on later.
local Assembly = require("lang.waiting.assembly")
local cells = require("lang.cells")
local check = require("util.check")
local closures = require("native.closures")
local order = require("lang.order")
local statements = require("lang.waiting.statements")
local syntax = require("lang.waiting.syntax")
local tables = require("util.tables")

--- What the closures of one piece of code make their twins from.
---@class Machine
---@field model function a twin, with none of the function's upvalues
---@field sites Site[]
---@field needed table<Site, table<string, boolean>>

--- What a twin needs of the scheduler. lang/waiting/assembly.lua shows how each is used.
---@class TwinHelpers
---@field twins table<any, function>
---@field state { is_waiting: boolean }
---@field hold function
---@field settle function

local machine = {}

---@return table
function machine.pack(...) return { n = select("#", ...), ... } end

--- `unpack` is not compiled.
---@param packed table?
---@return any ...
local function spread(packed)
  if not packed or packed.n == 0 then return end
  if packed.n == 1 then return packed[1] end
  if packed.n == 2 then return packed[1], packed[2] end
  if packed.n == 3 then return packed[1], packed[2], packed[3] end
  return unpack(packed, 1, packed.n)
end

local COMMON = { pack = machine.pack, spread = spread, cell = cells.new }

function COMMON.is_nil(value) return type(value) == "nil" end

function COMMON.range(first, limit, step)
  return (tonumber(first) or check.fail("'for' initial value must be a number")) + 0,
    tonumber(limit) or check.fail("'for' limit must be a number"),
    tonumber(step) or check.fail("'for' step must be a number")
end

--- `next` forgets between ticks where a removed key was, and `pairs` does not.
function COMMON.iterate(iterator, state, control)
  if iterator == order.next and type(control) == "nil" then return order.pairs(state) end
  return iterator, state, control
end

--- Makes the closures that a twin's inner functions stand for.
---@param code Code
---@param tree Syntax
---@return function
local function closer(code, tree)
  local upvalues = tables.positions(cells.names(code.sample))
  return function(outer, position, captured)
    local sample, captures = code.inner[position].sample, tree.inner[position].captures
    local closure = setfenv(closures.blank(sample), getfenv(outer))
    for index, name in ipairs(cells.names(sample)) do
      if not captures[name] then
        debug.upvaluejoin(closure, index, outer, upvalues[name])
      elseif Assembly.is_cell(captures[name]) then
        cells.give(closure, index, captured[name])
      else
        debug.setupvalue(closure, index, captured[name])
      end
    end
    return closure
  end
end

--- A call to one of the runtime's globals, or to a function in one, never comes back in a later tick.
---@param code Code
---@param is_runtime fun(name: string, key: string?): boolean
---@return fun(callee: Syntax): boolean
local function safety(code, is_runtime)
  local upvalues = tables.positions(cells.names(code.sample))
  return function(callee)
    local is_field = callee.tag == "Index" and callee[2].tag == "String"
    local root = is_field and callee[1] or callee
    if root.tag ~= "Id" or root.variable or upvalues[root[1]] then return false end
    return is_runtime(root[1], is_field and callee[2][1] or nil)
  end
end

---@param code Code
---@param text string its source
---@param helpers TwinHelpers
---@param is_runtime fun(name: string, key: string?): boolean
---@return Machine?
local function compile(code, text, helpers, is_runtime)
  local info = debug.getinfo(code.sample, "Su")
  local tree = syntax.parse(text, info.nparams)
  local assembly = Assembly.new(tree, text, safety(code, is_runtime))
  if not assembly:has_site(tree[2]) then return nil end

  local parameters = statements.declare(assembly, tree[1], true)
  statements.make_cells(assembly, tree[1])
  if tree.is_vararg then
    table.insert(parameters, "...")
    assembly:emit("%s=\3pack(...);", assembly:hidden("...", "\3dots"))
  end
  statements.sequence(assembly, tree[2], true)

  local given = tables.assign({ sites = assembly.sites, close = closer(code, tree) }, COMMON)
  local names, values = tables.sorted_keys(tables.assign(given, helpers)), {}
  for position, name in ipairs(names) do
    values[position] = given[name]
  end
  local generated = assembly:finish(parameters, names, cells.names(code.sample), info.linedefined)
  local model = assert(load(generated, info.source, "t"))(unpack(values))
  return { model = model, sites = assembly.sites, needed = assembly.needed }
end

--- A twin has all of its locals at the top, and a few more, so it can pass Lua's limits. That matters
--- only if the function waits.
---@param code Code
---@param helpers TwinHelpers
---@param is_runtime fun(name: string, key: string?): boolean
---@return Machine? machine nil if the function is to run as it is
function machine.compile(code, helpers, is_runtime)
  local first, last = closures.span(code.sample)
  local text = (code.chunk.source or ""):sub(-first, -last - 1)
  local succeeded, result = pcall(compile, code, text, helpers, is_runtime)
  if succeeded then return result end
  if not text:find("%f[%w_]wait") then return nil end
  check.fail(
    "the function at %s:%d cannot be compiled to wait (%s); split it into smaller ones",
    code.chunk.file,
    debug.getinfo(code.sample, "S").linedefined,
    type(result) == "table" and rawget(result, "msg") or tostring(result):match("[^:]*$"):sub(2)
  )
end

--- The twin of one closure, which shares its upvalues.
---@param compiled Machine
---@param original function
---@return function
function machine.twin(compiled, original)
  local twin = setfenv(closures.blank(compiled.model), getfenv(original))
  local upvalues = tables.positions(cells.names(original))
  for index, name in ipairs(cells.names(twin)) do
    debug.upvaluejoin(
      twin,
      index,
      upvalues[name] and original or compiled.model,
      upvalues[name] or index
    )
  end
  return twin
end

--- The site that stands where an earlier form of the function had this one.
---@param compiled Machine
---@param old Site
---@return Site?
local function same_site(compiled, old)
  local by_text
  for _, site in ipairs(compiled.sites) do
    if site.key == old.key then return site end
    if site.text and site.text == old.text then by_text = site end
  end
  return by_text
end

--- Where a frame from a snapshot goes on in today's function.
---@param compiled Machine
---@param old Site
---@return Site? site nil if it has no such place, or needs a local that the frame lacks
---@return table<string, integer>? positions of the frame's locals
function machine.place(compiled, old)
  local site, positions = same_site(compiled, old), tables.positions(old.names)
  for name in pairs(site and compiled.needed[site] or {}) do
    if not positions[name] then return nil end
  end
  return site, positions
end

return machine
