-- Writes a twin's statements. Those with no site inside keep their own form, and so their speed.
local Assembly = require("lang.waiting.assembly")
local expressions = require("lang.waiting.expressions")

local statements = {}

local write, is_cell = expressions.write, Assembly.is_cell

--- `is_flat` says whether the block that the statement is in has been flattened.
---@type table<string, fun(assembly: TwinCode, node: Syntax, is_flat: boolean)>
local writers = {}

---@param assembly TwinCode
---@param block Syntax[]
---@param is_flat boolean
function statements.sequence(assembly, block, is_flat)
  for _, node in ipairs(block) do
    assembly.statement = node
    assembly:emit(Assembly.at(node))
    local writer = writers[node.tag]
    if node.tag == "Local" or node.tag == "Localrec" then
      writer(assembly, node, is_flat)
    else
      assembly:scope(function() writer(assembly, node, is_flat) end)
    end
  end
end

---@param assembly TwinCode
---@param block Syntax[]
---@param is_flat boolean
local function write_block(assembly, block, is_flat)
  assembly:scope(function() statements.sequence(assembly, block, is_flat) end)
end

---@param assembly TwinCode
---@param ids Syntax[]
---@param is_hoisted boolean
---@return string[] registers
function statements.declare(assembly, ids, is_hoisted)
  local registers = {}
  for position, id in ipairs(ids) do
    registers[position] = assembly:declare(id.variable, is_hoisted)
  end
  return registers
end

--- Puts each local that needs a cell into one.
---@param assembly TwinCode
---@param ids Syntax[]
function statements.make_cells(assembly, ids)
  for _, id in ipairs(ids) do
    local register = id.variable.register
    if is_cell(id.variable) then assembly:emit("%s=\3cell(%s);", register, register) end
  end
end

function writers.Local(assembly, node, is_flat)
  local ids = node[1]
  local values = node[2]
    and assembly:scope(function() return expressions.list(assembly, node[2], #ids) end)
  local registers = table.concat(statements.declare(assembly, ids, is_flat), ",")
  assembly:emit("%s%s=%s;", is_flat and "" or "local ", registers, values or "nil")
  statements.make_cells(assembly, ids)
end

function writers.Localrec(assembly, node, is_flat)
  writers.Local(assembly, { node[1] }, is_flat)
  assembly:scope(function() writers.Set(assembly, node, is_flat) end)
end

function writers.Set(assembly, node)
  local targets, values, parts = node[1], node[2], {}
  for _, target in ipairs(targets) do
    if target.tag == "Index" then table.move(target, 1, 2, #parts + 1, parts) end
  end
  local first_value = #parts + 1
  table.move(values, 1, #values, first_value, parts)
  local texts = expressions.operands(assembly, parts, math.max(#targets - #values + 1, 1))
  local places, into_cells, part = {}, {}, 1
  for position, target in ipairs(targets) do
    if target.tag == "Index" then
      places[position], part =
        expressions.indexed(texts[part], target[2], texts[part + 1]), part + 2
    elseif target.variable and is_cell(target.variable) then
      places[position] = assembly:temporary()
      table.insert(into_cells, ("%s(true,%s);"):format(target.variable.register, places[position]))
    else
      places[position] = write(assembly, target)
    end
  end
  local assigned = table.concat(texts, ",", first_value)
  assembly:emit("%s=%s;%s", table.concat(places, ","), assigned, table.concat(into_cells))
end

function writers.Call(assembly, node)
  local text = write(assembly, node, 0)
  if text ~= "" then assembly:emit("%s;", text) end
end
writers.Invoke = writers.Call

function writers.Return(assembly, node)
  -- A tail call leaves no frame, so functions can hand over to each other for ever.
  local is_tail = #node == 1 and expressions.is_site(assembly, node[1])
  local values = is_tail and expressions.twin_call(assembly, node[1])
    or expressions.list(assembly, node, "all")
  assembly:emit("do return %s end ", values)
end

function writers.Break(assembly)
  local exit = assembly.loops[#assembly.loops].exit
  assembly:emit("do %s end ", exit and "goto " .. exit or "break")
end

function writers.Label(assembly, node)
  node.text = node.text or assembly:label()
  assembly:emit("::%s:: ", node.text)
end

function writers.Goto(assembly, node)
  node.label.text = node.label.text or assembly:label()
  assembly:emit("goto %s;", node.label.text)
end

function writers.Do(assembly, node)
  local is_flat = assembly:has_site(node)
  assembly:emit(is_flat and "" or "do ")
  write_block(assembly, node, is_flat)
  assembly:emit(is_flat and "" or "end ")
end

---@param assembly TwinCode
---@param condition Syntax
---@param label string
local function unless(assembly, condition, label)
  assembly.statement = condition
  assembly:scope(
    function() assembly:emit("if not (%s) then goto %s end ", write(assembly, condition), label) end
  )
end

function writers.If(assembly, node)
  local is_flat, exit = assembly:has_site(node), assembly:label()
  for position = 1, #node - 1, 2 do
    local otherwise = assembly:label()
    if is_flat then
      unless(assembly, node[position], otherwise)
    else
      assembly:emit("%sif %s then ", position > 1 and "else" or "", write(assembly, node[position]))
    end
    write_block(assembly, node[position + 1], is_flat)
    if is_flat then assembly:emit("goto %s;::%s:: ", exit, otherwise) end
  end
  if #node % 2 == 1 then
    assembly:emit(is_flat and "" or "else ")
    write_block(assembly, node[#node], is_flat)
  end
  assembly:emit(is_flat and "::%s:: " or "end ", exit)
end

---@param assembly TwinCode
---@param node Syntax
---@param write_round fun()
local function plain_loop(assembly, node, write_round)
  table.insert(assembly.loops, { kind = node.tag, offset = node.offset })
  assembly:scope(write_round)
  table.remove(assembly.loops)
end

---@param assembly TwinCode
---@param node Syntax
---@param write_round fun(exit: string, loop: Loop)
local function flat_loop(assembly, node, write_round)
  local top, exit = assembly:label(), assembly:label()
  local loop = { kind = node.tag, offset = node.offset, exit = exit }
  table.insert(assembly.loops, loop)
  assembly:emit("::%s:: ", top)
  assembly:scope(function() write_round(exit, loop) end)
  -- Only a goto from the label's own block is a loop to the JIT. It would give up on one that waits
  -- each time round, and then on all that leads there.
  local resumed = assembly:resumed_flag(#assembly.loops)
  assembly:emit("if %s then %s=false;goto %s end goto %s;::%s:: ", resumed, resumed, top, top, exit)
  table.remove(assembly.loops)
end

function writers.While(assembly, node)
  if assembly:has_site(node) then
    return flat_loop(assembly, node, function(exit)
      unless(assembly, node[1], exit)
      statements.sequence(assembly, node[2], true)
    end)
  end
  plain_loop(assembly, node, function()
    assembly:emit("while %s do ", write(assembly, node[1]))
    statements.sequence(assembly, node[2], false)
    assembly:emit("end ")
  end)
end

function writers.Repeat(assembly, node)
  if assembly:has_site(node) then
    return flat_loop(assembly, node, function(exit)
      statements.sequence(assembly, node[1], true)
      assembly.statement = node[2]
      assembly:emit("if %s then goto %s end ", write(assembly, node[2]), exit)
    end)
  end
  plain_loop(assembly, node, function()
    assembly:emit("repeat ")
    statements.sequence(assembly, node[1], false)
    assembly:emit("until %s;", write(assembly, node[2]))
  end)
end

--- A `for` whose body has no site, though what it loops over may.
---@param assembly TwinCode
---@param node Syntax
---@param ids Syntax[]
---@param header string
local function plain_for(assembly, node, ids, header)
  plain_loop(assembly, node, function()
    assembly:emit(
      "for %s %s do ",
      table.concat(statements.declare(assembly, ids, false), ","),
      header
    )
    -- The loop's own variables must keep their values, so cells go in locals of the same names.
    for _, id in ipairs(ids) do
      local register = id.variable.register
      if is_cell(id.variable) then assembly:emit("local %s=\3cell(%s);", register, register) end
    end
    statements.sequence(assembly, node[#node], false)
    assembly:emit("end ")
  end)
end

--- Registers for what a flattened `for` keeps between rounds.
---@param assembly TwinCode
---@param ... string
---@return string[]
local function loop_registers(assembly, ...)
  local registers = {}
  for position, name in ipairs({ ... }) do
    registers[position] = assembly:hidden(("(loop %d: %s)"):format(#assembly.loops + 1, name))
  end
  return registers
end

function writers.Fornum(assembly, node)
  local bounds = assembly:scope(
    function()
      return table.concat(expressions.operands(assembly, { unpack(node, 2, #node - 1) }), ",")
    end
  )
  if not assembly:has_site(node[#node]) then
    return plain_for(assembly, node, { node[1] }, "=" .. bounds)
  end
  local has_step = #node == 5
  local registers = loop_registers(assembly, "index", "limit", has_step and "step" or nil)
  local index, limit, step = unpack(registers)
  -- The last bound is cut to one value by what follows it.
  assembly:emit(
    "%s=\3range(%s,%s);",
    table.concat(registers, ","),
    bounds,
    has_step and "nil" or "1"
  )
  flat_loop(assembly, node, function(exit)
    local test = has_step and "%3>=0 and %1<=%2 or %3<0 and %1>=%2" or "%1<=%2"
    test = test:gsub("%%(%d)", { ["1"] = index, ["2"] = limit, ["3"] = step })
    assembly:emit("if not (%s) then goto %s end ", test, exit)
    assembly:emit("%s=%s;", assembly:declare(node[1].variable, true), index)
    statements.make_cells(assembly, { node[1] })
    write_block(assembly, node[#node], true)
    assembly:emit("%s=%s+%s;", index, index, step or "1")
  end)
end

function writers.Forin(assembly, node)
  local values = assembly:scope(function() return expressions.list(assembly, node[2], 3) end)
  if not assembly:has_site(node[3]) then
    return plain_for(assembly, node, node[1], "in " .. values)
  end
  local iterator, state, control = unpack(loop_registers(assembly, "iterator", "state", "control"))
  assembly:emit("%s,%s,%s=\3iterate(%s);", iterator, state, control, values)
  flat_loop(assembly, node, function(exit, loop)
    local registers = statements.declare(assembly, node[1], true)
    loop.iteration = iterator .. "," .. state
    assembly:emit("%s=%s(%s,%s);", table.concat(registers, ","), iterator, state, control)
    assembly:emit(
      "if \3is_nil(%s) then goto %s end %s=%s;",
      registers[1],
      exit,
      control,
      registers[1]
    )
    statements.make_cells(assembly, node[1])
    statements.sequence(assembly, node[3], true)
  end)
end

return statements
