package text

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
)

// WriteJSON writes a value on one line. It does not use go-json, whose encoder is
// a function so large that a browser takes longer to optimise it than to open most runs.
func WriteJSON(to io.Writer, value any) error {
	encoder := json.NewEncoder(to)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// JSON encodes a value so that it is safe to print. JSON escapes the controls
// below U+0020, and terminals also obey those from U+0080 to U+009F.
func JSON(value any) ([]byte, error) {
	var out bytes.Buffer
	err := WriteJSON(&out, value)
	data := bytes.TrimSuffix(out.Bytes(), []byte("\n"))
	const lead = 0xc2 // the first byte of each of them
	if bytes.IndexByte(data, lead) < 0 {
		return data, err
	}
	safe := make([]byte, 0, len(data))
	for i := 0; i < len(data); i++ {
		if data[i] == lead && data[i+1] >= 0x80 && data[i+1] <= 0x9f {
			i++
			safe = fmt.Appendf(safe, `\u%04x`, data[i])
		} else {
			safe = append(safe, data[i])
		}
	}
	return safe, err
}
