package cell

import "time"

// QuickInstant reads the forms that logs use, at little cost: ISO 8601, Unix time, and compact timestamps.
func QuickInstant(text []byte) (time.Time, bool) {
	if len(text) > 4 && text[4] == '-' {
		return isoInstant(text)
	}
	whole := text[:countDigits(text)]
	fraction, rest := cutFraction(text[len(whole):])
	if len(rest) > 0 {
		return time.Time{}, false
	}
	if instant, ok := compactInstant(whole); ok {
		if len(whole) == len(compactSecond) {
			instant = instant.Add(time.Duration(nanoseconds(nil, fraction)))
		}
		return instant, true
	}
	return unixInstant(whole, fraction)
}

const compactDate, compactMinute, compactSecond = "20060102", "200601021504", "20060102150405"

// compactInstant reads a timestamp without separators, down to the day, minute, second, millisecond or microsecond.
func compactInstant(digits []byte) (time.Time, bool) {
	firstYear, lastYear := "1500", "2099"
	switch len(digits) {
	case len(compactDate), len(compactSecond), len(compactSecond) + 3, len(compactSecond) + 6:
	case len(compactMinute):
		firstYear, lastYear = "2010", "2039" // these digits are also Unix milliseconds, of five weeks in 1976
	default:
		return time.Time{}, false
	}
	if string(digits[:4]) < firstYear || string(digits[:4]) > lastYear {
		return time.Time{}, false
	}
	end := min(len(digits), len(compactSecond))
	instant, err := time.Parse(compactSecond[:end], string(digits[:end]))
	return instant.Add(time.Duration(nanoseconds(digits[end:], nil))), err == nil
}

// unixInstant reads Unix time from 1973 to 2096, in which the size tells the unit. The first 9 or 10 digits are
// the seconds, and each further three are a finer unit.
func unixInstant(whole, fraction []byte) (time.Time, bool) {
	const maxSeconds = 4e9 - 1
	if len(whole) < 9 || len(whole) > 19 || whole[0] == '0' {
		return time.Time{}, false
	}
	end := 9 + len(whole)%3
	seconds := decimal(whole[:end])
	return time.Unix(seconds, nanoseconds(whole[end:], fraction)), seconds <= maxSeconds
}

// isoInstant reads 2024-08-14, or that with 09:30:00 after a T or a space, any fraction, and any zone.
// It completes the text to RFC 3339, the one layout that package time reads quickly.
func isoInstant(text []byte) (time.Time, bool) {
	const date, clock = len(time.DateOnly), len(time.DateTime)
	var buffer [len(time.RFC3339Nano)]byte
	full := append(buffer[:0], text...)
	switch end := len(text); {
	case end == date:
		full = append(full, "T00:00:00Z"...)
	case end < clock || text[date] != 'T' && text[date] != ' ':
		return time.Time{}, false
	case isSign(text[end-len("+02")]):
		full = append(full, ":00"...)
	case text[end-1] != 'Z' && !isSign(text[end-len("+02:00")]):
		full = append(full, 'Z')
	}
	full[date] = 'T'
	var instant time.Time
	err := instant.UnmarshalText(full)
	return instant, err == nil
}

func isSign(b byte) bool { return b == '+' || b == '-' }

// countDigits returns how many digits text starts with.
func countDigits(text []byte) int {
	n := 0
	for n < len(text) && text[n]-'0' <= 9 {
		n++
	}
	return n
}

// cutFraction returns the digits after the point, if text starts with both, and what follows.
func cutFraction(text []byte) (digits, rest []byte) {
	if len(text) < 2 || text[0] != '.' || text[1]-'0' > 9 {
		return nil, text
	}
	end := 2 + countDigits(text[2:])
	return text[1:end], text[end:]
}

func decimal(digits []byte) (n int64) {
	for _, digit := range digits {
		n = 10*n + int64(digit-'0')
	}
	return n
}

var powersOfTen = [...]int64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9}

// nanoseconds reads the decimals of a second, which come in two parts. The first has at most nine.
func nanoseconds(first, second []byte) int64 {
	places := 9 - len(first)
	second = second[:min(len(second), places)]
	return decimal(first)*powersOfTen[places] + decimal(second)*powersOfTen[places-len(second)]
}
