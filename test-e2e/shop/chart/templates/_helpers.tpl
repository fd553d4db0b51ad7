{{/*
A workload with one main container, its Service, and its ConfigMap, which is mounted at /config or else read as
variables. `metricsPort` tells Prometheus what to scrape. /data is a small disk of its own.
*/}}
{{- define "shop.workload" }}
{{- if .config }}
---
apiVersion: v1
kind: ConfigMap
metadata: {name: {{ .name }}-config}
data:
  {{- range $key, $value := .config }}
  {{ $key }}: {{ $value | toString | toJson }}
  {{- end }}
{{- end }}
{{- if .port }}
---
apiVersion: v1
kind: Service
metadata: {name: {{ .name }}, labels: {app: {{ .name }}}}
spec:
  selector: {app: {{ .name }}}
  ports: [{name: {{ .portName | default "http" }}, port: {{ .servicePort | default .port }}, targetPort: {{ .port }}}]
{{- end }}
---
apiVersion: apps/v1
kind: {{ .kind | default "Deployment" }}
metadata: {name: {{ .name }}, labels: {app: {{ .name }}}}
spec:
  replicas: {{ hasKey . "replicas" | ternary .replicas 1 }}
  selector: {matchLabels: {app: {{ .name }}}}
  template:
    metadata:
      labels: {app: {{ .name }}}
      annotations:
        checksum/config: {{ .config | toJson | sha256sum | quote }}
        {{- with .secrets }}
        checksum/secret: {{ toJson . | sha256sum | quote }}
        {{- end }}
        {{- with .metricsPort }}
        prometheus.io/port: {{ quote . }}
        {{- end }}
    spec:
      terminationGracePeriodSeconds: 3
      enableServiceLinks: false
      securityContext: {runAsUser: 1000, runAsGroup: 1000}
      {{- with .serviceAccount }}
      serviceAccountName: {{ . }}
      {{- else }}
      automountServiceAccountToken: false
      {{- end }}
      containers:
        - name: {{ .name }}
          image: registry.lab/{{ .image }}
          command: {{ toJson .command }}
          {{- if .configAsEnv }}
          envFrom: [{configMapRef: {name: {{ .name }}-config}}]
          {{- end }}
          env:
            - {name: NAMESPACE, valueFrom: {fieldRef: {fieldPath: metadata.namespace}}}
            {{- range $key, $value := .env }}
            {{- if $value }}
            - {name: {{ $key }}, value: {{ quote $value }}}
            {{- end }}
            {{- end }}
            {{- range $key, $_ := .secrets }}
            - {name: {{ $key }}, valueFrom: {secretKeyRef: {name: shop, key: {{ $key }}}}}
            {{- end }}
          resources: {requests: {cpu: 5m, memory: 32Mi}, limits: {memory: 512Mi}}
          {{- if .port }}
          ports: [{containerPort: {{ .port }}}]
          readinessProbe:
            {{- if .healthPath }}
            httpGet: {path: {{ .healthPath }}, port: {{ .port }}}
            {{- else }}
            tcpSocket: {port: {{ .port }}}
            {{- end }}
            periodSeconds: 3
            timeoutSeconds: 5
          {{- end }}
          volumeMounts:
            - {name: data, mountPath: /data}
            {{- if and .config (not .configAsEnv) }}
            - {name: config, mountPath: /config}
            {{- end }}
        {{- with .sidecar }}
        - {{ toJson . }}
        {{- end }}
      volumes:
        - {name: data, emptyDir: {medium: Memory, sizeLimit: {{ .disk | default "16Mi" }}}}
        {{- if and .config (not .configAsEnv) }}
        - {name: config, configMap: {name: {{ .name }}-config}}
        {{- end }}
{{- end }}
