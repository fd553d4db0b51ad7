-- What console-seed.sql leaves out. The latest two incidents are real: the one has a plan, which the seeded ones copy,
-- and the other gets a long history.
CREATE TEMPORARY TABLE counted AS SELECT n, now() - n * interval '1 s' AS at FROM generate_series(1, :count) n;
CREATE TEMPORARY TABLE long AS SELECT * FROM incidents ORDER BY number DESC LIMIT 1;

-- One in ten has happened before, and was fixed by a plan.
UPDATE incidents SET group_key = 'prod/Deployment/shop/service-' || number % 200 WHERE number % 10 = 0;
UPDATE incidents SET fault = group_key || '/' || cause FROM seed WHERE seed.id = incidents.id AND cause <> 'unknown';
INSERT INTO decisions (incident_id, created_at, decision, situation)
SELECT id, at, decision || '{"autonomy": "shadow"}', situation
FROM seed, (SELECT decision, situation FROM decisions WHERE plan_id IS NOT NULL LIMIT 1) real;
INSERT INTO plans (id, incident_id, created_at, kind, cluster, actions, previews, hash, status, fault)
SELECT 'plan-' || n, id, at, kind, cluster, actions, previews, hash, 'approved', fault
FROM seed JOIN incidents USING (id), (SELECT kind, actions, previews, hash FROM plans LIMIT 1) real WHERE n % 10 = 0;
INSERT INTO runs (id, plan_id, incident_id, status, started_at, ended_at)
SELECT 'plan-' || n, 'plan-' || n, id, 'verified', at, at FROM seed WHERE n % 10 = 0;
INSERT INTO feedback (incident_id, created_at, author, verdict)
SELECT id, at, team, CASE WHEN n % 3 = 0 THEN 'incorrect' ELSE 'helpful' END FROM seed WHERE n % 10 = 0;

INSERT INTO history (incident_id, version, at, event, from_state, to_state, reason, actor)
SELECT id, 100 + n, at, 'remind', state, state, 'Nobody has taken it yet.', 'dod-agent' FROM long, counted;
UPDATE incidents SET version = 100 + :count WHERE id = (SELECT id FROM long);
INSERT INTO notifications (incident_id, version, created_at, kind, event, reason, state, severity, routed)
SELECT id, 100 + n, at, 'page', 'remind', 'Nobody has taken it yet.', state, severity, true FROM long, counted;
INSERT INTO notes (incident_id, created_at, author, text) SELECT id, at, 'admin', 'Still looking.' FROM long, counted WHERE n % 10 = 0;

INSERT INTO silences (id, matchers, starts_at, ends_at, comment, created_by, created_at)
SELECT 'silence-' || n, jsonb_build_array(format('service="quiet-%s"', n), 'pod=~"canary-.*"'), at, at + interval '1 day', 'Load test', 'admin', at
FROM counted WHERE n % 2 = 0;
INSERT INTO tokens (id, name, role, hash, created_by, created_at)
SELECT 'tok-' || n, 'bot-' || n, 'viewer', md5(n::text), 'admin', at FROM counted WHERE n % 10 = 0;
INSERT INTO node_commands (id, created_at, updated_at, cluster, command, status, reason, advice, output)
SELECT 'cmd-' || n, at, at, '', 'df -h', 'ran', 'It only reads.', '', repeat('/dev/sda1 80% /', 100) FROM counted;
INSERT INTO drafts (created_at, kind, pattern_id, digest, title, text, incident_ids, status)
SELECT at, 'knowledge', n, n, 'Pattern ' || n, repeat('Roll it back. ', 100), '[]', 'pending' FROM counted WHERE n % 10 = 0;
INSERT INTO tunings (created_at, threshold, base, from_score, to_score, samples, wrong_before, wrong_after, status)
SELECT at, 'low_to_medium', 30, 30, 33, 40, 6, 2, 'rejected' FROM counted WHERE n % 10 = 0;
INSERT INTO fall_backs (created_at, team, reasons, lifted_by, lifted_at)
SELECT at, 'team-1', '["Too many fixes failed."]', 'admin', at FROM counted WHERE n % 10 = 0;
INSERT INTO on_call_overrides (team, level, email, starts_at, ends_at, created_by)
SELECT 'team-' || n / 10 - 1, 'primary', 'stand-in@example.com', at, at + interval '1 day', 'admin' FROM counted WHERE n % 10 = 0;
INSERT INTO observations (diagnosis_id, source, text)
SELECT (SELECT max(id) FROM diagnoses WHERE incident_id = (SELECT id FROM long)), 'logs/cart-' || n, repeat(E'Served an order.\n', 300)
FROM counted WHERE n % 10 = 0;
