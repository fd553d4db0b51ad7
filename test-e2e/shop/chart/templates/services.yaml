apiVersion: v1
kind: Secret
metadata: {name: shop}
stringData: {{ toJson .Values.secrets }}

{{- range $name, $service := .Values.services }}
{{- $secrets := dict }}
{{- range $service.secrets }}{{ $_ := set $secrets . (get $.Values.secrets .) }}{{ end }}
{{- include "shop.workload" (dict
  "name" $name "image" (printf "shop/%s:%s" $name $service.version) "replicas" $service.replicas
  "command" (list "sh" "-c" (printf "ulimit -n 256; exec node /app/shop.cjs %s" $name))
  "config" $service.config "configAsEnv" true "secrets" $secrets
  "env" (dict "VERSION" $service.version "OTEL_EXPORTER_OTLP_ENDPOINT" $.Values.otlpEndpoint)
  "port" 8080 "metricsPort" 8080 "healthPath" "/healthz") }}
{{- end }}

{{- include "shop.workload" (dict
  "name" "load" "image" "shop/load:stable" "command" (list "node" "/app/shop.cjs" "load")
  "env" (dict "VISITS_PER_MINUTE" (toJson .Values.load))) }}
