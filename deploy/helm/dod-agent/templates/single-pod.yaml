{{- if include "dod.isSinglePod" . }}
{{- $settings := .Values.singlePod }}
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  {{- include "dod.metadata" (list . "data") | nindent 2 }}
  # It holds every incident and the audit log, so it outlives the release.
  annotations: {helm.sh/resource-policy: keep}
spec:
  accessModes: [ReadWriteOnce]
  {{- with $settings.storageClass }}
  storageClassName: {{ quote . }}
  {{- end }}
  resources:
    requests: {storage: {{ quote $settings.size }}}
{{- $existing := lookup "v1" "Secret" .Release.Namespace .Values.existingSecret }}
{{- $isOurs := eq (dig "metadata" "annotations" "meta.helm.sh/release-name" "" $existing) .Release.Name }}
{{- if and $settings.generateCredentials (or (not $existing) $isOurs) }}
---
apiVersion: v1
kind: Secret
metadata:
  name: {{ quote .Values.existingSecret }}
  namespace: {{ quote .Release.Namespace }}
  labels: {{- include "dod.labels" (list . "all") | nindent 4 }}
  annotations: {helm.sh/resource-policy: keep}
data:
  {{- range $key := list "DOD_ADMIN_TOKEN" "DOD_INGEST_TOKEN" }}
  {{ $key }}: {{ dig "data" $key (randAlphaNum 48 | b64enc) $existing | quote }}
  {{- end }}
{{- end }}
{{- end }}
