format: 1
server: {port: 0, admin_key: admin-key-0123456789}
providers:
  - name: fake
    base_url: http://127.0.0.1:18431/v1
    models: [first, second, third]
models:
  fake/first: {price: {input: 2, output: 10}}
health: {probe: "off"}
catalogue: {refresh: never}
panels:
  trio: {strategy: vote, workers: [fake/first, fake/second, fake/third]}
