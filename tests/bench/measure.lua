-- Runs programs in turns and prints the table.
local harness = require("tests.e2e.harness")

local measure = { rounds = 3, missed = 0 }

local function median(values)
  table.sort(values)
  return values[math.floor(#values / 2) + 1]
end

--- Runs each command in turn, `rounds` times over. Gives for each the median of every `name=number`
--- or `"name":number` that it printed.
function measure.in_turns(commands, rounds)
  local samples, medians = {}, {}
  for _ = 1, rounds or measure.rounds do
    for position, command in ipairs(commands) do
      samples[position] = samples[position] or {}
      for name, value in harness.shell(command):gmatch('([%w_]+)"?[=:]([%d.]+)') do
        samples[position][name] = samples[position][name] or {}
        table.insert(samples[position][name], tonumber(value))
      end
    end
  end
  for position, by_name in ipairs(samples) do
    medians[position] = {}
    for name, values in pairs(by_name) do
      medians[position][name] = median(values)
    end
  end
  return unpack(medians)
end

local ROW = "| %-46s | %10s | %10s | %8s | %-8s | %-6s |"

function measure.heading(title, ours, theirs)
  print("\n" .. ROW:format(title, ours, theirs, "Ratio", "Target", ""))
  print("|---|--:|--:|--:|---|---|")
end

local function print_row(work, ours, theirs, ratio, target, is_met)
  measure.missed = measure.missed + (target and not is_met and 1 or 0)
  local function shown(value)
    return value >= 1000 and ("%.0f"):format(value) or ("%.3g"):format(value)
  end
  print(
    ROW:format(
      work,
      shown(ours),
      shown(theirs),
      ("%.2f"):format(ratio),
      target or "",
      target and (is_met and "met" or "missed") or ""
    )
  )
  io.stdout:flush()
end

--- A row that says how many times faster Throng is than a peer.
function measure.faster(work, ours, theirs, least)
  print_row(
    work,
    ours,
    theirs,
    theirs / ours,
    least and ">= " .. least,
    least and theirs / ours >= least
  )
end

--- A row that says how many times a figure is of a baseline.
function measure.within(work, ours, baseline, most)
  print_row(
    work,
    ours,
    baseline,
    ours / baseline,
    most and "<= " .. most,
    most and ours / baseline <= most
  )
end

return measure
