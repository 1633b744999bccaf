format: 1
server:
  port: 0
  admin_key: admin-key-0123456789
  keys: {ci: {key: ci-key-0123456789, daily_cost_limit: 2}}
providers:
  - name: fake
    base_url: http://127.0.0.1:18431/v1
    models: [first]
models:
  fake/first: {price: {input: 2, output: 10}}
health: {probe: "off"}
catalogue: {refresh: never}
