# The windows are short, so that an alert fires and clears within a test.
groups:
  - name: shop
    rules:
      - alert: HighErrorRate
        expr: >-
          sum by (namespace, service) (rate(http_requests_total{status=~"5.."}[30s]))
          / sum by (namespace, service) (rate(http_requests_total[30s])) > 0.1
        for: 10s
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.service }} fails {{ $value | humanizePercentage }} of its requests"}
      - alert: HighLatency
        expr: >-
          histogram_quantile(0.9, sum by (namespace, service, le) (rate(http_request_duration_seconds_bucket[30s]))) > 1
        for: 20s
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.service }} takes {{ $value | humanizeDuration }} to answer"}
      - alert: OrderRateLow
        expr: >-
          sum by (namespace, channel) (rate(shop_orders_total[30s]))
          < 0.3 * sum by (namespace, channel) (rate(shop_orders_total[2m] offset 30s))
        for: 10s
        labels: {severity: critical}
        annotations: {summary: "Orders paid by {{ $labels.channel }} have fallen"}
      - alert: TargetDown
        expr: >-
          up == 0
        for: 30s
        labels: {severity: warning}
        annotations: {summary: "Prometheus cannot scrape {{ $labels.pod }}"}
      - alert: NginxDown
        expr: >-
          nginx_up == 0
        for: 15s
        labels: {severity: critical}
        annotations: {summary: "nginx does not answer"}
      - alert: PostgresqlDown
        expr: >-
          pg_up == 0
        for: 15s
        labels: {severity: critical}
        annotations: {summary: "Postgres does not answer"}
      - alert: PostgresqlTooManyConnections
        expr: >-
          sum by (namespace, service, pod) (pg_stat_activity_count)
          > 0.8 * max by (namespace, service, pod) (pg_settings_max_connections)
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "Postgres has {{ $value }} connections"}
      - alert: PostgresqlLongTransaction
        expr: >-
          max by (namespace, service, pod) (pg_stat_activity_max_tx_duration) > 20
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "A transaction has been open for {{ $value | humanizeDuration }}"}
      - alert: RedisDown
        expr: >-
          redis_up == 0
        for: 15s
        labels: {severity: critical}
        annotations: {summary: "Redis does not answer"}
      - alert: RedisOutOfMemory
        expr: >-
          redis_memory_used_bytes / (redis_memory_max_bytes > 0) > 0.9
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "Redis uses {{ $value | humanizePercentage }} of its memory"}
      - alert: RedisSaveFailing
        expr: >-
          redis_rdb_last_bgsave_status == 0
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "Redis cannot save its data"}
      - alert: HostOutOfMemory
        expr: >-
          node_memory_MemAvailable_bytes / node_memory_MemTotal_bytes < 0.05
        for: 30s
        labels: {severity: warning}
        annotations: {summary: "The node has {{ $value | humanizePercentage }} of its memory left"}
      - alert: HostOutOfDiskSpace
        expr: >-
          node_filesystem_avail_bytes{mountpoint="/data"} / node_filesystem_size_bytes < 0.1
        for: 10s
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.mountpoint }} is almost full"}
