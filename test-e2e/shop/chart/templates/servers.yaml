{{- $on := .Values.monitoring }}

{{- include "shop.workload" (dict
  "name" "web" "image" "nginx:stable" "port" 8080 "servicePort" 80 "healthPath" "/healthz"
  "command" (list "sh" "/config/start.sh")
  "config" (dict "nginx.conf" (tpl (.Files.Get "files/web.conf") .) "start.sh" (.Files.Get "files/web.sh"))
  "metricsPort" (and $on 9113)
  "sidecar" (and $on (dict "name" "exporter" "image" "registry.lab/nginx-exporter:stable"
    "command" (list "prometheus-nginx-exporter" "-nginx.retries=100")))) }}

{{- include "shop.workload" (dict
  "name" "acquirer" "image" "nginx:stable" "port" 8443 "portName" "https"
  "command" (list "sh" "-c" "cp /config/nginx.conf /data; exec nginx -e stderr -c /data/nginx.conf")
  "config" (dict "nginx.conf" (.Files.Get "files/acquirer.conf"))) }}

{{- include "shop.workload" (dict
  "name" "postgres" "kind" "StatefulSet" "image" "postgres:stable" "port" 5432 "portName" "postgres" "disk" "128Mi"
  "command" (list "sh" "/config/start.sh") "secrets" (pick .Values.secrets "PGPASSWORD")
  "env" (dict "PGDATA" "/data/pg" "PGHOST" "/tmp" "PGUSER" "postgres" "PGDATABASE" "shop")
  "config" (dict "start.sh" (.Files.Get "files/postgres.sh"))
  "metricsPort" (and $on 9187)
  "sidecar" (and $on (dict "name" "exporter" "image" "registry.lab/postgres-exporter:stable"
    "command" (list "prometheus-postgres-exporter")
    "env" (list (dict "name" "DATA_SOURCE_NAME" "value" "postgresql://postgres@127.0.0.1/shop?sslmode=disable"))))) }}

{{- include "shop.workload" (dict
  "name" "redis" "image" "redis:stable" "port" 6379 "portName" "redis"
  "command" (list "redis-server" "/config/redis.conf")
  "config" (dict "redis.conf" "dir /data\nsave 60 1\nmaxmemory 32mb\nprotected-mode no\n")
  "metricsPort" (and $on 9121)
  "sidecar" (and $on (dict "name" "exporter" "image" "registry.lab/redis-exporter:stable"
    "command" (list "prometheus-redis-exporter")))) }}
