CREATE FUNCTION count_alerts() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  changes alert_counts[] := '{}';
BEGIN
  IF TG_OP <> 'DELETE' THEN
    changes := ARRAY(SELECT (source, cluster, status, severity, count(*))::alert_counts
      FROM arrived GROUP BY source, cluster, status, severity);
  END IF;
  IF TG_OP <> 'INSERT' THEN
    changes := changes || ARRAY(SELECT (source, cluster, status, severity, -count(*))::alert_counts
      FROM departed GROUP BY source, cluster, status, severity);
  END IF;
  INSERT INTO alert_counts
  SELECT source, cluster, status, severity, sum(count) FROM unnest(changes) GROUP BY 1, 2, 3, 4 HAVING sum(count) <> 0
  ON CONFLICT (source, cluster, status, severity) DO UPDATE SET count = alert_counts.count + excluded.count;
  RETURN NULL;
END
$$;
--> statement-breakpoint
CREATE TRIGGER count_inserted AFTER INSERT ON alerts REFERENCING NEW TABLE AS arrived FOR EACH STATEMENT EXECUTE FUNCTION count_alerts();
--> statement-breakpoint
CREATE TRIGGER count_updated AFTER UPDATE ON alerts REFERENCING OLD TABLE AS departed NEW TABLE AS arrived FOR EACH STATEMENT EXECUTE FUNCTION count_alerts();
--> statement-breakpoint
CREATE TRIGGER count_deleted AFTER DELETE ON alerts REFERENCING OLD TABLE AS departed FOR EACH STATEMENT EXECUTE FUNCTION count_alerts();
