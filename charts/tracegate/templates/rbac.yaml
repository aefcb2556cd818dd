{{- $name := include "tracegate.name" . -}}
apiVersion: v1
kind: ServiceAccount
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "tracegate.labels" . | nindent 4 }}

{{- $rules := (.Files.Get "generated/role.yaml" | fromYaml).rules }}
{{- range .Values.watchNamespaces | default (list "") }}
{{- include "tracegate.grant" (dict "root" $ "name" $name "namespace" . "rules" $rules) }}
{{- end }}

{{- $election := list
  (dict "apiGroups" (list "coordination.k8s.io") "resources" (list "leases") "verbs" (list "create"))
  (dict "apiGroups" (list "coordination.k8s.io") "resources" (list "leases") "resourceNames" (list "tracegate") "verbs" (list "get" "update"))
  (dict "apiGroups" (list "") "resources" (list "events") "verbs" (list "create")) }}
{{- include "tracegate.grant" (dict "root" . "name" (print $name "-election") "namespace" .Release.Namespace "rules" $election) }}
