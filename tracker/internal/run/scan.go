package run

import "io"

// Scan hands a file's text to a function in pieces, decompressed and as UTF-8, until that returns false.
// It must not keep a piece. What cannot be read is left out.
func (file File) Scan(more func(piece []byte) bool) {
	stored, err := file.Open()
	if err != nil {
		return
	}
	defer stored.Close()
	d := newDecoder(writerFunc(func(p []byte) (int, error) {
		if !more(p) {
			return 0, errEnough
		}
		return len(p), nil
	}))
	buffer := pieces.Get().(*[wholePiece]byte)
	defer pieces.Put(buffer)
	io.CopyBuffer(d, stored, buffer[:])
	d.close()
}

// Text returns all of a file's text, or a little more than some number of bytes of it.
func (file File) Text(most int) ([]byte, error) {
	stored, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	return textOf(stored, most)
}
