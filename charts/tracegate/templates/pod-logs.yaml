{{- /* The operator binds this role to the workers that need it, and does not hold it. */}}
{{- $name := print (include "tracegate.name" .) "-pod-logs" }}
{{- range .Values.watchNamespaces | default (list "") }}
{{- $kind := empty . | ternary "ClusterRole" "Role" }}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: {{ $kind }}
metadata:
  {{- include "tracegate.grantMetadata" (dict "root" $ "name" $name "namespace" .) | nindent 2 }}
rules:
  - {apiGroups: [""], resources: [pods, replicationcontrollers], verbs: [list]}
  - {apiGroups: [apps], resources: [replicasets, statefulsets, daemonsets], verbs: [list]}
  - {apiGroups: [""], resources: [pods/log], verbs: [get]}
{{- $bind := dict "apiGroups" (list "rbac.authorization.k8s.io") "resources" (list (print (lower $kind) "s"))
  "resourceNames" (list $name) "verbs" (list "bind") }}
{{- include "tracegate.grant" (dict "root" $ "name" (print $name "-binder") "namespace" . "rules" (list $bind)) }}
{{- end }}
