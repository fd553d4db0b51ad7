-- A role that can read the reporting views and nothing else. Run it in dod-agent's database, then set its password.
CREATE ROLE dod_grafana LOGIN CONNECTION LIMIT 10;
ALTER ROLE dod_grafana SET statement_timeout = '30s';
ALTER ROLE dod_grafana SET jit = off;
GRANT USAGE ON SCHEMA reporting TO dod_grafana;
GRANT SELECT ON ALL TABLES IN SCHEMA reporting TO dod_grafana;
