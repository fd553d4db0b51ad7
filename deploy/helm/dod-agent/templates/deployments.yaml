{{- $isSinglePod := include "dod.isSinglePod" . }}
{{- range $service, $_ := $isSinglePod | empty | ternary .Values.services (dict "all" dict) }}
{{- $it := list $ $service }}
{{- $settings := include "dod.settings" $it | fromYaml }}
{{- $suffix := $service | replace "-" "_" }}
{{- $natsPassword := printf "NATS_PASSWORD_%s" (upper $suffix) }}
{{- $natsUrls := list }}
{{- range $.Values.nats.servers }}
{{- $natsUrls = append $natsUrls (printf "%s://%s:$(%s)@%s" (ternary "tls" "nats" $.Values.nats.tls) $service $natsPassword .) }}
{{- end }}
---
apiVersion: apps/v1
kind: Deployment
metadata: {{- include "dod.metadata" $it | nindent 2 }}
spec:
  {{- if $isSinglePod }}
  # Only one process may use the volume.
  replicas: 1
  strategy: {type: Recreate}
  {{- else }}
  replicas: {{ $settings.replicas }}
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  {{- end }}
  selector:
    matchLabels: {{- include "dod.selector" $it | nindent 6 }}
  template:
    metadata:
      labels: {{- include "dod.labels" $it | nindent 8 }}
      annotations: {{ merge (dict "checksum/config" (include "dod.config" $ | sha256sum)) $settings.podAnnotations | toJson }}
    spec:
      serviceAccountName: {{ include "dod.name" $ }}-{{ $service }}
      automountServiceAccountToken: {{ has $service (list "diagnose" "executor" "all") }}
      {{- if has $service (list "executor" "all") }}
      # The pod's pause process then reaps what a procedure's script leaves behind.
      shareProcessNamespace: true
      {{- end }}
      # Covers the preStop pause below, and then the 25 s in which a service finishes its work.
      terminationGracePeriodSeconds: 35
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "dod.selector" $it | nindent 14 }}
      {{- include "dod.pod" $it | nindent 6 }}
      containers:
        - {{ include "dod.container" $it | indent 10 | trim }}
          args: [{{ if $isSinglePod }}up{{ else }}serve, {{ $service }}{{ end }}, --host, "0.0.0.0"]
          ports:
            - {name: http, containerPort: 8080}
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 2
            timeoutSeconds: 5
            failureThreshold: 60
          # Not /ready: a restart does not bring Postgres or NATS back.
          livenessProbe:
            httpGet: {path: /health, port: http}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /ready, port: http}
            periodSeconds: 5
            timeoutSeconds: 5
          {{- if has $service (list "ingest" "console") }}
          # Requests keep coming until every proxy has learned that the pod is terminating.
          lifecycle:
            preStop:
              exec: {command: [sleep, "5"]}
          {{- end }}
          env:
            # Not an argument, so that dod doctor finds the file under kubectl exec.
            - {name: DOD_CONFIG, value: /etc/dod-agent/dod.yaml}
            {{- if $isSinglePod }}
            - {name: DOD_DATA_DIR, value: /var/lib/dod-agent/data}
            {{- include "dod.credential" (list $ "DOD_ADMIN_TOKEN") | nindent 12 }}
            {{- include "dod.credential" (list $ "DOD_INGEST_TOKEN") | nindent 12 }}
            {{- else }}
            {{- include "dod.credential" (list $ "DOD_REDACTION_KEY") | nindent 12 }}
            {{- include "dod.credential" (list $ $natsPassword) | nindent 12 }}
            - name: NATS_URL
              value: {{ join "," $natsUrls | required "Set nats.servers" | quote }}
            {{- if eq $service "ingest" }}
            {{- include "dod.credential" (list $ "DOD_INGEST_TOKEN") | nindent 12 }}
            {{- else }}
            {{- include "dod.database" (list $ (printf "%s_%s" $.Values.postgres.database $suffix) (printf "POSTGRES_PASSWORD_%s" (upper $suffix))) | nindent 12 }}
            {{- end }}
            {{- if eq $service "console" }}
            {{- include "dod.credential" (list $ "DOD_ADMIN_TOKEN") | nindent 12 }}
            {{- end }}
            {{- end }}
            {{- range $name, $source := $.Values.variables }}
            - name: {{ quote $name }}
              {{- if or $isSinglePod (not $source.services) (has $service $source.services) }}
              valueFrom: {secretKeyRef: {name: {{ quote $source.secret }}, key: {{ $source.key | default $name | quote }}}}
              {{- else }}
              # Every pod must be able to load the file. A fixed placeholder would be a password that everyone knows.
              valueFrom: {fieldRef: {fieldPath: metadata.uid}}
              {{- end }}
            {{- end }}
            {{- range $settings.env }}
            - {{ toJson . }}
            {{- end }}
---
apiVersion: v1
kind: ServiceAccount
metadata:
  {{- include "dod.metadata" $it | nindent 2 }}
  annotations: {{ toJson $settings.serviceAccountAnnotations }}
automountServiceAccountToken: false
---
apiVersion: v1
kind: Service
metadata: {{- include "dod.metadata" $it | nindent 2 }}
spec:
  selector: {{- include "dod.selector" $it | nindent 4 }}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {{- include "dod.metadata" $it | nindent 2 }}
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels: {{- include "dod.selector" $it | nindent 6 }}
{{- end }}
