apiVersion: v2
name: tracegate
description: A Kubernetes operator that judges a system by its own traces.
type: application
# The program and the Makefile read the version here.
version: &version 0.1.0
appVersion: *version
kubeVersion: ">=1.30.0-0"
keywords: [tracing, opentelemetry, gitops, operator]
