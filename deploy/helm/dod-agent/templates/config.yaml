{{- /* Whoever knows a chat's signing secret can click "approve" in an admin's name. */}}
{{- range $chat := list "seatalk" "slack" }}
{{- with get $.Values.config $chat }}
{{- $name := toString .signing_secret | trimPrefix "${" | trimSuffix "}" }}
{{- if ne (dig $name "services" list $.Values.variables | join ",") "ingest" }}
{{- fail (printf "Only ingest may know config.%s.signing_secret. Write it as ${NAME}, and set variables.NAME to {secret: ..., services: [ingest]}" $chat) }}
{{- end }}
{{- end }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "dod.metadata" (list . "config") | nindent 2 }}
data:
  dod.yaml: | {{- include "dod.config" . | nindent 4 }}
