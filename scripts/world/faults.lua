-- What has gone wrong: each error is written out once, and kept for the screen until it is fixed.
local part = require("world.part")
local terminal = require("util.terminal")

---@class Report
---@field text string "file:line: message"
---@field count integer
---@field excerpt table? the source around it, once that has been shown

local MOST_NOTICES = 20

return part(function()
  local faults = {}

  --- Errors in the running scripts, and in the edit that was last refused.
  ---@type Report[], Report[]
  faults.active, faults.refused = {}, {}
  --- Distinct errors since the game started.
  faults.total = 0
  --- Whether an error in a state's callback is holding the game until the fix.
  faults.is_pausing = false
  --- Recent messages that are not errors, for the screen.
  ---@type string[]
  faults.notices = {}

  ---@type table<string, Report|true>
  local seen = {}

  --- Tests put their own in its place.
  ---@type fun(text: string, is_error: boolean)
  faults.write = terminal.complain

  ---@param text string
  function faults.notify(text)
    table.insert(faults.notices, text)
    if #faults.notices > MOST_NOTICES then table.remove(faults.notices, 1) end
  end

  --- Something that the author should know, which is not an error.
  ---@param text string
  function faults.warn(text)
    if seen[text] then return end
    seen[text] = true
    faults.notify(text)
    faults.write(text, false)
  end

  ---@param text string
  ---@param list Report[]
  ---@return Report
  local function add(text, list)
    local report = { text = text, count = 0 }
    table.insert(list, report)
    faults.total = faults.total + 1
    faults.write(text, true)
    return report
  end

  ---@param fault Fault
  ---@param context string? what was running, and what became of it
  function faults.report(fault, context)
    local key = fault.where or fault.message
    if not seen[key] then
      local text = (fault.where and fault.where .. ": " or "") .. fault.message
      seen[key] = add(context and ("%s (%s)"):format(text, context) or text, faults.active)
    end
    seen[key].count = seen[key].count + 1
  end

  ---@param problems string[]
  function faults.refuse(problems)
    local before = {}
    for _, report in ipairs(faults.refused) do
      before[report.text] = report
    end
    faults.refused = {}
    for _, text in ipairs(problems) do
      if before[text] then
        table.insert(faults.refused, before[text])
      else
        add(text, faults.refused)
      end
    end
  end

  --- After a change to the scripts, which may have fixed anything.
  function faults.forgive()
    faults.active, faults.is_pausing, seen = {}, false, {}
  end

  function faults.reset()
    faults.forgive()
    faults.refused, faults.notices, faults.total = {}, {}, 0
  end

  return faults
end)
