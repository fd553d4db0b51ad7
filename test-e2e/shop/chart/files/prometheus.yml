global: {scrape_interval: 5s, evaluation_interval: 5s}
rule_files: [rules.yml, extra-rules.yml]
alerting:
  alertmanagers: [{static_configs: [{targets: ["alertmanager:9093"]}]}]
scrape_configs:
  - job_name: pods
    http_sd_configs: [{url: "http://127.0.0.1:8081", refresh_interval: 5s}]
