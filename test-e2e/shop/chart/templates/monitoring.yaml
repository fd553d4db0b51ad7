{{- if .Values.monitoring }}
apiVersion: v1
kind: ServiceAccount
metadata: {name: prometheus}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: prometheus}
rules: [{apiGroups: [""], resources: [pods], verbs: [get, list, watch]}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: prometheus}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: prometheus}
subjects: [{kind: ServiceAccount, name: prometheus, namespace: {{ .Release.Namespace }}}]

{{- include "shop.workload" (dict
  "name" "prometheus" "image" "prometheus:stable" "port" 9090 "healthPath" "/-/ready" "disk" "256Mi"
  "serviceAccount" "prometheus"
  "sidecar" (dict "name" "discovery" "image" "registry.lab/shop/discovery:stable"
    "command" (list "node" "/app/shop.cjs" "discovery")
    "env" (list (dict "name" "NAMESPACE" "value" .Release.Namespace)
      (dict "name" "NODE_EXTRA_CA_CERTS" "value" "/var/run/secrets/kubernetes.io/serviceaccount/ca.crt")))
  "command" (list "prometheus" "--config.file=/config/prometheus.yml" "--storage.tsdb.path=/data")
  "config" (dict
    "prometheus.yml" (.Files.Get "files/prometheus.yml")
    "rules.yml" (.Files.Get "files/rules.yml")
    "extra-rules.yml" (toYaml (dict "groups" (list (dict "name" "extra" "rules" .Values.extraRules)))))) }}

{{- $route := dict "receiver" "on-call" "group_by" (list "alertname" "namespace" "service") "group_wait" "1s" "group_interval" "5s" }}
{{- $receiver := dict "name" "on-call" "webhook_configs" (compact (list .Values.alertWebhook)) }}
{{- include "shop.workload" (dict
  "name" "alertmanager" "image" "alertmanager:stable" "port" 9093 "healthPath" "/-/ready"
  "command" (list "prometheus-alertmanager" "--config.file=/config/alertmanager.yml" "--storage.path=/data" "--cluster.listen-address=")
  "config" (dict "alertmanager.yml" (toYaml (dict "route" $route "receivers" (list $receiver))))) }}

{{- include "shop.workload" (dict
  "name" "node-exporter" "image" "node-exporter:stable" "port" 9100 "metricsPort" 9100
  "command" (list "prometheus-node-exporter" "--collector.disable-defaults" "--collector.cpu" "--collector.meminfo"
    "--collector.loadavg" "--collector.filesystem" "--collector.diskstats" "--collector.netdev" "--collector.uname")) }}
{{- end }}
