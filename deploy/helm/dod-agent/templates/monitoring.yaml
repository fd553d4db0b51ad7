{{- if .Values.serviceMonitor.enabled }}
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  {{- include "dod.metadata" (list . "metrics") | nindent 2 }}
    {{- range $name, $value := .Values.serviceMonitor.labels }}
    {{ quote $name }}: {{ quote $value }}
    {{- end }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: dod-agent
      app.kubernetes.io/instance: {{ quote .Release.Name }}
  endpoints:
    - port: http
      interval: {{ .Values.serviceMonitor.interval }}
      # The alerting rules select by these labels.
      relabelings:
        - {action: replace, targetLabel: job, replacement: dod-agent}
        - {action: replace, targetLabel: component, sourceLabels: [__meta_kubernetes_service_label_app_kubernetes_io_component]}
{{- end }}
{{- if .Values.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  {{- include "dod.metadata" (list . "rules") | nindent 2 }}
    {{- range $name, $value := .Values.prometheusRule.labels }}
    {{ quote $name }}: {{ quote $value }}
    {{- end }}
spec: {{- .Files.Get "files/rules.yaml" | nindent 2 }}
{{- end }}
