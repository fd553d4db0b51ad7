language: "${DOD_DEMO_LANGUAGE}"
clusters:
  - name: demo
prometheus:
  url: "${DOD_DEMO_PROMETHEUS}"
verification:
  stable_for: 3s
webhooks:
  - { name: demo-pager, url: "${DOD_DEMO_PAGER}", secret: demo }
teams:
  - name: storefront
    namespaces: [demo-shop, demo-media, demo-travel, demo-orders]
    lead: storefront-lead@example.com
    rota:
      members: [storefront-on-call@example.com]
  - name: platform
    namespaces: [demo-pricing, demo-identity, demo-billing, demo-payments]
    lead: platform-lead@example.com
    rota:
      members: [platform-on-call@example.com]
