{{- /* Whoever knows a chat's signing secret can click "approve" in an admin's name. */}}
{{- range $chat := list "seatalk" "slack" }}
{{- with get $.Values.config $chat }}
{{- $name := toString .signing_secret | trimPrefix "${" | trimSuffix "}" }}
{{- if ne (dig $name "services" list $.Values.variables | join ",") "ingest" }}
{{- fail (printf "Only ingest may know config.%s.signing_secret. Write it as ${NAME}, and set variables.NAME to {secret: ..., services: [ingest]}" $chat) }}
{{- end }}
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
