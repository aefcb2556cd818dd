{{- $name := include "tracegate.name" . }}
{{- $metrics := .Values.metrics }}
{{- $labels := include "tracegate.labels" . | fromYaml }}
{{- /* Each release has a job of its own, so that one operator cannot hide the absence of another. */}}
{{- $job := print .Release.Namespace "/" $name }}

{{- if $metrics.serviceMonitor.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: ServiceMonitor
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (dict) $metrics.serviceMonitor.labels $labels | toYaml | nindent 4 }}
spec:
  selector:
    matchLabels:
      {{- include "tracegate.selector" . | nindent 6 }}
      tracegate.dev/serves: metrics
  endpoints:
    - port: metrics
      {{- /* The namespace of a series is its resource's, not the operator's. */}}
      honorLabels: true
      relabelings:
        - {action: replace, targetLabel: job, replacement: {{ quote $job }}}
      {{- if $metrics.secure }}
      scheme: https
      {{- with $metrics.serviceMonitor.tokenSecret }}
      authorization:
        credentials: {name: {{ quote . }}, key: token}
      {{- else }}
      bearerTokenFile: /var/run/secrets/kubernetes.io/serviceaccount/token
      {{- end }}
      tlsConfig:
        {{- with $metrics.certificateSecret }}
        serverName: {{ $name }}-metrics.{{ $.Release.Namespace }}.svc
        ca:
          secret: {name: {{ quote . }}, key: ca.crt}
        {{- else }}
        insecureSkipVerify: true
        {{- end }}
      {{- else if $metrics.serviceMonitor.tokenSecret }}
      {{- fail "metrics.serviceMonitor.tokenSecret has no effect with metrics.secure=false; remove it." }}
      {{- end }}
{{- end }}

{{- if $metrics.prometheusRule.enabled }}
---
apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: {{ $name }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- merge (dict) $metrics.prometheusRule.labels $labels | toYaml | nindent 4 }}
spec:
  {{- $rules := .Files.Get "monitoring/rules.yaml" | replace `job="tracegate"` (printf "job=%q" $job) | fromYaml }}
  {{- range $rules.groups }}
  {{- range .rules }}
  {{- if .alert }}
  {{- $_ := mergeOverwrite .labels $metrics.prometheusRule.alertLabels }}
  {{- end }}
  {{- end }}
  {{- end }}
  {{- toYaml $rules | nindent 2 }}
{{- end }}

{{- if $metrics.dashboard.enabled }}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ $name }}-dashboard
  namespace: {{ $metrics.dashboard.namespace | default .Release.Namespace | quote }}
  labels:
    {{- merge (dict) $metrics.dashboard.labels $labels | toYaml | nindent 4 }}
data:
  tracegate.json: {{ .Files.Get "monitoring/dashboard.json" | fromJson | toJson | quote }}
{{- end }}
