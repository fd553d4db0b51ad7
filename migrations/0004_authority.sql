-- Grants guard whole tables and columns. These guard the rows that carry authority in tables that several services
-- write. They name no role, so that a backup restores anywhere: whoever may create approvals may write them.
CREATE FUNCTION require_authority() RETURNS trigger LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  IF NOT has_table_privilege('public.approvals', 'INSERT') THEN
    RAISE insufficient_privilege USING MESSAGE = format('permission denied for this row of %s', TG_TABLE_NAME);
  END IF;
  RETURN NULL;
END
$$;
--> statement-breakpoint
CREATE TRIGGER authority_to_write AFTER INSERT OR UPDATE ON settings FOR EACH ROW
  WHEN (NEW.name IN ('pause', 'restoredAt')) EXECUTE FUNCTION require_authority();
--> statement-breakpoint
CREATE TRIGGER authority_to_remove AFTER UPDATE OR DELETE ON settings FOR EACH ROW
  WHEN (OLD.name IN ('pause', 'restoredAt')) EXECUTE FUNCTION require_authority();
--> statement-breakpoint
CREATE TRIGGER authority AFTER UPDATE ON plans FOR EACH ROW
  WHEN (OLD.status <> 'proposed' OR NEW.status <> 'lapsed') EXECUTE FUNCTION require_authority();
--> statement-breakpoint
CREATE TRIGGER authority AFTER UPDATE ON node_commands FOR EACH ROW
  WHEN (NEW.status NOT IN ('running', 'ran', 'failed') OR (NEW.status = 'running' AND OLD.status <> 'authorised'))
  EXECUTE FUNCTION require_authority();
--> statement-breakpoint
CREATE TRIGGER authority AFTER INSERT ON tunings FOR EACH ROW
  WHEN (NEW.status <> 'proposed') EXECUTE FUNCTION require_authority();
--> statement-breakpoint
-- Any service may relay a row under its own NATS user, so a row may hold only what all of them may publish.
ALTER TABLE outbox ADD CONSTRAINT outbox_holds_tasks CHECK (
  subject ~ '^dod\.(alerts|work)\.[a-z0-9_-]+\.v[0-9]+$' AND subject NOT LIKE 'dod.work.callback.%'
  AND lane IN ('critical', 'normal'));
--> statement-breakpoint
-- The table of vectors is made on first use, but as the owner: a service that owned a table could put code in it, for
-- its readers to run with their own privileges.
CREATE FUNCTION make_knowledge_vectors(dimensions integer) RETURNS void LANGUAGE plpgsql
SECURITY DEFINER SET search_path = public, pg_temp AS $$
BEGIN
  CREATE EXTENSION IF NOT EXISTS vector;
  DROP TABLE IF EXISTS public.knowledge_vectors;
  EXECUTE format('CREATE TABLE public.knowledge_vectors (
    chunk_id bigint PRIMARY KEY REFERENCES public.knowledge_chunks ON DELETE CASCADE,
    embedding halfvec(%s) NOT NULL)', dimensions);
  CREATE INDEX ON public.knowledge_vectors USING hnsw (embedding halfvec_cosine_ops);
END
$$;
