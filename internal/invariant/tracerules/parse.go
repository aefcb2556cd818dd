package tracerules

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	maxWrittenTerms = 100
	// The largest numbers that a summand can spell.
	maxWrittenFactor, maxWrittenConstant = 999_999, 999_999_999
)

var (
	quotedEvent = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|“[^”]*”`)
	summand     = regexp.MustCompile(`^([+-])(?:(?:(\d{1,6})\*?)?count\(""\)|(\d{1,9}))`)
	formula     = regexp.MustCompile(`^([^<>=]+)(==?|<=|>=)([^<>=]+)$`)
	splitNumber = regexp.MustCompile(`\d\s+\d`)
	placeholder = strings.NewReplacer("A", `""`, "B", `""`)
)

// Parse reads a rule as String writes it. Outside quotes, letter case and spaces do not matter.
func Parse(text string) (Rule, error) {
	var events []string
	for _, quoted := range quotedEvent.FindAllString(text, -1) {
		event, err := strconv.Unquote(quoted)
		if letters := []rune(quoted); letters[0] != '"' {
			event = string(letters[1 : len(letters)-1])
		} else if err != nil {
			return Rule{}, refuse(text, `has a backslash or line break in an event; write \\ for a backslash`)
		}
		events = append(events, event)
	}
	bare := quotedEvent.ReplaceAllString(text, `""`)
	shape := strings.TrimSuffix(squeeze(bare), ".")
	for kind, sentence := range sentences {
		if shape != squeeze(placeholder.Replace(sentence)) {
			continue
		}
		if len(events) == 2 && events[0] == events[1] && kind != NeverFollowedBy {
			return Rule{}, refuse(text, "names one event twice; name two, or bound its count")
		}
		events = append(events, "", "")
		return Rule{Kind: kind, A: events[0], B: events[1]}.canonical(), nil
	}
	rule, ok := parseFormula(shape, events)
	if !ok || splitNumber.MatchString(bare) {
		return Rule{}, refuse(text, `is in no known form; quote its events, as in "a" is always followed by "b", "a" never occurs or count("a") <= count("b") + 1`)
	}
	if len(rule.Terms) == 0 {
		return Rule{}, refuse(text, "depends on no event; count different events on its two sides")
	}
	if rule.isTooLargeToWrite() {
		return Rule{}, refuse(text, "adds up to a factor of more than six digits, or a number of more than nine; use smaller ones")
	}
	return rule.canonical(), nil
}

func (r Rule) isTooLargeToWrite() bool {
	return max(r.Constant, -r.Constant) > maxWrittenConstant ||
		slices.ContainsFunc(r.Terms, func(term Term) bool { return max(term.Factor, -term.Factor) > maxWrittenFactor })
}

func refuse(text, why string) error { return fmt.Errorf("the rule %.200q %s", text, why) }

func squeeze(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), "")) }

func parseFormula(shape string, events []string) (rule Rule, ok bool) {
	shape, rule.IfPresent = strings.CutSuffix(shape, squeeze(ifPresentWords))
	parts := formula.FindStringSubmatch(shape)
	if parts == nil || len(events) > maxWrittenTerms || strings.Count(shape, `""`) != len(events) {
		return Rule{}, false
	}
	rule.Kind, rule.Relation = Count, Relation(strings.Replace(parts[2], "==", "=", 1))
	for side, rest := range []string{"+" + parts[1], "+" + parts[3]} {
		for rest != "" {
			match := summand.FindStringSubmatch(rest)
			if match == nil {
				return Rule{}, false
			}
			rest = rest[len(match[0]):]
			number, err := strconv.ParseInt(match[2]+match[3], 10, 64)
			if err != nil {
				number = 1
			}
			if (match[1] == "-") != (side == 1) {
				number = -number
			}
			if match[3] != "" {
				rule.Constant -= number
			} else {
				rule.addTerm(events[0], number)
				events = events[1:]
			}
		}
	}
	rule.Terms = slices.DeleteFunc(rule.Terms, func(term Term) bool { return term.Factor == 0 })
	return rule, true
}

func (r *Rule) addTerm(event string, factor int64) {
	if at := slices.IndexFunc(r.Terms, func(term Term) bool { return term.Event == event }); at >= 0 {
		r.Terms[at].Factor += factor
	} else {
		r.Terms = append(r.Terms, Term{event, factor})
	}
}
