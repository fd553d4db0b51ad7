{{/* The start of every name. It leaves room for the longest suffix. */}}
{{- define "dod.name" -}}
{{- ternary .Release.Name (printf "%s-dod-agent" .Release.Name) (contains "dod" .Release.Name) | trunc 50 | trimSuffix "-" -}}
{{- end -}}

{{/* Not empty when no Postgres or NATS is given, so that one pod runs every service and both servers. */}}
{{- define "dod.isSinglePod" -}}
{{- if not (or .Values.postgres.host .Values.nats.servers) }}true{{ end -}}
{{- end -}}

{{/* Takes the root and a service, and gives the name of the Deployment, Service and account that run it. */}}
{{- define "dod.nameOf" -}}
{{ include "dod.name" (first .) }}-{{ if include "dod.isSinglePod" (first .) }}all{{ else }}{{ last . }}{{ end }}
{{- end -}}

{{/* This and those below take a list of the root and a component: a service, "all" or "migrate". */}}
{{- define "dod.selector" -}}
app.kubernetes.io/name: dod-agent
app.kubernetes.io/instance: {{ (first .).Release.Name | quote }}
app.kubernetes.io/component: {{ last . }}
{{- end -}}

{{- define "dod.labels" -}}
{{- $root := first . -}}
{{ include "dod.selector" . }}
app.kubernetes.io/version: {{ $root.Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ $root.Release.Service }}
helm.sh/chart: {{ $root.Chart.Name }}-{{ $root.Chart.Version | replace "+" "_" }}
{{- end -}}

{{- define "dod.metadata" -}}
name: {{ include "dod.name" (first .) }}-{{ last . }}
namespace: {{ (first .).Release.Namespace | quote }}
labels: {{- include "dod.labels" . | nindent 2 }}
{{- end -}}

{{- define "dod.settings" -}}
{{- $values := (first .).Values -}}
{{- $settings := deepCopy $values.defaults -}}
{{- $own := eq (last .) "all" | ternary (pick ($values.singlePod | default dict) "resources") (get $values.services (last .)) -}}
{{- range $key, $value := $own | default dict -}}
{{- $_ := set $settings $key $value -}}
{{- end -}}
{{- toYaml $settings -}}
{{- end -}}

{{- define "dod.pod" -}}
{{- $settings := include "dod.settings" . | fromYaml -}}
enableServiceLinks: false
{{- /* The default policy makes every file of a volume group-writable at each start, which Postgres refuses. */}}
securityContext: {{ eq (last .) "all" | ternary (dict "fsGroupChangePolicy" "OnRootMismatch") dict | merge $settings.podSecurityContext | toJson }}
{{- with (first .).Values.image.pullSecrets }}
imagePullSecrets:
  {{- range . }}
  - name: {{ quote . }}
  {{- end }}
{{- end }}
{{- range $key := list "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
{{- with get $settings $key }}
{{ $key }}: {{ toJson . }}
{{- end }}
{{- end }}
volumes:
  - {name: tmp, emptyDir: {sizeLimit: 1Gi}}
  {{- if ne (last .) "migrate" }}
  - {name: config, configMap: {name: {{ include "dod.name" (first .) }}-config}}
  {{- end }}
  {{- if eq (last .) "all" }}
  - {name: data, persistentVolumeClaim: {claimName: {{ include "dod.name" (first .) }}-data}}
  {{- end }}
  {{- range $settings.volumes }}
  - {{ toJson . }}
  {{- end }}
{{- end -}}

{{- define "dod.container" -}}
{{- $root := first . -}}
{{- $settings := include "dod.settings" . | fromYaml -}}
name: {{ last . }}
image: "{{ required "Set image.repository to where you pushed the image" $root.Values.image.repository }}:{{ $root.Values.image.tag | default $root.Chart.AppVersion }}"
imagePullPolicy: {{ $root.Values.image.pullPolicy }}
terminationMessagePolicy: FallbackToLogsOnError
resources: {{ toJson $settings.resources }}
securityContext:
  allowPrivilegeEscalation: false
  readOnlyRootFilesystem: true
  capabilities: {drop: [ALL]}
volumeMounts:
  - {name: tmp, mountPath: /tmp}
  {{- if ne (last .) "migrate" }}
  - {name: config, mountPath: /etc/dod-agent, readOnly: true}
  {{- end }}
  {{- if eq (last .) "all" }}
  - {name: data, mountPath: /var/lib/dod-agent}
  {{- end }}
  {{- range $settings.volumeMounts }}
  - {{ toJson . }}
  {{- end }}
{{- end -}}

{{/* Takes the root and a key of the existing Secret. */}}
{{- define "dod.credential" -}}
- name: {{ last . }}
  valueFrom: {secretKeyRef: {name: {{ (first .).Values.existingSecret | quote }}, key: {{ last . }}}}
{{- end -}}

{{/* Takes the root, a role, and the key of its password. */}}
{{- define "dod.database" -}}
{{- $postgres := (first .).Values.postgres -}}
{{ include "dod.credential" . }}
- name: DATABASE_URL
  value: "postgres://{{ index . 1 }}:$({{ last . }})@{{ required "Set postgres.host" $postgres.host }}:{{ $postgres.port }}/{{ $postgres.database }}{{ with $postgres.parameters }}?{{ . }}{{ end }}"
{{- end -}}

{{- define "dod.externalUrl" -}}
{{- if .Values.externalUrl -}}
{{ .Values.externalUrl }}
{{- else if .Values.ingress.enabled -}}
http{{ if .Values.ingress.tlsSecret }}s{{ end }}://{{ .Values.ingress.host }}
{{- end -}}
{{- end -}}

{{- define "dod.config" -}}
{{- $config := deepCopy .Values.config -}}
{{- with include "dod.externalUrl" . -}}
{{- $config = merge $config (dict "external_url" .) -}}
{{- end -}}
{{- if .Values.rbac.helmRollback -}}
{{- $features := deepCopy (get $config "features" | default dict) -}}
{{- if not (hasKey $features "enable_helm_rollback") -}}
{{- $_ := set $config "features" (set $features "enable_helm_rollback" true) -}}
{{- end -}}
{{- end -}}
{{- toYaml $config -}}
{{- end -}}
