{{- /* dod up migrates its own database. */}}
{{- if not (include "dod.isSinglePod" .) }}
{{- $it := list . "migrate" }}
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "dod.metadata" $it | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 4
  template:
    metadata:
      labels: {{- include "dod.labels" $it | nindent 8 }}
      annotations: {{ toJson .Values.defaults.podAnnotations }}
    spec:
      restartPolicy: Never
      automountServiceAccountToken: false
      {{- include "dod.pod" $it | nindent 6 }}
      containers:
        - {{ include "dod.container" $it | indent 10 | trim }}
          args: [migrate, --roles]
          env:
            {{- include "dod.database" (list . (urlquery .Values.postgres.owner) "POSTGRES_PASSWORD") | nindent 12 }}
            {{- range $service, $_ := omit .Values.services "ingest" }}
            {{- include "dod.credential" (list $ (printf "POSTGRES_PASSWORD_%s" ($service | replace "-" "_" | upper))) | nindent 12 }}
            {{- end }}
            {{- range .Values.defaults.env }}
            - {{ toJson . }}
            {{- end }}
{{- end }}
