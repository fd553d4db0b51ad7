# Alerts about dod-agent itself. Route dod_agent="self" to a receiver other than dod-agent.
# They expect its targets to have job="dod-agent", and the service's name in `component`.
groups:
  - name: dod-agent
    rules:
      - alert: DodAgentMissing
        expr: absent(up{job="dod-agent"})
        for: 5m
        labels: { severity: critical, dod_agent: self }
        annotations:
          summary: Prometheus finds no dod-agent, so nobody may be getting paged.

      # Among the targets of the last hour, since a service that has no pods has no `up` either.
      - alert: DodAgentPagingDown
        expr: |
          group by (namespace, component) (last_over_time(up{job="dod-agent", component=~"all|ingest|correlate|notifier|"}[1h]))
          unless on (namespace, component) (up{job="dod-agent"} == 1 and on (job, instance) dod_agent_ready == 1)
        for: 2m
        labels: { severity: critical, dod_agent: self }
        annotations:
          summary: No copy of dod-agent {{ $labels.component }} is ready, so nobody is being paged. Check its pods, Postgres and NATS.

      - alert: DodAgentServiceDown
        expr: |
          group by (namespace, component) (last_over_time(up{job="dod-agent", component!~"all|ingest|correlate|notifier|"}[1h]))
          unless on (namespace, component) (up{job="dod-agent"} == 1 and on (job, instance) dod_agent_ready == 1)
        for: 5m
        labels: { severity: warning, dod_agent: self }
        annotations:
          summary: No copy of dod-agent {{ $labels.component }} is ready. Check its pods, Postgres and NATS.

      - alert: DodAgentPagesStuck
        expr: max by (namespace) (dod_agent_deliveries_owed{kind="page"}) > 0
        for: 5m
        labels: { severity: critical, dod_agent: self }
        annotations:
          summary: Pages have been waiting for 5 minutes. The notifier's log names the channel that fails.

      # A counter appears with its first count, which increase() does not see. Hence the second line, here and below.
      - alert: DodAgentPageUndeliverable
        expr: |
          group by (namespace) (
            increase(dod_agent_deliveries_total{kind="page", status="undeliverable"}[15m]) > 0
            or (dod_agent_deliveries_total{kind="page", status="undeliverable"} unless dod_agent_deliveries_total offset 15m)
          )
        labels: { severity: critical, dod_agent: self }
        annotations:
          summary: A page had no channel to go to. Look at the open incidents, and run dod doctor.

      - alert: DodAgentDeadLetters
        expr: |
          group by (namespace, subject) (
            increase(dod_agent_dead_letters_total[1h]) > 0
            or (dod_agent_dead_letters_total unless dod_agent_dead_letters_total offset 1h)
          )
        labels: { severity: warning, dod_agent: self }
        annotations:
          summary: A message on {{ $labels.subject }} could not be handled. List it with dod dead-letters.

      - alert: DodAgentAlertsRejected
        expr: |
          group by (namespace, source) (
            increase(dod_agent_alerts_rejected_total[1h]) > 0
            or (dod_agent_alerts_rejected_total unless dod_agent_alerts_rejected_total offset 1h)
          )
        labels: { severity: warning, dod_agent: self }
        annotations:
          summary: Alerts from {{ $labels.source }} could not be read. Ingest's log says why.

      - alert: DodAgentModelFailing
        expr: |
          sum by (namespace, model) (rate(dod_agent_llm_calls_total{result!="ok"}[15m]))
          / sum by (namespace, model) (rate(dod_agent_llm_calls_total[15m])) > 0.5
        for: 15m
        labels: { severity: warning, dod_agent: self }
        annotations:
          summary: Most calls to {{ $labels.model }} fail. Diagnosis goes on by code alone.

      - alert: DodAgentRestarting
        expr: max by (namespace, component) (changes(process_start_time_seconds{job="dod-agent"}[30m])) > 2
        labels: { severity: warning, dod_agent: self }
        annotations:
          summary: dod-agent {{ $labels.component }} keeps restarting. Check its last log and its memory limit.
