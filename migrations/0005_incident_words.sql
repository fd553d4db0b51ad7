CREATE FUNCTION note_incident_words() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  INSERT INTO incident_words SELECT number, lower(title || ' ' || group_key) FROM opened;
  RETURN NULL;
END
$$;
--> statement-breakpoint
CREATE TRIGGER note_words AFTER INSERT ON incidents REFERENCING NEW TABLE AS opened FOR EACH STATEMENT EXECUTE FUNCTION note_incident_words();
