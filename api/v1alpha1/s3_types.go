package v1alpha1

// S3Source reads objects from a store that speaks S3. Without secretRef or workloadIdentity, requests are anonymous.
// +kubebuilder:validation:XValidation:rule="!has(self.secretRef) || !has(self.workloadIdentity) || !self.workloadIdentity",message="set secretRef or workloadIdentity, not both"
type S3Source struct {
	// endpoint is the store's address, with http:// or https:// and no path. Default: Amazon S3.
	// +kubebuilder:validation:MaxLength=2048
	// +optional
	Endpoint string `json:"endpoint,omitempty"`

	// region of the bucket. Default: the store is asked.
	// +kubebuilder:validation:MaxLength=64
	// +kubebuilder:validation:Pattern=`^[-_a-zA-Z0-9]+$`
	// +optional
	Region string `json:"region,omitempty"`

	// bucket is the bucket's name.
	// +kubebuilder:validation:MaxLength=63
	// +kubebuilder:validation:Pattern=`^[a-zA-Z0-9][-._a-zA-Z0-9]+[a-zA-Z0-9]$`
	Bucket string `json:"bucket"`

	// prefix is the folder to read, with all below it. Default: the whole bucket.
	// +kubebuilder:validation:MaxLength=1024
	// +optional
	Prefix string `json:"prefix,omitempty"`

	// match is a glob pattern (*, ?, {a,b}) for the last part of a key, such as traces_*. Default: every object.
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:Pattern=`^[^/]+$`
	// +optional
	Match string `json:"match,omitempty"`

	// partition says how the folders below prefix are named after the time of upload, with %Y, %m, %d, %H, %M and %S,
	// as in year=%Y/month=%m/day=%d/hour=%H. A window then lists only the folders that hold it in some time zone.
	// +kubebuilder:validation:MaxLength=256
	// +kubebuilder:validation:Pattern=`^[^%]*(%[YmdHMS][^%]*)+$`
	// +optional
	Partition string `json:"partition,omitempty"`

	// workloadIdentity uses the role of the ServiceAccount in job.serviceAccountName, by
	// web identity (IRSA) or EKS Pod Identity. The node's own role is never used.
	// +optional
	WorkloadIdentity bool `json:"workloadIdentity,omitempty"`

	Access `json:",inline"`
}
