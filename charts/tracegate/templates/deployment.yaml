apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ include "tracegate.name" . }}
  namespace: {{ .Release.Namespace | quote }}
  labels:
    {{- include "tracegate.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  selector:
    matchLabels:
      {{- include "tracegate.selector" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- merge (include "tracegate.labels" . | fromYaml) .Values.podLabels | toYaml | nindent 8 }}
      {{- with .Values.podAnnotations }}
      annotations:
        {{- toYaml . | nindent 8 }}
      {{- end }}
    spec:
      serviceAccountName: {{ include "tracegate.name" . }}
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "tracegate.selector" . | nindent 14 }}
      containers:
        - name: operator
          image: {{ include "tracegate.image" . | quote }}
          imagePullPolicy: {{ .Values.image.pullPolicy }}
          args:
            - operator
            - --leader-elect
            - --health-probe-bind-address=:8081
            - --metrics-bind-address=:8443
            {{- if not .Values.metrics.secure }}
            - --metrics-insecure
            {{- end }}
            {{- if .Values.metrics.certificateSecret }}
            - --metrics-cert-dir=/etc/tracegate/metrics
            {{- end }}
            - --gate-bind-address=:8080
            - --worker-image=$(WORKER_IMAGE)
            - --worker-image-pull-policy={{ or .Values.worker.image.pullPolicy .Values.image.pullPolicy }}
            {{- with or .Values.worker.image.pullSecrets .Values.image.pullSecrets }}
            - --worker-image-pull-secrets={{ join "," . }}
            {{- end }}
            - --pod-logs-role={{ empty .Values.watchNamespaces | ternary "ClusterRole" "Role" }}/{{ include "tracegate.name" . }}-pod-logs
            - --max-jobs={{ int .Values.worker.maxJobs }}
            - --start-timeout={{ .Values.worker.startTimeout }}
            {{- with .Values.watchNamespaces }}
            - --watch-namespaces={{ join "," . }}
            {{- end }}
          env:
            {{- /* A value of its own, so that Kustomize can rewrite it like an image. */}}
            - name: WORKER_IMAGE
              value: {{ include "tracegate.workerImage" . | quote }}
            {{- /* The heap is mostly a cache that lasts, which Go would let garbage double. */}}
            - {name: GOGC, value: "25"}
            {{- if dig "limits" "memory" "" (.Values.resources | default dict) }}
            - name: GOMEMLIMIT
              valueFrom: {resourceFieldRef: {resource: limits.memory}}
            {{- end }}
          ports:
            - {name: gate, containerPort: 8080}
            - {name: health, containerPort: 8081}
            - {name: metrics, containerPort: 8443}
          {{- /* The gate goes on answering until the Service has stopped sending to it. */}}
          lifecycle:
            preStop: {sleep: {seconds: 5}}
          startupProbe:
            httpGet: {path: /healthz, port: health}
            periodSeconds: 1
            failureThreshold: 120
          livenessProbe:
            httpGet: {path: /healthz, port: health}
            timeoutSeconds: 5
          readinessProbe:
            httpGet: {path: /readyz, port: health}
            periodSeconds: 5
            timeoutSeconds: 5
          resources:
            {{- toYaml .Values.resources | nindent 12 }}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          terminationMessagePolicy: FallbackToLogsOnError
      {{- with .Values.metrics.certificateSecret }}
          volumeMounts:
            - {name: metrics-certificate, mountPath: /etc/tracegate/metrics, readOnly: true}
      volumes:
        - name: metrics-certificate
          secret:
            secretName: {{ quote . }}
            {{- /* A Secret that lacks these stops the Pod, which would otherwise sign a certificate itself. */}}
            items: [{key: tls.crt, path: tls.crt}, {key: tls.key, path: tls.key}]
      {{- end }}
      {{- with .Values.image.pullSecrets }}
      imagePullSecrets:
        {{- range . }}
        - name: {{ quote . }}
        {{- end }}
      {{- end }}
      {{- range $field, $value := pick .Values "nodeSelector" "tolerations" "affinity" "priorityClassName" }}
      {{- if $value }}
      {{- dict $field $value | toYaml | nindent 6 }}
      {{- end }}
      {{- end }}
