package template_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"tracegate.dev/tracegate/internal/template"
)

func of(message string) string { return string(template.Append(nil, []byte(message))) }

func TestValuesAreMasked(t *testing.T) {
	for message, expected := range map[string]string{
		"GET /items/17?a=b 200 512":                   "GET /items/* 200 *",
		"step1":                                       "step1",
		"sent 5.2 KB to 10.0.0.1:80 in 3ms.":          "sent * to * in *.",
		"deleting  blk_1, blk_-2, blk_3":              "deleting *",
		"commit deadbeef by ann@example.com":          "commit * by *",
		"cannot open /var/lib/app/data":               "cannot open *",
		"login user=alice orderId=xkqz ok":            "login user=* orderId=* ok",
		"expires Mon Jan 2 15:04:05":                  "expires *",
		`"GET /v2/items/17?a=b HTTP/1.1" 200 512`:     `"GET /v2/items/* HTTP/1.1" 200 *`,
		"calling http://pay?user=ann":                 "calling http://pay",
		"calling https://ann:pw@pay/cards":            "calling https://pay/cards",
		"calling http://pay:8080/cards/17: status=ok": "calling http://pay/cards/*: status=ok",
		"query returned 200 rows":                     "query returned * rows",
		"query returned 450 rows":                     "query returned * rows",
		"sent=120 received=230 size: 500":             "sent=* received=* size: *",
		"got 500 items, queue > 200":                  "got * items, queue > *",
		"GET /cart 499 512":                           "GET /cart 499 *",
		"GET /cart 200 ms":                            "GET /cart *",
		"job-17-failed again":                         "*-failed again",
		"订单123支付失败":                                   "订单*支付失败",
		"lost\njava.io.IOException: 5 left\n\tat a.B.c(B.java:1)\n\t... 3 more": "lost java.io.IOException: * left",
		"lost\nTraceback:\n  File \"a.py\", line 1\n    f()\nKeyError: 7":       "lost Traceback: KeyError: *",
	} {
		assert.Equal(t, expected, of(message))
	}
}

func TestOutcomesStayApart(t *testing.T) {
	long := strings.Repeat("word ", 200)
	for _, c := range [][3]string{
		{"payment %", "ok", "failed"}, {"payment 17 result=%", "ok", "declined"}, {"cannot load user: %", "busy", "gone"},
		{"status %", "200", "500"}, {"done, statusCode=%", "200", "404"}, {`{"http.status_code":%}`, "200", "500"},
		{"the status code is %.", "200", "503"}, {"upstream returned % for 17", "200", "503"}, {"GET /cart -> % in 3ms", "200", "500"},
		{"% GET /cart", "200", "500"}, {"exited with %", "0", "137"}, {"error %", "ORA-00600", "ORA-00942"},
		{"GET /cart %", "444", "499"}, {"upstream returned %", "451", "499"}, {"% GET /cart", "561", "599"},
		{"answer: %", "200", "500"}, {"pay answers % to 17", "200", "503"}, {"resp=%", "200", "444"}, {"called pay, got %", "200", "500"},
		{"pay -> %", "200", "502"}, {"pay => %", "200", "502"}, {"returned % status", "200", "500"}, {"read returned %", "17", "-1"},
		{"GET /shop/cart/%/17", "add", "drop"}, {"caught s3.%", "AmazonS3Exception", "IOException"},
		{"login user=%", "alice", "null"}, {"reply\n  state: %", "paid", "void"}, {long + "%", "ok", "failed"},
	} {
		assert.NotEqual(t, of(strings.Replace(c[0], "%", c[1], 1)), of(strings.Replace(c[0], "%", c[2], 1)))
	}
}

func TestAnyTextLeavesWhatCameBefore(t *testing.T) {
	pieces := strings.Split("a|1|200| |\n|\t|/|.|://|http|GET |=|\"|:|id|failed|-|é|订|\xff|?|Jan|ms|at |status", "|")
	random := rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		var built strings.Builder
		for range random.IntN(10) {
			built.WriteString(pieces[random.IntN(len(pieces))])
		}
		message := built.String()
		require.Equal(t, "* "+of(message), string(template.Append([]byte("* "), []byte(message))), "%q", message)
	}
}

func BenchmarkAppend(b *testing.B) {
	message := []byte("Receiving block blk_4394112519745907149 src: /10.250.18.114:43996 dest: /10.250.18.114:50010")
	b.SetBytes(int64(len(message)))
	var buffer []byte
	for b.Loop() {
		buffer = template.Append(buffer[:0], message)
	}
}
