package template

import (
	"bytes"
	"strings"
)

// class says what a byte is, or what bytes a word holds. Zero lies between words.
type class uint8

const (
	digit class = 1 << iota
	hexLetter
	notHex // any other letter
	joiner
	slash
	atSign
)

var classes = func() (table [256]class) {
	for members, class := range map[string]class{
		"0123456789": digit, "abcdefABCDEF": hexLetter, "ghijklmnopqrstuvwxyzGHIJKLMNOPQRSTUVWXYZ": notHex,
		"_-.+%~$": joiner, "/": slash, "@": atSign | joiner,
	} {
		for _, c := range []byte(members) {
			table[c] = class
		}
	}
	for c := 0x80; c < len(table); c++ {
		table[c] = notHex
	}
	return table
}()

// scanWord measures the word that text starts with. A full stop is no part of it. In scripts
// that put no spaces around a value, a word ends where they meet ASCII.
func scanWord(text []byte) (end int, holds class) {
	const firstOfThreeBytes = 0xe0
	if len(text) > 0 && text[0] >= firstOfThreeBytes {
		for end < len(text) && text[end] >= 0x80 {
			end++
		}
		return end, notHex
	}
	for ; end < len(text) && classes[text[end]] != 0 && text[end] < firstOfThreeBytes; end++ {
		if text[end] == '.' && end > 0 && (end+1 == len(text) || classes[text[end+1]] == 0) {
			break
		}
		holds |= classes[text[end]]
	}
	return end, holds
}

// urlEnd measures the address that text starts with, without the punctuation after it.
func urlEnd(text []byte) int {
	if end := bytes.IndexAny(text, " \t\r\"'<>)]|,\\"); end >= 0 {
		text = text[:end]
	}
	return len(bytes.TrimRight(text, ".:;"))
}

// isVariable knows values by their looks: what holds a digit, hex ids, mail addresses, paths of files and parts of dates.
func isVariable(word []byte, holds class, rest []byte) bool {
	const shortestHexID, shallowestFile = 7, 3
	switch {
	case holds&digit != 0, holds == hexLetter && len(word) >= shortestHexID:
		return true
	case holds&atSign != 0:
		return bytes.IndexByte(word, '@') > 0
	case holds&slash != 0:
		return bytes.Count(word, []byte{'/'}) >= shallowestFile || hasPrefix(word, "./") || hasPrefix(word, "../")
	case isCalendarWord(word):
		next := nextWord(rest)
		return len(next) > 0 && classes[next[0]] == digit || isCalendarWord(next)
	}
	return false
}

func nextWord(text []byte) []byte {
	text = bytes.TrimLeft(text, " ,")
	end, _ := scanWord(text)
	return text[:end]
}

// isRoute tells the path of a request from that of a file.
func (w *writer) isRoute(word []byte) bool {
	if word[0] != '/' {
		return false
	}
	first, _, _ := bytes.Cut(word[1:], []byte{'/'})
	return isMethod(w.previous) || string(first) == "api" || isVersion(first) || routeKeys.has(lastPart(w.previous))
}

func isVersion(word []byte) bool {
	return len(word) == 2 && word[0] == 'v' && classes[word[1]] == digit
}

// isCode knows a number that is an outcome and no measure: 200 is not 500.
func (w *writer) isCode(word, rest []byte, inRequest bool) bool {
	const longestCode, longestErrorCode = 4, 10
	if len(word) > longestErrorCode {
		return false
	}
	key := lastPart(w.previous)
	if isHTTPStatus(word) {
		next := nextWord(rest)
		isCount := len(next) > 0 && rest[0] == ' ' && isCounted(next)
		if isMethod(next) || !isCount && (inRequest || replyKeys.has(key) || w.hintsAtReply(key) && commonStatuses.has(word)) {
			return true
		}
	}
	// No count is negative.
	if len(bytes.TrimLeft(word, "-0123456789")) == 0 && len(word) <= longestCode &&
		(codeKeys.has(key) || errorKeys.has(w.previous) || word[0] == '-' && replyKeys.has(key)) {
		return true
	}
	// After "error:" comes any text, which may start with an id.
	return errorCodeKeys.has(w.previous) || word[0] >= 'A' && word[0] <= 'Z' && errorKeys.has(w.previous)
}

// isHTTPStatus takes every number of an error, since proxies add their own, such as 444 and 499.
func isHTTPStatus(word []byte) bool {
	if len(word) != 3 || classes[word[1]] != digit || classes[word[2]] != digit {
		return false
	}
	return word[0] == '4' || word[0] == '5' || word[0] >= '1' && word[0] <= '3' && word[1] <= '3'
}

// isCounted knows the units and plurals that make an amount of the number before them.
func isCounted(word []byte) bool {
	isPlural := word[0] >= 'a' && word[len(word)-1] == 's' && !bytes.HasSuffix(word, []byte("ss")) && string(word) != "status"
	return isUnit(word) || isPlural && !isFiller(word)
}

// hintsAtReply knows what comes before amounts as often as before statuses: an arrow, or a word such as "got".
func (w *writer) hintsAtReply(key []byte) bool {
	gap := bytes.TrimSpace(w.gap)
	return hintKeys.has(key) || string(gap) == ">" && bytes.HasSuffix(bytes.TrimRight(w.out, " "), []byte("->")) || string(gap) == "=>"
}

// isIdentity says that the next word is the value in a pair such as user=alice. A
// colon will not do, as in "cannot load user: no rows", unless the key is quoted.
func (w *writer) isIdentity() bool {
	return len(w.gap) > 0 && (w.gap[0] == '=' && len(bytes.Trim(w.gap[1:], `"'`)) == 0 || hasPrefix(w.gap, `":`) && len(bytes.Trim(w.gap[2:], `" `)) == 0) &&
		identityKeys.has(lastPart(w.previous))
}

// lastPart returns the last word of a name such as http.status_code or statusCode.
func lastPart(name []byte) []byte {
	for at := len(name) - 1; at > 0; at-- {
		if classes[name[at-1]]&joiner != 0 || name[at] <= 'Z' && name[at-1] >= 'a' {
			return name[at:]
		}
	}
	return name
}

func isOutcome(part []byte) bool {
	return outcomes.has(part) || bytes.HasSuffix(part, []byte("Exception")) || bytes.HasSuffix(part, []byte("Error"))
}

func isUnit(word []byte) bool { return units.has(word) }

func isMethod(word []byte) bool {
	switch string(word) {
	case "GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS":
		return true
	}
	return false
}

// isFiller knows the words that may stand between a key and its value: the status is 500.
func isFiller(word []byte) bool {
	switch string(word) {
	case "is", "was", "with", "of", "to", "-":
		return true
	}
	return false
}

func isCalendarWord(word []byte) bool {
	return len(word) >= 3 && word[0] <= 'Z' && calendar.has(word)
}

var (
	codeKeys      = newWordSet("status code statuscode exitcode returncode exit exited rc signal http exitstatus httpstatus httpcode responsecode resultcode retcode")
	errorKeys     = newWordSet("error err")
	errorCodeKeys = newWordSet("errno errorcode error_code error.code errcode err_code sqlstate")
	replyKeys     = newWordSet("return returns returned returning respond responds responded responding response resp rsp " +
		"reply replies replied replying answer answers answered answering result outcome completed failed")
	hintKeys       = newWordSet("got received gave gives res ret state upstream backend expected actual ended finished rejected refused")
	commonStatuses = newWordSet("200 201 202 204 301 302 304 400 401 403 404 405 408 409 410 413 422 429 499 500 501 502 503 504")
	routeKeys      = newWordSet("url uri route endpoint request")
	identityKeys   = newWordSet("id uid uuid user username login email host hostname pod token session")
	outcomes       = newWordSet("success succeeded fail failed failure error timeout denied refused rejected aborted cancelled canceled " +
		"invalid expired null nil none unknown")
	units = newWordSet("b kb mb gb tb kib mib gib tib byte bytes ns us µs ms s sec secs second seconds millis milliseconds " +
		"minute minutes hour hours am pm utc gmt bst cet cest est edt cst cdt mst mdt pst pdt")
	calendar = newWordSet("mon tue wed thu fri sat sun monday tuesday wednesday thursday friday saturday sunday " +
		"jan feb mar apr may jun jul aug sep oct nov dec january february march april june july august september october november december")
)

// wordSet holds a few words by their first letter, so that most misses cost one look.
type wordSet [32][]string

func newWordSet(words string) *wordSet {
	var set wordSet
	for word := range strings.FieldsSeq(words) {
		set[word[0]%32] = append(set[word[0]%32], word)
	}
	return &set
}

// has ignores letter case.
func (s *wordSet) has(word []byte) bool {
	if len(word) == 0 {
		return false
	}
	for _, member := range s[word[0]%32] {
		if len(member) == len(word) && strings.EqualFold(member, string(word)) {
			return true
		}
	}
	return false
}

func hasPrefix(text []byte, prefix string) bool {
	return len(text) >= len(prefix) && string(text[:len(prefix)]) == prefix
}
