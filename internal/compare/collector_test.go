package compare

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryServerStatusNamesAnError(t *testing.T) {
	for name, isError := range map[string]bool{
		"GET /cart 500 *": true, "GET /cart 530": true, "answer: 561": true, "answer: 599": true,
		"answer: 200": false, "answer: 499": false, "GET /page/550": false, "step 5990": false, "wait 550ms": false,
	} {
		assert.Equal(t, isError, namesAnError.MatchString(name), name)
	}
}
