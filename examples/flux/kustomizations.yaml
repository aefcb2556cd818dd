# Production takes a commit only after staging has run it and its ConfidenceCheck has said Pass.
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: staging
  namespace: flux-system
spec:
  sourceRef: {kind: GitRepository, name: flux-system}
  path: ./staging
  targetNamespace: staging
  interval: 10m
  retryInterval: 1m
  prune: true
  wait: true
  # Outlasts the check's default deadline.
  timeout: 70m
  # A check with a target is Ready whatever its verdict, so Flux has to read the verdict itself.
  healthCheckExprs:
    - apiVersion: tracegate.dev/v1alpha1
      kind: ConfidenceCheck
      inProgress: >-
        status.observedGeneration != metadata.generation || !has(status.verdict) ||
        !has(status.run) || !has(status.run.trigger) ||
        status.run.trigger != metadata.annotations['tracegate.dev/run']
      failed: >-
        status.verdict == 'Fail' || status.verdict == 'Pending' &&
        status.conditions.exists(c, c.type == 'Stalled' && c.status == 'True')
      current: status.verdict == 'Pass'
---
apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: production
  namespace: flux-system
spec:
  # The same source as staging's: only then does Flux demand that staging has applied the same commit.
  sourceRef: {kind: GitRepository, name: flux-system}
  dependsOn:
    - name: staging
  path: ./production
  targetNamespace: production
  interval: 10m
  prune: true
