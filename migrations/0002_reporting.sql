-- The views of docs/grafana.md. Dashboards depend on them: add columns, and never change or drop one.
CREATE SCHEMA reporting;
--> statement-breakpoint
CREATE VIEW reporting.incidents AS
SELECT i.id, i.created_at, i.title, i.state, i.state NOT IN ('RESOLVED', 'CLOSED') AS open, i.severity, i.team, i.cluster,
  i.namespace, i.labels, i.alert_count, i.parent_id, i.acked_by, i.resolution,
  CASE WHEN ended.solved THEN story.resolved_at END AS resolved_at,
  CASE WHEN ended.solved THEN extract(epoch FROM story.resolved_at - i.created_at)::float END AS seconds_to_resolve,
  ended.solved,
  coalesce(story.escalated, false) AS escalated,
  ended.solved AND NOT coalesce(story.by_hand, false) AS automated,
  (SELECT bool_or(verdict = 'incorrect') FROM feedback WHERE incident_id = i.id) AS misjudged,
  (SELECT report #>> '{findings,0,cause}' FROM diagnoses WHERE incident_id = i.id ORDER BY id DESC LIMIT 1) AS cause
FROM incidents i
LEFT JOIN LATERAL (
  SELECT max(at) FILTER (WHERE to_state = 'RESOLVED' AND from_state <> 'RESOLVED') AS resolved_at,
    bool_or(to_state = 'DOD_NOTIFIED') AS escalated,
    bool_or(actor <> 'dod-agent' AND from_state <> 'RESOLVED') AS by_hand
  FROM history WHERE incident_id = i.id) story ON true
CROSS JOIN LATERAL (
  SELECT (i.state IN ('RESOLVED', 'CLOSED') AND story.resolved_at IS NOT NULL AND i.resolution <> 'expired') IS TRUE AS solved) ended
WHERE NOT i.summary;
--> statement-breakpoint
CREATE VIEW reporting.alerts AS
SELECT fingerprint, source, cluster, name, status, severity, labels, starts_at, ends_at, incident_id,
  silenced_by IS NOT NULL AS silenced
FROM alerts;
--> statement-breakpoint
CREATE VIEW reporting.transitions AS
SELECT incident_id, at, event, from_state, to_state, actor FROM history WHERE from_state IS DISTINCT FROM to_state;
--> statement-breakpoint
CREATE VIEW reporting.notifications AS
SELECT incident_id, created_at, kind, event, severity, team FROM notifications;
--> statement-breakpoint
CREATE VIEW reporting.model_calls AS
SELECT at, kind, incident_id, model, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, cost FROM model_calls;
