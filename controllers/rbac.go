package controllers

// The operator's role. It reads no Secrets, and writes to no target. It patches its own ConfigMaps, and
// of an InvariantSet only the annotation tracegate.dev/mined. It deletes no
// ConfigMap, but some clusters ask for that right before it may own a restored one.
// TestOperatorUsesEveryRightThatItHolds fails on a verb that its scenario does not use.
//
// +kubebuilder:rbac:groups=tracegate.dev,resources=tracelogs;confidencechecks;invariantsets,verbs=get;list;watch
// +kubebuilder:rbac:groups=tracegate.dev,resources=tracelogs/status;confidencechecks/status;invariantsets/status,verbs=patch
// +kubebuilder:rbac:groups=tracegate.dev,resources=invariantsets,verbs=patch
// +kubebuilder:rbac:groups=apps,resources=deployments,verbs=get;list;watch
// +kubebuilder:rbac:groups=apps,resources=replicasets,verbs=list
// +kubebuilder:rbac:groups=argoproj.io,resources=rollouts,verbs=get;list;watch
// +kubebuilder:rbac:groups=flagger.app,resources=canaries,verbs=get;list;watch
// +kubebuilder:rbac:groups=batch,resources=jobs,verbs=get;list;watch;create;delete
// +kubebuilder:rbac:groups="",resources=pods,verbs=list;watch
// +kubebuilder:rbac:groups="",resources=configmaps,verbs=get;list;watch;create;patch;delete
// +kubebuilder:rbac:groups="",resources=serviceaccounts,verbs=get;list;watch;create
// +kubebuilder:rbac:groups=rbac.authorization.k8s.io,resources=roles;rolebindings,verbs=get;list;watch;create;update
// +kubebuilder:rbac:groups="",resources=events,verbs=list
// +kubebuilder:rbac:groups=events.k8s.io,resources=events,verbs=create
