package status

import (
	"encoding/json"
	"reflect"
	"strings"

	"tracegate.dev/tracegate/api/v1alpha1"
)

const (
	// MaxMessage is the most bytes in a message, which is what an Event can carry.
	MaxMessage = 1024
	// MaxSize is the most bytes in a status, as JSON.
	MaxSize = 32 << 10
)

// Trigger returns the annotation tracegate.dev/run as status.run.trigger holds it.
func Trigger(resource v1alpha1.Resource) string {
	const maxTrigger = 256
	return ShortenTo(resource.GetAnnotations()[v1alpha1.AnnotationRun], maxTrigger)
}

// Shorten fits a message into MaxMessage bytes.
func Shorten(message string) string { return ShortenTo(message, MaxMessage) }

// ShortenTo fits text into limit bytes of valid UTF-8. It cuts out the middle,
// since a message starts with the cause and ends with the remedy.
func ShortenTo(text string, limit int) string {
	const gap = " … "
	text = strings.ToValidUTF8(text, "\uFFFD")
	if len(text) <= limit {
		return text
	}
	half := (limit - len(gap)) / 2
	return strings.ToValidUTF8(text[:half]+gap+text[len(text)-half:], "")
}

// Fits says whether a resource's status is within MaxSize.
func Fits(resource v1alpha1.Resource) bool {
	text, err := json.Marshal(reflect.ValueOf(resource).Elem().FieldByName("Status").Addr().Interface())
	return err == nil && len(text) <= MaxSize
}
