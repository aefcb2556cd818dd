{{- /* What RBAC cannot say. See docs/security.md. */}}
{{- if .Values.rbac.policies }}
{{- $operator := printf "system:serviceaccount:%s:%s" .Release.Namespace (include "tracegate.name" .) }}
{{- range $who := list "workers" "operator" "foreign" }}
{{- $name := printf "%s-%s.%s" (include "tracegate.name" $) $who $.Release.Namespace }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  {{- include "tracegate.grantMetadata" (dict "root" $ "name" $name) | nindent 2 }}
spec:
  {{- $.Files.Get (printf "policies/%s.yaml" $who) | replace "OPERATOR" $operator | fromYaml | toYaml | nindent 2 }}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  {{- include "tracegate.grantMetadata" (dict "root" $ "name" $name) | nindent 2 }}
spec:
  policyName: {{ $name }}
  validationActions: [Deny]
  {{- with $.Values.watchNamespaces }}
  matchResources:
    namespaceSelector:
      matchExpressions:
        - {key: kubernetes.io/metadata.name, operator: In, values: {{ toJson . }}}
  {{- end }}
{{- end }}
{{- end }}
