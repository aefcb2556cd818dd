package format

import (
	"encoding/xml"
	"fmt"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

const plainXESAttribute = `<string key="a" value="x"/>`

// FuzzXES checks the shortcut for plain events against encoding/xml, to which a space in <event > leaves every event.
func FuzzXES(f *testing.F) {
	f.Add("\r\n\t<event>\n"+plainXESAttribute+`<int key=" b" value=" é>" /></event><event></event>`, false)
	f.Add(`<event><string key="a" value="&amp;"/></event><!-- <event></event> --><event><list key="b"><int key="a" value="1"/></list></event>`, false)
	f.Add("<event><string key=\"a\" value=\"\xe9\"/></event></trace><trace>", true)
	f.Fuzz(func(t *testing.T, events string, isLatin bool) {
		const regular = "<event>" + plainXESAttribute + "</event>\n"
		text := "<log>\n<trace>" + regular + events + regular + "</trace></log>"
		if isLatin {
			text = `<?xml version="1.0" encoding="ISO-8859-1"?>` + text
		}
		got, err := readFile(text, Options{Format: XES}, "a", "b")
		want, wantErr := readFile(strings.ReplaceAll(text, "<event>", "<event >"), Options{Format: XES}, "a", "b")
		require.Equal(t, wantErr, err)
		require.Equal(t, want, got)
		var log struct {
			Events []struct{} `xml:"trace>event"`
		}
		if err == nil && strings.Count(text, "log") == 2 && xml.Unmarshal([]byte(text), &log) == nil {
			require.Len(t, got, len(log.Events))
		}
	})
}

var sequenceLine = regexp.MustCompile(`^(?:([^\s,;"#\x00]*)[,;\t])?([^,;\t"#\x00]*)$`)

// FuzzSequences checks lines without quotes against a regular expression.
func FuzzSequences(f *testing.F) {
	f.Add("t1,a b  c\r\n\n7 8\nt2;a\nt3\té b")
	f.Add("id,events\n# note\n\"t1\",\"a b\",,\na,b,c")
	f.Fuzz(func(t *testing.T, text string) {
		got, err := decode(sequences{"f"}, text, sequenceTrace, sequenceEvent)
		var want []numberedRow
		for i, line := range strings.Split(text, "\n") {
			parts := sequenceLine.FindStringSubmatch(strings.TrimSpace(line))
			if parts == nil || slices.Contains(sequenceHeadings, Key(parts[2])) {
				return
			}
			id := strings.TrimSpace(parts[1])
			if id == "" {
				id = fmt.Sprint("f:", i+1)
			}
			for event := range strings.FieldsSeq(parts[2]) {
				want = append(want, numberedRow{int64(i + 1), []string{id, event}})
			}
		}
		require.NoError(t, err)
		require.Equal(t, want, got)
	})
}

// FuzzSlurmLines reads back a job in each of sacct's three layouts.
func FuzzSlurmLines(f *testing.F) {
	f.Add("train", "ann")
	f.Add("a|b |", "")
	f.Add("é -- x", "JobID")
	f.Fuzz(func(t *testing.T, name, user string) {
		if strings.ContainsAny(name+user, "\r\n") || strings.Contains(user, "|") {
			return // sacct does not write these.
		}
		for _, layout := range []string{"%s|%s|%s|%s\n", "%s|%s|%s|%s|\n", "%s %s %s %s \n"} {
			rows := [][]string{{"JobID", "JobName", "State", "User"}, {"7", name, "CANCELLED by 1", user}, {"7.0", "step", "FAILED", ""}}
			if !strings.Contains(layout, "|") {
				rows = inColumns(rows, 15+len(name)+len(user))
			}
			var text strings.Builder
			for _, row := range rows {
				fmt.Fprintf(&text, layout, row[0], row[1], row[2], row[3])
			}
			got, err := readFile(text.String(), Options{Format: Slurm}, "JobID", "JobName", "State", "User")
			if text.Len() < headSize {
				require.NoError(t, err, layout)
				require.Equal(t, [][]string{{"7", strings.TrimSpace(name), "CANCELLED", strings.TrimSpace(user)}}, valuesOf(got), layout)
			}
		}
	})
}

// inColumns pads by bytes, as C does, and puts a ruler below the header.
func inColumns(rows [][]string, width int) [][]string {
	for _, row := range rows {
		for i, cell := range row {
			row[i] = strings.Repeat(" ", width-len(cell)) + cell
		}
	}
	return slices.Insert(rows, 1, slices.Repeat([]string{strings.Repeat("-", width)}, len(rows[0])))
}

var (
	// sacct prints [days-]hours:minutes:seconds, or minutes:seconds.
	printedClock = regexp.MustCompile(`^(?:(?:(\d+)-)?(\d+):)?(\d+):(\d+(?:\.\d+)?)$`)
	printedSize  = regexp.MustCompile(`^(\d+(?:\.\d+)?)([KMGTP]?)([nc]?)$`)
)

// FuzzSlurmValues checks durations against package time, and sizes against math/big.
func FuzzSlurmValues(f *testing.F) {
	for _, text := range []string{"1-02:03:04", "01:30.5", "4Gn", "2.5Mc", "1024", "UNLIMITED", "16?", "2147486448Mn"} {
		f.Add(text)
	}
	f.Add("1-02:03") // cut short, and not two minutes past a day
	jobs := &slurmJobs{units: []slurmUnit{slurmDuration, slurmSize}, nodes: 2, cpus: 3, clocks: newMatches(slurmClock), amounts: newMatches(slurmAmount)}
	f.Fuzz(func(t *testing.T, text string) {
		check := func(column int, isValue bool, want float64, isKnown bool) {
			got, err := jobs.plain([]string{text, text, "2", "8"}, column)
			if !isValue {
				require.True(t, err != nil || got == "", got)
			} else if isKnown {
				require.NoError(t, err)
				number, err := strconv.ParseFloat(got, 64)
				require.NoError(t, err)
				require.InDelta(t, want, number, 0.00051+want*1e-12)
			}
		}
		clock := printedClock.FindStringSubmatch(text)
		parts := slices.Concat(clock, make([]string, 5))
		days, daysErr := time.ParseDuration("0" + parts[1] + "h")
		rest, err := time.ParseDuration("0" + parts[2] + "h0" + parts[3] + "m0" + parts[4] + "s")
		check(0, clock != nil, 24*days.Seconds()+rest.Seconds(), daysErr == nil && err == nil)

		size := printedSize.FindStringSubmatch(text)
		parts = slices.Concat(size, []string{"", "0", "", ""})
		amount, _, err := big.ParseFloat(parts[1], 10, 200, big.ToNearestEven)
		require.NoError(t, err)
		want, _ := amount.SetMantExp(amount, map[string]int{"": -20, "K": -10, "G": 10, "T": 20, "P": 30}[parts[2]]).Float64()
		check(1, size != nil, want*map[string]float64{"": 1, "n": 2, "c": 8}[parts[3]], want < perCPUFlag-1)
	})
}
