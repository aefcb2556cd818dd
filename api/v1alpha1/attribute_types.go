package v1alpha1

// AttributeType says how to read a column.
// +kubebuilder:validation:Enum=Category;NumericCategory
type AttributeType string

// The types of attribute.
const (
	// AttributeCategory takes each value as it is written.
	AttributeCategory AttributeType = "Category"
	// AttributeNumericCategory takes each number as a category, however it is written.
	AttributeNumericCategory AttributeType = "NumericCategory"
)

// Attribute is a column that describes a unit.
// +kubebuilder:validation:XValidation:rule="!has(self.labels) || (has(self.bounds) && size(self.labels) == size(self.bounds) + 1)",message="labels needs bounds, and one label more than there are bounds"
// +kubebuilder:validation:XValidation:rule="!has(self.type) || !has(self.bounds)",message="a Category has no bounds; remove type or bounds"
type Attribute struct {
	// name of the column. A trace has duration, length, root and error.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	Name string `json:"name"`

	// bounds cut a column of numbers into bins. Each is the upper end of a bin,
	// inclusive: [10, 1000] gives the bins "<=10", "(10,1000]" and ">1000".
	// Default for a column of many numbers: four bins around the knee of their distribution.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=32
	// +kubebuilder:validation:XValidation:rule="self.isSorted() && self.all(b, self.indexOf(b) == self.lastIndexOf(b))",message="each bound must be greater than the one before it"
	// +listType=atomic
	// +optional
	Bounds []float64 `json:"bounds,omitempty"`

	// labels name the bins, the lowest first: one more than there are bounds.
	// +kubebuilder:validation:MaxItems=33
	// +kubebuilder:validation:items:MinLength=1
	// +kubebuilder:validation:items:MaxLength=64
	// +listType=set
	// +optional
	Labels []string `json:"labels,omitempty"`

	// type Category takes each value as it is written, even in a column of many
	// different numbers. NumericCategory does too, but 0.50 is 0.5 and NULL is
	// missing. Text, and numbers with few values, are categories unasked.
	// +optional
	Type AttributeType `json:"type,omitempty"`
}

// Label says which units ran correctly.
type Label struct {
	// field is the column that holds a unit's outcome.
	// +kubebuilder:validation:MinLength=1
	// +kubebuilder:validation:MaxLength=256
	Field string `json:"field"`

	// correct lists the outcomes of correct units; any other unit is anomalous.
	// Quote numbers: "0". "" is a missing value. Letter case does not matter.
	// +kubebuilder:validation:MinItems=1
	// +kubebuilder:validation:MaxItems=64
	// +kubebuilder:validation:items:MaxLength=256
	// +listType=atomic
	Correct []string `json:"correct"`
}

// Abstraction says how the columns of a log became attributes.
type Abstraction struct {
	// attributes are those that the run used, as many as fit in status.
	// +listType=atomic
	// +optional
	Attributes []FittedAttribute `json:"attributes,omitempty"`

	// leftOut are the columns that are no attributes, as many as fit in status.
	// Listing one in spec.attributes keeps it.
	// +listType=atomic
	// +optional
	LeftOut []LeftOutColumn `json:"leftOut,omitempty"`
}

// FittedAttribute is an attribute as a run used it.
type FittedAttribute struct {
	// name of the column.
	Name string `json:"name"`

	// values is how many categories or bins the units show, the missing value included.
	Values int32 `json:"values"`

	// gain is the information gain: how many bits the attribute tells of whether a unit is correct. It needs spec.label.
	// +optional
	Gain *float64 `json:"gain,omitempty"`

	// bounds are the upper ends of its bins, inclusive.
	// +listType=atomic
	// +optional
	Bounds []float64 `json:"bounds,omitempty"`

	// unit of the bounds, for durations whose column's name has none.
	// +optional
	Unit string `json:"unit,omitempty"`

	// shares of the bins, among the units that have a number.
	// +listType=atomic
	// +optional
	Shares []float64 `json:"shares,omitempty"`

	// sensitivity is the most that a bin's share changes when one bound moves by up to 50%.
	// +optional
	Sensitivity *float64 `json:"sensitivity,omitempty"`
}

// LeftOutColumn is a column that is no attribute.
type LeftOutColumn struct {
	// name of the column.
	Name string `json:"name"`

	// cause is ID, Time, Empty, TooManyValues or RestatesLabel.
	Cause string `json:"cause"`
}
