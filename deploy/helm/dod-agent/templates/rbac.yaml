{{- /* These names are cluster-wide, so they include the namespace. */}}
{{- $prefix := printf "%s:%s" .Release.Namespace (include "dod.name" .) }}
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $prefix }}:read
  labels: {{- include "dod.labels" (list . "diagnose") | nindent 4 }}
rules:
  - apiGroups: [""]
    resources: [pods/log]
    verbs: [get]
  - apiGroups: [""]
    resources:
      - configmaps
      - endpoints
      - events
      - namespaces
      - nodes
      - persistentvolumeclaims
      - persistentvolumes
      - pods
      - resourcequotas
      - serviceaccounts
      - services
    verbs: [list]
  - {apiGroups: [admissionregistration.k8s.io], resources: [mutatingwebhookconfigurations, validatingwebhookconfigurations], verbs: [list]}
  - {apiGroups: [apps], resources: [controllerrevisions, daemonsets, deployments, replicasets, statefulsets], verbs: [list]}
  - {apiGroups: [argoproj.io], resources: [rollouts], verbs: [list]}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list]}
  - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: [list]}
  - {apiGroups: [networking.k8s.io], resources: [ingressclasses, ingresses, networkpolicies], verbs: [list]}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: [list]}
  - {apiGroups: [storage.k8s.io], resources: [storageclasses], verbs: [list]}
  {{- /* RBAC cannot leave Secrets out of "*", so groups are named. The schema refuses the core group and "*". */}}
  {{- with concat .Values.rbac.operatorGroups .Values.rbac.extraOperatorGroups | uniq }}
  - {apiGroups: {{ toJson . }}, resources: ["*"], verbs: [list]}
  {{- end }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $prefix }}:change
  labels: {{- include "dod.labels" (list . "executor") | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [configmaps], verbs: [get, patch]}
  - {apiGroups: [""], resources: [pods], verbs: [get, list, delete]}
  - {apiGroups: [""], resources: [pods/eviction], verbs: [create]}
  - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: [get, list, patch]}
  - {apiGroups: [apps], resources: [controllerrevisions, replicasets], verbs: [get, list]}
  - {apiGroups: [argoproj.io], resources: [applications, rollouts, rollouts/status], verbs: [get, patch]}
  - {apiGroups: [argoproj.io], resources: [rollouts], verbs: [list]}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: [list]}
  - {apiGroups: [autoscaling.k8s.io], resources: [verticalpodautoscalers], verbs: [list]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $prefix }}:change-cluster
  labels: {{- include "dod.labels" (list . "executor") | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [nodes], verbs: [get, patch]}
  - {apiGroups: [argoproj.io], resources: [applications], verbs: [list]}
{{- $bindings := list (dict "role" "read" "to" "diagnose") (dict "role" "change-cluster" "to" "executor") }}
{{- range .Values.rbac.changeNamespaces | default (list "") }}
{{- $bindings = append $bindings (dict "role" "change" "to" "executor" "in" .) }}
{{- end }}
{{- if .Values.rbac.helmRollback }}
{{- if or (not .Values.rbac.changeNamespaces) (has .Release.Namespace .Values.rbac.changeNamespaces) }}
{{- fail "rbac.helmRollback lets the executor read Secrets. Set rbac.changeNamespaces to the namespaces of your releases, without dod-agent's own" }}
{{- end }}
{{- range .Values.rbac.changeNamespaces }}
{{- $bindings = append $bindings (dict "role" "helm-rollback" "to" "executor" "in" .) }}
{{- end }}
{{- $verbs := "[get, list, watch, create, update, patch, delete]" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: {{ $prefix }}:helm-rollback
  labels: {{- include "dod.labels" (list . "executor") | nindent 4 }}
rules:
  - {apiGroups: [""], resources: [configmaps, persistentvolumeclaims, secrets, serviceaccounts, services], verbs: {{ $verbs }}}
  - {apiGroups: [apps], resources: [daemonsets, deployments, statefulsets], verbs: {{ $verbs }}}
  - {apiGroups: [autoscaling], resources: [horizontalpodautoscalers], verbs: {{ $verbs }}}
  - {apiGroups: [batch], resources: [cronjobs, jobs], verbs: {{ $verbs }}}
  - {apiGroups: [monitoring.coreos.com], resources: [podmonitors, prometheusrules, servicemonitors], verbs: {{ $verbs }}}
  - {apiGroups: [networking.k8s.io], resources: [ingresses, networkpolicies], verbs: {{ $verbs }}}
  - {apiGroups: [policy], resources: [poddisruptionbudgets], verbs: {{ $verbs }}}
  {{- range .Values.rbac.helmRollbackRules }}
  - {{ toJson . }}
  {{- end }}
{{- end }}
{{- range $bindings }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ if .in }}RoleBinding{{ else }}ClusterRoleBinding{{ end }}
metadata:
  name: {{ $prefix }}:{{ .role }}
  {{- with .in }}
  namespace: {{ quote . }}
  {{- end }}
  labels: {{- include "dod.labels" (list $ .to) | nindent 4 }}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: "{{ $prefix }}:{{ .role }}"}
subjects:
  - {kind: ServiceAccount, name: {{ include "dod.nameOf" (list $ .to) }}, namespace: {{ quote $.Release.Namespace }}}
{{- end }}
