ALTER TABLE "incident_words" ADD COLUMN "alert_words" text;--> statement-breakpoint
ALTER TABLE "incident_words" ADD COLUMN "label_differences" text[];--> statement-breakpoint
CREATE INDEX "incident_words_unindexed" ON "incident_words" USING btree ("number") WHERE alert_words is null;--> statement-breakpoint
CREATE INDEX "incident_words_by_label" ON "incident_words" USING gin ("label_differences") WHERE alert_words is not null;--> statement-breakpoint
-- Null if the report names no cause.
CREATE FUNCTION cause_signature(report jsonb) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT CASE WHEN report #>> '{findings,0,cause}' <> 'unknown'
    THEN coalesce(report #>> '{findings,0,signature}', report #>> '{findings,0,cause}') END
$$;
--> statement-breakpoint
-- What people said against a diagnosis, or null. Feedback is about the cause that was last named before it, so it does
-- not discredit a different one found later. Calling the diagnosis helpful takes back what was said before.
CREATE FUNCTION find_correction(incident text, diagnosis bigint) RETURNS jsonb LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (
    WITH relevant AS (
      SELECT * FROM feedback WHERE incident_id = incident
        AND (SELECT cause_signature(report) FROM diagnoses WHERE id = diagnosis) IS NOT DISTINCT FROM (
          SELECT cause_signature(report) FROM diagnoses
          WHERE incident_id = incident AND created_at <= feedback.created_at AND cause_signature(report) IS NOT NULL
          ORDER BY id DESC LIMIT 1)),
    standing AS (SELECT * FROM relevant WHERE id >= coalesce((SELECT max(id) FROM relevant WHERE verdict = 'helpful'), 0)),
    latest_verdict AS (SELECT id, verdict FROM standing WHERE verdict IS NOT NULL ORDER BY id DESC LIMIT 1)
    SELECT jsonb_build_object('author', author, 'createdAt', created_at, 'actualRootCause', nullif(actual_root_cause, ''),
      'actualResolution', (SELECT actual_resolution FROM standing WHERE actual_resolution <> '' ORDER BY id DESC LIMIT 1),
      'incorrect', EXISTS (SELECT FROM latest_verdict WHERE verdict = 'incorrect'))
    FROM standing WHERE actual_root_cause <> '' OR id = (SELECT id FROM latest_verdict WHERE verdict = 'incorrect')
    ORDER BY (actual_root_cause <> '') IS TRUE DESC, id DESC LIMIT 1);
END
$$;
--> statement-breakpoint
-- A cause that was marked incorrect gives way to the person's. Grafana's role could not call find_correction,
-- which reads tables as its caller.
CREATE OR REPLACE VIEW reporting.incidents AS
SELECT i.id, i.created_at, i.title, i.state, i.state NOT IN ('RESOLVED', 'CLOSED') AS open, i.severity, i.team, i.cluster,
  i.namespace, i.labels, i.alert_count, i.parent_id, i.acked_by, i.resolution,
  CASE WHEN ended.solved THEN story.resolved_at END AS resolved_at,
  CASE WHEN ended.solved THEN extract(epoch FROM story.resolved_at - i.created_at)::float END AS seconds_to_resolve,
  ended.solved,
  coalesce(story.escalated, false) AS escalated,
  ended.solved AND NOT coalesce(story.by_hand, false) AS automated,
  (SELECT verdict = 'incorrect' FROM feedback WHERE incident_id = i.id AND verdict IS NOT NULL ORDER BY id DESC LIMIT 1) AS misjudged,
  (SELECT CASE WHEN NOT EXISTS (
        SELECT FROM (SELECT verdict, created_at FROM feedback WHERE incident_id = i.id AND verdict IS NOT NULL ORDER BY id DESC LIMIT 1) latest
        WHERE verdict = 'incorrect' AND cause_signature(named.report) IS NOT DISTINCT FROM (
          SELECT cause_signature(report) FROM diagnoses
          WHERE incident_id = i.id AND created_at <= latest.created_at AND cause_signature(report) IS NOT NULL ORDER BY id DESC LIMIT 1)
        OFFSET 0)
      THEN report #>> '{findings,0,cause}'
      ELSE (SELECT nullif(actual_root_cause, '') FROM feedback
        WHERE incident_id = i.id AND (actual_root_cause <> '' OR verdict = 'helpful') ORDER BY id DESC LIMIT 1) END
    FROM (SELECT report FROM diagnoses WHERE incident_id = i.id
      ORDER BY coalesce(report #>> '{findings,0,cause}', 'unknown') <> 'unknown' DESC, id DESC LIMIT 1) named) AS cause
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
DROP TRIGGER authority ON node_commands;
--> statement-breakpoint
CREATE TRIGGER authority AFTER UPDATE ON node_commands FOR EACH ROW
  WHEN (NEW.status NOT IN ('running', 'ran', 'partly_failed', 'failed') OR (NEW.status = 'running' AND OLD.status <> 'authorised'))
  EXECUTE FUNCTION require_authority();
