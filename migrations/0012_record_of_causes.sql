-- A later diagnosis that finds nothing no longer hides the cause, and of several verdicts the latest counts.
CREATE OR REPLACE VIEW reporting.incidents AS
SELECT i.id, i.created_at, i.title, i.state, i.state NOT IN ('RESOLVED', 'CLOSED') AS open, i.severity, i.team, i.cluster,
  i.namespace, i.labels, i.alert_count, i.parent_id, i.acked_by, i.resolution,
  CASE WHEN ended.solved THEN story.resolved_at END AS resolved_at,
  CASE WHEN ended.solved THEN extract(epoch FROM story.resolved_at - i.created_at)::float END AS seconds_to_resolve,
  ended.solved,
  coalesce(story.escalated, false) AS escalated,
  ended.solved AND NOT coalesce(story.by_hand, false) AS automated,
  (SELECT verdict = 'incorrect' FROM feedback WHERE incident_id = i.id AND verdict IS NOT NULL ORDER BY id DESC LIMIT 1) AS misjudged,
  (SELECT report #>> '{findings,0,cause}' FROM diagnoses WHERE incident_id = i.id
    ORDER BY coalesce(report #>> '{findings,0,cause}', 'unknown') <> 'unknown' DESC, id DESC LIMIT 1) AS cause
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
-- The last cause that was named in each episode, and those that people gave.
CREATE FUNCTION incident_cause_words(incident text) RETURNS text LANGUAGE plpgsql STABLE AS $$
BEGIN
  RETURN (SELECT coalesce(string_agg(DISTINCT nullif(words, ''), ' '), '') FROM (
    (SELECT DISTINCT ON (episode) cause_words(report) AS words FROM diagnoses,
      LATERAL (SELECT count(*) AS episode FROM history
        WHERE incident_id = incident AND event = 'reopen' AND at <= diagnoses.created_at) reopened
      WHERE incident_id = incident
      ORDER BY episode, coalesce(report #>> '{findings,0,cause}', 'unknown') <> 'unknown' DESC, id DESC)
    UNION ALL SELECT lower(actual_root_cause) FROM feedback WHERE incident_id = incident) named);
END
$$;
--> statement-breakpoint
CREATE OR REPLACE FUNCTION note_cause_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE incident_words SET cause = incident_cause_words(NEW.incident_id)
  WHERE number = (SELECT number FROM incidents WHERE id = NEW.incident_id);
  RETURN NULL;
END
$$;
--> statement-breakpoint
CREATE TRIGGER note_words AFTER INSERT ON feedback FOR EACH ROW WHEN (NEW.actual_root_cause IS NOT NULL)
EXECUTE FUNCTION note_cause_words();
--> statement-breakpoint
UPDATE incident_words SET cause = incident_cause_words(incidents.id) FROM incidents
WHERE incident_words.number = incidents.number AND incidents.id IN (
  SELECT incident_id FROM diagnoses GROUP BY incident_id HAVING count(*) > 1
  UNION SELECT incident_id FROM feedback WHERE actual_root_cause IS NOT NULL);
