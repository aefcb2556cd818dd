{{- if .Values.networkPolicy.enabled }}
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: {{ include "tracegate.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "tracegate.labels" . | nindent 4 }}
spec:
  podSelector:
    matchLabels:
      {{- include "tracegate.selector" . | nindent 6 }}
  policyTypes: [Ingress]
  ingress:
    {{- /* No selector names a node, from which the probes come. */}}
    - ports: [{port: health}]
    {{- /* A rule with no peers would admit everyone, so it is left out. */}}
    {{- range $port, $peers := pick .Values.networkPolicy "gate" "metrics" }}
    {{- with $peers }}
    - ports: [{port: {{ $port }}}]
      from:
        {{- toYaml . | nindent 8 }}
    {{- end }}
    {{- end }}
{{- end }}
