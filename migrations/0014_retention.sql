ALTER TABLE "confirmations" DROP CONSTRAINT "confirmations_run_id_runs_id_fk";
--> statement-breakpoint
ALTER TABLE "journal" DROP CONSTRAINT "journal_run_id_runs_id_fk";
--> statement-breakpoint
ALTER TABLE "procedure_runs" DROP CONSTRAINT "procedure_runs_run_id_runs_id_fk";
--> statement-breakpoint
ALTER TABLE "run_events" DROP CONSTRAINT "run_events_run_id_runs_id_fk";
--> statement-breakpoint
ALTER TABLE "confirmations" ADD CONSTRAINT "confirmations_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "journal" ADD CONSTRAINT "journal_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "procedure_runs" ADD CONSTRAINT "procedure_runs_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "run_events" ADD CONSTRAINT "run_events_run_id_runs_id_fk" FOREIGN KEY ("run_id") REFERENCES "public"."runs"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "deliveries_by_notification" ON "deliveries" USING btree ("notification_id");
--> statement-breakpoint
-- The append-only tables still refuse every update. They allow a delete only inside the two functions below, which no
-- service can imitate: none has the privilege to delete from them. Each function keeps recent rows whatever it is asked,
-- and says in the audit log what it deleted.
CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'DELETE' AND current_setting('dod.retention', true) = 'on' THEN
    RETURN NULL;
  END IF;
  RAISE EXCEPTION '% is append-only', TG_TABLE_NAME;
END
$$;
--> statement-breakpoint
CREATE FUNCTION delete_ended_incidents(wanted text[]) RETURNS integer LANGUAGE plpgsql
SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  ids text[];
  numbers bigint[];
BEGIN
  WITH gone AS (
    DELETE FROM incidents WHERE id = ANY(wanted) AND ended_at < now() - interval '1 day'
      AND NOT EXISTS (SELECT FROM history WHERE incident_id = incidents.id AND at >= now() - interval '1 day')
      AND NOT EXISTS (SELECT FROM runs WHERE incident_id = incidents.id AND ended_at IS NULL)
    RETURNING id, number)
  SELECT array_agg(id), array_agg(number) INTO ids, numbers FROM gone;
  IF ids IS NULL THEN
    RETURN 0;
  END IF;
  PERFORM set_config('dod.retention', 'on', true);
  DELETE FROM history WHERE incident_id = ANY(ids);
  DELETE FROM approvals WHERE plan_id IN (SELECT id FROM plans WHERE incident_id = ANY(ids));
  PERFORM set_config('dod.retention', 'off', true);
  DELETE FROM runs WHERE incident_id = ANY(ids);
  DELETE FROM plans WHERE incident_id = ANY(ids);
  DELETE FROM decisions WHERE incident_id = ANY(ids);
  DELETE FROM diagnoses WHERE incident_id = ANY(ids);
  DELETE FROM opinions WHERE incident_id = ANY(ids);
  DELETE FROM feedback WHERE incident_id = ANY(ids);
  DELETE FROM notes WHERE incident_id = ANY(ids);
  DELETE FROM notifications WHERE incident_id = ANY(ids);
  DELETE FROM cards WHERE incident_id = ANY(ids);
  DELETE FROM ticketed_incidents WHERE incident_id = ANY(ids);
  DELETE FROM incident_words WHERE number = ANY(numbers);
  INSERT INTO audit_log (at, actor, action, result, details)
  VALUES (now(), 'dod-agent', 'retention.delete', 'ok', jsonb_build_object('incidents', ids));
  RETURN cardinality(ids);
END
$$;
--> statement-breakpoint
CREATE FUNCTION delete_old_audit_entries(cut_off timestamptz, most integer) RETURNS integer LANGUAGE plpgsql
SECURITY DEFINER SET search_path = public, pg_temp AS $$
DECLARE
  deleted integer;
BEGIN
  cut_off := least(cut_off, now() - interval '90 days');
  PERFORM set_config('dod.retention', 'on', true);
  DELETE FROM audit_log WHERE id = ANY(ARRAY(
    SELECT id FROM audit_log WHERE at < cut_off
      AND NOT EXISTS (SELECT FROM incidents WHERE id = audit_log.incident_id AND ended_at IS NULL)
    LIMIT most));
  GET DIAGNOSTICS deleted = ROW_COUNT;
  PERFORM set_config('dod.retention', 'off', true);
  IF deleted > 0 THEN
    INSERT INTO audit_log (at, actor, action, result, details)
    VALUES (now(), 'dod-agent', 'retention.delete', 'ok', jsonb_build_object('auditEntries', deleted, 'before', cut_off));
  END IF;
  RETURN deleted;
END
$$;
--> statement-breakpoint
REVOKE EXECUTE ON FUNCTION delete_ended_incidents, delete_old_audit_entries FROM PUBLIC;
