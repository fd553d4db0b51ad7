ALTER TABLE "incident_words" ADD COLUMN "cause" text DEFAULT '' NOT NULL;
--> statement-breakpoint
CREATE FUNCTION cause_words(report jsonb) RETURNS text LANGUAGE sql IMMUTABLE AS $$
  SELECT lower(concat_ws(' ', report #>> '{findings,0,cause}', report #>> '{findings,0,rootCause}'))
$$;
--> statement-breakpoint
CREATE FUNCTION note_cause_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  UPDATE incident_words SET cause = cause_words(NEW.report)
  WHERE number = (SELECT number FROM incidents WHERE id = NEW.incident_id);
  RETURN NULL;
END
$$;
--> statement-breakpoint
CREATE TRIGGER note_words AFTER INSERT ON diagnoses FOR EACH ROW EXECUTE FUNCTION note_cause_words();
--> statement-breakpoint
UPDATE incident_words SET cause = cause_words(latest.report)
FROM (SELECT DISTINCT ON (incident_id) incident_id, report FROM diagnoses ORDER BY incident_id DESC, id DESC) latest
JOIN incidents ON incidents.id = latest.incident_id
WHERE incident_words.number = incidents.number;
