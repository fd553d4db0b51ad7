{{- /* Whoever knows a signing secret can act in an admin's name, and Slack's app token receives people's clicks. */}}
{{- $guarded := dict }}
{{- range $chat := list "seatalk" "slack" }}
{{- range $key := list "signing_secret" "app_token" }}
{{- with get (get $.Values.config $chat | default dict) $key }}
{{- $_ := set $guarded (printf "%s.%s" $chat $key) . }}
{{- end }}
{{- end }}
{{- end }}
{{- range $index, $entry := .Values.config.pagerduty }}
{{- with $entry.signing_secret }}
{{- $_ := set $guarded (printf "pagerduty[%d].signing_secret" $index) . }}
{{- end }}
{{- end }}
{{- range $key, $value := $guarded }}
{{- $name := toString $value | trimPrefix "${" | trimSuffix "}" }}
{{- if and (not (include "dod.isSinglePod" $)) (ne (dig $name "services" list $.Values.variables | join ",") "ingest") }}
{{- fail (printf "Only ingest may know config.%s. Write it as ${NAME}, and set variables.NAME to {secret: ..., services: [ingest]}" $key) }}
{{- end }}
{{- end }}
{{- /* Every pod loads the whole file, so a variable that one of them cannot fill in would stop it. */}}
{{- $text := include "dod.config" . | replace "$${" "" }}
{{- range $reference := regexFindAll `\$\{\w+\}` $text -1 }}
{{- $name := $reference | trimPrefix "${" | trimSuffix "}" }}
{{- if hasKey $.Values.variables $name }}
{{- if and (dig $name "services" list $.Values.variables) (regexMatch (printf `(?m)url: \$\{%s\}$` $name) $text) }}
{{- fail (printf "%s is a URL, for which the other services can have no stand-in. Remove variables.%s.services" $reference $name) }}
{{- end }}
{{- else }}
{{- range $service, $_ := $.Values.services }}
{{- $given := list }}
{{- range (include "dod.settings" (list $ $service) | fromYaml).env }}
{{- $given = append $given .name }}
{{- end }}
{{- if not (has $name $given) }}
{{- fail (printf "config uses %s, which %s is not given. Set variables.%s to {secret: ...}" $reference $service $name) }}
{{- end }}
{{- end }}
{{- end }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata: {{- include "dod.metadata" (list . "config") | nindent 2 }}
data:
  dod.yaml: | {{- include "dod.config" . | nindent 4 }}
