{{- with .Values.ingress }}
{{- if .enabled }}
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "dod.metadata" (list $ "ingress") | nindent 2 }}
  annotations: {{ toJson .annotations }}
spec:
  {{- with .className }}
  ingressClassName: {{ quote . }}
  {{- end }}
  {{- if .tlsSecret }}
  tls:
    - {hosts: [{{ quote .host }}], secretName: {{ quote .tlsSecret }}}
  {{- end }}
  rules:
    - host: {{ required "Set ingress.host" .host | quote }}
      http:
        paths:
          {{- range $service, $path := dict "ingest" "/webhook" "console" "/" }}
          - path: {{ $path }}
            pathType: Prefix
            backend:
              service: {name: {{ include "dod.nameOf" (list $ $service) }}, port: {name: http}}
          {{- end }}
{{- end }}
{{- end }}
