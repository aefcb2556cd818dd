package kube

// These are for the test with a real API server, whose set-up imports this package.
type Replicas = replicas

var Turnovers = (*Namespace).turnovers
