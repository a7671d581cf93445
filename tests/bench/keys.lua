-- For wrk: one key a request, from the file that is its argument. It prints one line of figures.

local requests, turn, threads = {}, 0, {}
wrong = 0

function setup(thread)
  table.insert(threads, thread)
end

function init(arguments)
  for body in io.lines(arguments[1]) do
    table.insert(requests, wrk.format("POST", "/v1/keys/validate", nil, body))
  end
end

function request()
  turn = turn % #requests + 1
  return requests[turn]
end

function response(_, _, body)
  if not body:find('"valid":true', 1, true) then
    wrong = wrong + 1
  end
end

function done(summary, latency)
  local errors = summary.errors.connect + summary.errors.read + summary.errors.write + summary.errors.timeout
  for _, thread in ipairs(threads) do
    errors = errors + thread:get("wrong")
  end
  print(summary.requests / summary.duration * 1e6, latency:percentile(99) / 1e6, errors)
end
