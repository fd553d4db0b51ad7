-- :count incidents over 80 days, each with 10 alerts, its history, diagnosis, notification and audit entries.
-- The latest one in 200 are open. Nothing is owed, so the services stay idle.
CREATE TEMPORARY TABLE seed AS
SELECT n, 'INC-' || n AS id, now() - (:count - n) * (interval '80 days' / :count) - interval '10 min' AS at, n > :count * 0.995 AS open,
  'service-' || n % 1999 AS name, 'space-' || n % 97 AS namespace, 'team-' || n % 20 AS team,
  (ARRAY['KubePodCrashLooping', 'HighErrorRate', 'TargetDown', 'KubeJobFailed', 'HighLatency'])[1 + n % 5] AS alert,
  (ARRAY['critical', 'warning', 'warning', 'warning', 'warning', 'info', 'info'])[1 + n % 7] AS severity,
  (ARRAY['oom-killed', 'image-not-found', 'app-error', 'quota-pods', 'job-failed', 'unknown'])[1 + n % 6] AS cause
FROM generate_series(1, :count) n;
SELECT setval('incident_numbers', :count);

INSERT INTO incidents (id, number, created_at, title, cluster, namespace, group_key, subject, labels, team, alert_count,
  firing_count, silenced_count, state, version, state_since, severity, summary, resolution, ended_at, round, outdated, by_model,
  consent_asked, write_started, told_at, reminded, expired, signal_lost, refires, flapping)
SELECT id, n, at, format('%s on %s/%s', alert, namespace, name), 'prod', namespace,
  format('prod/Deployment/%s/%s', namespace, name), jsonb_build_object('kind', 'Deployment', 'namespace', namespace, 'name', name),
  jsonb_build_object('alertname', alert, 'severity', severity, 'cluster', 'prod', 'namespace', namespace, 'deployment', name,
    'job', 'kube-state-metrics', 'prometheus', 'monitoring/kube-prometheus'),
  team, 10, CASE WHEN open THEN 10 ELSE 0 END, 0, CASE WHEN open THEN 'DOD_NOTIFIED' ELSE 'CLOSED' END, 5, at, severity, false,
  CASE WHEN NOT open THEN 'recovered' END, CASE WHEN NOT open THEN at + interval '6 min' END, 1, false, false,
  false, false, at, false, false, false, 0, false
FROM seed;

INSERT INTO alerts (key, source, cluster, fingerprint, name, status, severity, labels, annotations, url, starts_at, group_key,
  incident_id, fired_start, fired_seen, resolved_by_expiry)
SELECT 'alertmanager/prod/' || fingerprint, 'alertmanager', 'prod', fingerprint, alert,
  CASE WHEN open THEN 'firing' ELSE 'resolved' END, severity, labels || jsonb_build_object('pod', name || '-' || replica),
  '{"summary": "The workload is not healthy."}', '', at, group_key, id, seen, seen, false
FROM (SELECT id, n, at, open, name, alert, seed.severity, labels, group_key, date_part('epoch', at) * 1000 AS seen
  FROM seed JOIN incidents USING (id) ORDER BY n) owner,
  LATERAL (SELECT replica, lpad(to_hex(n * 10 + replica), 16, '0') AS fingerprint FROM generate_series(0, 9) replica) pods;

INSERT INTO history (incident_id, version, at, event, from_state, to_state, reason, actor)
SELECT id, version, at + (version - 1) * interval '2 min', event, from_state, to_state, alert || ' is firing.', 'dod-agent'
FROM seed, (VALUES (1, 'opened', NULL, 'NEW'), (2, 'analyze', 'NEW', 'ANALYZING'), (3, 'escalate', 'ANALYZING', 'DOD_NOTIFIED'),
  (4, 'recovered', 'DOD_NOTIFIED', 'RESOLVED'), (5, 'close', 'RESOLVED', 'CLOSED')) steps(version, event, from_state, to_state)
WHERE version <= 3 OR NOT open ORDER BY n, version;

INSERT INTO diagnoses (incident_id, created_at, report)
SELECT id, at, jsonb_build_object('status', 'completed', 'recommendations', '[]'::jsonb, 'limitations', '[]'::jsonb,
  'findings', jsonb_build_array(jsonb_build_object('cause', cause, 'signature', cause, 'foundBy', 'code', 'confidence', 0.9,
    'resource', jsonb_build_object('kind', 'Deployment', 'namespace', namespace, 'name', name), 'outage', false,
    'rootCause', format('Container app of %s fails.', name), 'evidence', '[]'::jsonb, 'affects', '[]'::jsonb, 'fix', '[]'::jsonb)))
FROM seed;

INSERT INTO notifications (incident_id, version, created_at, kind, event, reason, state, severity, team, routed)
SELECT id, 3, at, 'card', 'escalate', 'No fix is known.', 'DOD_NOTIFIED', severity, team, true FROM seed;

INSERT INTO deliveries (notification_id, incident_id, channel, kind, status, next_attempt_at, delivered_at)
SELECT id, incident_id, 'webhook', kind, 'delivered', created_at, created_at FROM notifications;

INSERT INTO audit_log (at, actor, action, result, incident_id, details)
SELECT at, actor, action, 'ok', id, '{"reason": "No fix is known."}'
FROM seed, LATERAL (VALUES ('dod-agent', 'incident.decide'), (team || '@example.com', 'incident.ack')) entries(actor, action);
