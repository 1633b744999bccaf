-- One gateway's exchange with a team's store, which runs it atomically. docs/team.md has the rules.
-- A gateway always sends its whole totals, never a difference, so a message that is lost or repeated does no harm.
-- KEYS[1] holds the month's sums, and KEYS[2] each gateway's part of them. A counter is named "WINDOW WHAT".
local LEASE_MS, REFILL_MS, KEEP_S, SLACK = 15000, 3000, 62 * 86400, 1e-9

local mine = cjson.decode(ARGV[1])
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
local day = math.floor(now / 86400000)
if day ~= mine.day then
  return cjson.encode({now = now})
end

local windows = {m = true, ['d' .. day] = true, ['h' .. math.floor(now / 3600000)] = true}
local function add(sums, parts, sign)
  for name, amount in pairs(parts or {}) do
    if windows[string.match(name, '^%S+')] then
      sums[name] = (sums[name] or 0) + (sign or 1) * amount
    end
  end
  return sums
end
local function decode(text)
  return text and cjson.decode(text)
end

local team = decode(redis.call('GET', KEYS[1]))
local entry = decode(redis.call('HGET', KEYS[2], mine.id))
local seen = mine.seen

-- A store that came back from an old snapshot is refilled like an empty one.
if not team or (seen and seen.born == team.born and (not entry or entry.at < seen.at)) then
  redis.call('DEL', KEYS[2])
  entry = nil
  team = {born = now, spent = {}, leases = {}, lapsed = {}, live = {}, joined = 0, returned = 0, back = {},
          lost = {at = 0, members = 0, total = {}, live = {}}}
end
if not entry then
  entry = {spent = {}}
  if mine.member then
    team.returned = team.returned + 1
    add(team.back, seen and seen.own or mine.spent)
  else
    team.joined = team.joined + 1
  end
  if seen and seen.at > team.lost.at then
    team.lost = {at = seen.at, members = seen.members, total = seen.total, live = seen.live}
  end
end

-- What the gateways that have not come back had spent and reserved, by the newest sums that any of the others saw.
local missing = {}
if team.returned < team.lost.members then
  for name, amount in pairs(add(add({}, team.lost.total), team.back, -1)) do
    missing[name] = math.max(amount, 0)
  end
end

-- A ledger that was restored from a backup frees nothing.
local own = add({}, entry.spent)
for name, amount in pairs(add({}, mine.spent)) do
  own[name] = math.max(amount, own[name] or 0)
end
team.spent = add(add(add({}, team.spent), entry.spent, -1), own)

-- The reservations of a gateway that has gone silent count as spent, until it says what became of them.
local spent, held = add(add({}, team.spent), mine.spent, -1), {}
team.leases[mine.id], team.lapsed[mine.id] = nil, nil
for id, lease in pairs(team.leases) do
  if lease.ends <= now then
    team.leases[id], team.lapsed[id] = nil, lease.held
  else
    add(held, lease.held)
  end
end
for _, reserved in pairs(team.lapsed) do
  add(spent, reserved)
end

-- One that died with the store may have reserved more than anybody saw, so it gets a lease's time to come back.
team.live[mine.id] = now
for id, at in pairs(team.live) do
  team.live[id] = now - at < LEASE_MS and at or nil
end
local age = math.abs(now - team.born)
local refilling = age < REFILL_MS
for id in pairs(team.lost.live) do
  refilling = refilling or (age < LEASE_MS and not team.live[id])
end
local granted = not refilling
local total = add(add(add(add(add({}, spent), held), missing), mine.spent), mine.held)
for name, limit in pairs(mine.below) do
  granted = granted and (total[name] or 0) + SLACK < limit
end
local reserved = add(add({}, mine.held), granted and mine.claim or {})
if next(reserved) then
  team.leases[mine.id] = {ends = now + LEASE_MS, held = reserved}
end

redis.call('SET', KEYS[1], cjson.encode(team), 'EX', KEEP_S)
redis.call('HSET', KEYS[2], mine.id, cjson.encode({at = now, spent = own}))
redis.call('EXPIRE', KEYS[2], KEEP_S)
return cjson.encode({now = now, born = team.born, granted = granted, refilling = refilling, spent = spent, held = held,
                     missing = missing, live = team.live, members = team.joined + math.max(team.returned, team.lost.members)})
