package claims

import "strings"

// A cueSet says which of up to 64 lists of words have a word in some text: bit n is for list n.
type cueSet uint64

// A cueIndex looks for many lists of words in one pass, with no allocation. It spares most replies the cutting into
// sentences, and most sentences the patterns.
//
// A word is a run of ASCII letters in any case, known by its first five: "verif" stands for "verify" and "verified",
// but "pass" not for "passed". So "t" is the word that every "n't" ends in.
type cueIndex struct {
	lists map[uint32]cueSet
	// maybe has an entry for a hash of each key. It is quicker than the map at turning other words away.
	maybe [1 << hashBits]bool
}

const (
	cueLetters = 5
	hashBits   = 12
)

func hashOf(key uint32) uint32 { return key * 2654435761 >> (32 - hashBits) }

// indexOf makes an index of some lists, whose words have spaces between them.
func indexOf(lists ...string) *cueIndex {
	if len(lists) > 64 {
		panic("claims: more lists than a cueSet has bits")
	}
	index := &cueIndex{lists: map[uint32]cueSet{}}
	for n, list := range lists {
		for word := range strings.FieldsSeq(list) {
			key, _ := keyAt(word, 0)
			index.lists[key] |= 1 << n
			index.maybe[hashOf(key)] = true
		}
	}
	return index
}

// keyAt packs the first letters of the word at an offset, and returns where the word ends. The key of no word is 0.
func keyAt(s string, start int) (key uint32, end int) {
	const lowerCase = 0x20
	for end = start; end < len(s) && (s[end]|lowerCase)-'a' < 26; end++ {
		if end-start < cueLetters {
			key = key<<5 | uint32(s[end]&31)
		}
	}
	return key, end
}

// in returns the lists that have a word in s.
func (index *cueIndex) in(s string) (found cueSet) {
	for at := 0; at < len(s); at++ {
		var key uint32
		if key, at = keyAt(s, at); index.maybe[hashOf(key)] {
			found |= index.lists[key]
		}
	}
	return found
}

func (c cueSet) has(list int) bool { return c&(1<<list) != 0 }
